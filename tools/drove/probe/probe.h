/* How sheep answer a dog: the experiments of `drove probe`, and their picture. */
#ifndef DROVE_PROBE_H
#define DROVE_PROBE_H

#include "cli/arguments.h"

#include <stdio.h>

#define SECONDS_PER_SAMPLE 0.2

/* The flock's centre, from where it began. The intended line runs from the dog through there. */
typedef struct Answer {
    double along, aside; /* m: on the line, and to its left */
    double speed;
} Answer;

enum { STANDING, ADVANCING, MANNERS };

typedef struct Probe {
    List sheep, distances;
    uint32_t bearings, samples;
    Answer *answers;
} Probe;

/* One run's samples. */
static inline Answer *answers_to(const Probe *probe, size_t flock, int manner, size_t distance,
                                 uint32_t bearing) {
    return probe->answers +
           (((flock * MANNERS + manner) * probe->distances.count + distance) * probe->bearings +
            bearing) *
               probe->samples;
}

static inline double degrees_of_bearing(const Probe *probe, uint32_t bearing) {
    return 360.0 * bearing / probe->bearings;
}

/* The angle off the line; NaN until the flock has gone far enough for that to mean anything. */
double deviation_of(Answer answer);

void plot_probe(const Probe *probe, FILE *file, bool svg);

#endif
