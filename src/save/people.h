/* The part of a save that holds people and their goals. */
#ifndef DROVE_SAVE_PEOPLE_H
#define DROVE_SAVE_PEOPLE_H

#include "state/archive.h"

void drove_serialize_people(Archive *archive, drove_sim *sim);

#endif
