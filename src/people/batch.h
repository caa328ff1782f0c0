/* Takes in a host's batch of people. */
#ifndef DROVE_PEOPLE_BATCH_H
#define DROVE_PEOPLE_BATCH_H

#include "people/people.h"

drove_status drove_take_people(drove_people *people, const drove_people *hosts, drove_error *error);

typedef struct Traits {
    float mass, turn_degrees;
    uint32_t priority, group;
} Traits;

/* Each checks what it is given, and names `whose` and `n` in an error. A direction may be 0. */
drove_status drove_set_traits(Trip *trip, Traits traits, const char *whose, size_t n,
                              drove_error *error);
drove_status drove_take_direction(Point given, const char *whose, size_t n, const char *what,
                                  Vec *direction, drove_error *error);

static inline Traits traits_of_entry(const drove_entry *entry) {
    return (Traits){entry->mass, entry->turn_degrees, entry->priority, entry->group};
}

/* m/s, each 0 for none. */
drove_status drove_set_stair_speeds(Trip *trip, float up, float down, size_t n, drove_error *error);

/* Absent unless any needs it, since a flock with masses is slower. */
static inline drove_values masses_of(const Trip *trips, size_t count) {
    for (size_t n = 0; n < count; n++)
        if (trips[n].mass != 1) return drove_strided(&trips->mass, sizeof *trips);
    return (drove_values){0};
}

/* Changes what the batch gives for person `n`, and checks it. The target is not touched. */
drove_status drove_read_trip(const drove_sim *sim, const drove_people *people, size_t n, Trip *trip,
                             drove_error *error);

/* Gives each trip its target. `radii` is a plain array. On failure none has one. */
drove_status drove_route_trips(drove_sim *sim, Trip *trips, const float *radii, size_t count,
                               drove_error *error);
void drove_unroute_trips(drove_sim *sim, const Trip *trips, size_t count);

#endif
