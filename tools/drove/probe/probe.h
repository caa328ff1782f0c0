/* How sheep respond to a dog: the experiments of `drove probe`, and their picture. */
#ifndef DROVE_PROBE_H
#define DROVE_PROBE_H

#include "cli/arguments.h"

#include <stdio.h>

#define SECONDS_PER_SAMPLE 0.2

/* The flock's centre, from where it began. The intended line runs from the dog through there. */
typedef struct Response {
    double along, lateral; /* m: on the line, and to its left */
    double speed;
} Response;

enum { STANDING, ADVANCING, DOG_MODE_COUNT };

typedef struct Probe {
    List sheep, distances;
    uint32_t bearings, samples;
    Response *responses;
} Probe;

/* One run's samples. */
static inline Response *responses_of(const Probe *probe, size_t flock, int dog_mode,
                                     size_t distance, uint32_t bearing) {
    return probe->responses +
           (((flock * DOG_MODE_COUNT + dog_mode) * probe->distances.count + distance) *
                probe->bearings +
            bearing) *
               probe->samples;
}

static inline double degrees_of_bearing(const Probe *probe, uint32_t bearing) {
    return 360.0 * bearing / probe->bearings;
}

/* The angle off the line; NaN until the flock has gone far enough for that to mean anything. */
double deviation_of(Response response);

void plot_probe(const Probe *probe, FILE *file, bool svg);

#endif
