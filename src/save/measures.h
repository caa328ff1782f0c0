#ifndef DROVE_SAVE_MEASURES_H
#define DROVE_SAVE_MEASURES_H

#include "state/archive.h"

/* They are no part of the hash. */
void drove_serialize_measures(Archive *archive, drove_sim *sim);

#endif
