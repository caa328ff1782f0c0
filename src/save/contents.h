/* What a save holds, in order. */
#ifndef DROVE_SAVE_CONTENTS_H
#define DROVE_SAVE_CONTENTS_H

#include "state/archive.h"

/* Everything in a simulation that is not needed to create it. Loading takes a new one. */
void drove_serialize_contents(Archive *archive, drove_sim *sim);

#endif
