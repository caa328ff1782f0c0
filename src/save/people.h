/* The part of a save that holds people and their goals. */
#ifndef DROVE_SAVE_PEOPLE_H
#define DROVE_SAVE_PEOPLE_H

#include "state/archive.h"

void drove_serialize_people(Archive *archive, drove_sim *sim);

void drove_serialize_travellers(Archive *archive, drove_sim *sim);

/* For a save whose routes are of no use here. */
void drove_route_loaded_people(Archive *archive, drove_sim *sim);

#endif
