/* The sections of a save that hold the sheep. */
#ifndef DROVE_SAVE_SHEEP_H
#define DROVE_SAVE_SHEEP_H

#include "state/archive.h"

void drove_serialize_sheep(Archive *archive, drove_sim *sim);

/* The order of sums follows from where the sheep were when they were last sorted. */
void drove_serialize_order(Archive *archive, drove_sim *sim);

#endif
