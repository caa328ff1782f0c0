/* Shows a population to the host, in order of id. */
#ifndef DROVE_STATE_READING_H
#define DROVE_STATE_READING_H

#include "state/sim.h"

typedef struct Reading {
    /* The views that every kind has, with explicit strides: */
    size_t count;
    drove_vectors position, velocity, heading, shown;
    drove_values id, height, normal;
    bool is_between; /* heights are of the shown positions */
    float share;     /* of the way through the last step, for those */
    /* Fills the rest of the kind's batch, for some places in the arrays. */
    void (*read_rest)(const struct Reading *reading, Range places);
    const void *batch;
    Vec (*thrown)(const struct Reading *reading, uint32_t place); /* m/s more; or NULL */
    /* Set by drove_read_population: */
    const drove_sim *sim;
    const Population *population;
    drove_arrays arrays;
    const uint32_t *chosen; /* the row of the one place that is being read; or NULL */
} Reading;

/* In the host's views. */
static inline uint32_t row_of(const Reading *reading, uint32_t place) {
    return reading->chosen ? *reading->chosen : reading->arrays.index[place];
}

/* Designated initialisers for those, from a drove_sheep or a drove_people. */
#define VIEWS_OF(own, sim)                                                                         \
    .count = (own).count, .position = (own).position, .velocity = (own).velocity,                  \
    .heading = (own).heading, .shown = (own).shown, .id = (own).id, .height = (own).height,        \
    .is_between = (own).shown.x != NULL, .share = frame_share(sim), .batch = &(own)

Vec drove_shown_position(const Reading *reading, uint32_t i);

drove_status drove_read_population(const drove_sim *sim, const Population *population,
                                   Reading *reading, drove_error *error);

/* Only those with these ids, in that order. It gives no normals. */
drove_status drove_read_members(const drove_sim *sim, const Population *population,
                                const uint32_t *ids, Reading *reading, drove_error *error);

#endif
