#ifndef DROVE_SAVE_JOURNEYS_H
#define DROVE_SAVE_JOURNEYS_H

#include "state/archive.h"

void drove_serialize_distribution(Archive *archive, drove_distribution *it);

/* The journeys, each person's progress, and the timed orders. It follows the people. */
void drove_serialize_journeys(Archive *archive, drove_sim *sim);

#endif
