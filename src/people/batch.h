/* Takes in a host's batch of people. */
#ifndef DROVE_PEOPLE_BATCH_H
#define DROVE_PEOPLE_BATCH_H

#include "people/people.h"

drove_status drove_take_people(drove_people *people, const drove_people *hosts, drove_error *error);

/* What a person is told: where to go, and how. */
typedef struct Errand {
    Aim aim;
    uint32_t field;
    float speed;
    bool leaves;
} Errand;

/* Changes what the batch gives for person `n`, and checks it. The field is not touched. */
drove_status drove_read_errand(const drove_sim *sim, const drove_people *people, size_t n,
                               Errand *errand, drove_error *error);

/* Gives each errand its field. `radii` is a plain array. On failure no field has been added. */
drove_status drove_route_errands(drove_sim *sim, Errand *errands, const float *radii, size_t count,
                                 drove_error *error);

Errand drove_errand_of(const PeopleColumns *columns, uint32_t i);
void drove_give_errand(People *people, const PeopleColumns *columns, uint32_t i, Errand errand);

/* Frees the fields that nobody uses. */
void drove_tidy_fields(People *people);

/* The place in the columns of each id, in an array that is the caller's to return. The same id
 * twice is an error. */
drove_status drove_find_people(drove_sim *sim, const uint32_t *ids, size_t count, uint32_t **places,
                               drove_error *error);

/* Adds people with nothing set but their position, radius and id. */
drove_status drove_append_people(drove_sim *sim, const Vec *positions, const float *radii,
                                 uint32_t count, drove_error *error);

#endif
