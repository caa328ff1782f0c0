/* Shows a population to the host, in order of id. */
#ifndef DROVE_STATE_READING_H
#define DROVE_STATE_READING_H

#include "state/sim.h"

typedef struct Reading {
    /* The views that every kind has, with explicit strides: */
    size_t count;
    drove_vectors position, velocity, heading, shown;
    drove_values id, height, normal;
    /* Fills the rest of the kind's batch, for some places in the arrays. */
    void (*read_rest)(const struct Reading *reading, Range places);
    const void *batch;
    /* Set by drove_read_population: */
    const drove_sim *sim;
    const Population *population;
    drove_arrays arrays;
} Reading;

/* Designated initialisers for those, from a drove_sheep or a drove_people. */
#define VIEWS_OF(own)                                                                              \
    .count = (own).count, .position = (own).position, .velocity = (own).velocity,                  \
    .heading = (own).heading, .shown = (own).shown, .id = (own).id, .height = (own).height,        \
    .batch = &(own)

drove_status drove_read_population(const drove_sim *sim, const Population *population,
                                   Reading *reading, drove_error *error);

#endif
