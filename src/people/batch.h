/* Takes in a host's batch of people. */
#ifndef DROVE_PEOPLE_BATCH_H
#define DROVE_PEOPLE_BATCH_H

#include "people/people.h"

drove_status drove_take_people(drove_people *people, const drove_people *hosts, drove_error *error);

/* Changes what the batch gives for person `n`, and checks it. The target is not touched. */
drove_status drove_read_trip(const drove_sim *sim, const drove_people *people, size_t n, Trip *trip,
                             drove_error *error);

/* Gives each trip its target. `radii` is a plain array. On failure none has one. */
drove_status drove_route_trips(drove_sim *sim, Trip *trips, const float *radii, size_t count,
                               drove_error *error);
void drove_unroute_trips(drove_sim *sim, const Trip *trips, size_t count);

#endif
