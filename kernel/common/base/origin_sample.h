/* The agents that decide where a flock's origin lies are those whose ids come first in a shuffled
 * order. So the parts of one flock can agree on them. */
#ifndef DROVE_ORIGIN_SAMPLE_H
#define DROVE_ORIGIN_SAMPLE_H

#include "base/point3.h"

#include <stdbool.h>

enum { ORIGIN_SAMPLES = 31, STEPS_BETWEEN_ORIGIN_CHECKS = 64 };

/* All zero is empty. */
typedef struct OriginSample {
    Point3 at[ORIGIN_SAMPLES];
    uint32_t key[ORIGIN_SAMPLES]; /* rising */
    uint32_t count;
} OriginSample;

static inline bool belongs_in_sample(const OriginSample *sample, uint32_t key) {
    return sample->count < ORIGIN_SAMPLES || key < sample->key[ORIGIN_SAMPLES - 1];
}

/* It must belong there. */
static inline void put_in_sample(OriginSample *sample, uint32_t key, Point3 at) {
    sample->count += sample->count < ORIGIN_SAMPLES;
    uint32_t n = sample->count - 1;
    for (; n > 0 && sample->key[n - 1] > key; n--) {
        sample->key[n] = sample->key[n - 1];
        sample->at[n] = sample->at[n - 1];
    }
    sample->key[n] = key;
    sample->at[n] = at;
}

static inline void merge_samples(OriginSample *sample, const OriginSample *other) {
    for (uint32_t n = 0; n < other->count && belongs_in_sample(sample, other->key[n]); n++)
        put_in_sample(sample, other->key[n], other->at[n]);
}

/* Origins are multiples of this many metres, so moving nearer to an agent loses none of its bits.
 */
#define ORIGIN_SPACING 64.0

typedef enum Quarters { HALF = 2, THREE_QUARTERS = 3 } Quarters;

/* Stays at `current` unless that much of the sample would be far better off elsewhere. */
Point3 drove_origin_of_sample(const OriginSample *agents, const bool follows[AXES],
                              Quarters quarters, Point3 current);

/* Whether a flock that has taken so many steps, and had so many agents placed, looks again. */
static inline bool is_time_to_check_origin(uint64_t steps, uint64_t placed, uint64_t agents) {
    return steps >= STEPS_BETWEEN_ORIGIN_CHECKS || placed > agents / 2;
}

#endif
