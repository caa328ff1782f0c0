#ifndef DROVE_SAVE_QUEUES_H
#define DROVE_SAVE_QUEUES_H

#include "state/archive.h"

/* It comes before the routes, which allow for them. */
void drove_serialize_capacities(Archive *archive, drove_sim *sim);

void drove_serialize_queues(Archive *archive, drove_sim *sim);

#endif
