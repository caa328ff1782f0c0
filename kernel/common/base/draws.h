/* Pure functions of a seed or an id. A device compiles this too. */
#ifndef DROVE_DRAWS_H
#define DROVE_DRAWS_H

#include <math.h>
#include <stdint.h>

/* The SplitMix64 finaliser: every input bit reaches every output bit. */
static inline uint64_t splitmix64(uint64_t bits) {
    bits += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

/* Shuffles ids: no two have the same key. */
static inline uint32_t sample_key(uint32_t id) {
    id = (id ^ id >> 16) * 0x7feb352du + 0x9e3779b9u;
    id = (id ^ id >> 15) * 0x846ca68bu;
    return id ^ id >> 16;
}

typedef struct UnitVector {
    double x, y, z;
} UnitVector;

/* A unit vector, from a random point of the disc or the ball, so with no trigonometry. */
static inline UnitVector draw_direction(uint32_t dimensions, uint64_t seed) {
    for (;;) {
        seed = splitmix64(seed);
        double x = (int32_t)(seed >> 32) * 0x1p-31;
        double y = (int32_t)seed * 0x1p-31;
        double z = dimensions == 3 ? (int32_t)splitmix64(~seed) * 0x1p-31 : 0;
        double size = sqrt(x * x + y * y + z * z);
        if (size > 0 && size <= 1) return (UnitVector){x / size, y / size, z / size};
    }
}

#endif
