/* Grass in squares of 2 m. Each holds the step at which it will be full again, so regrowth takes no
 * work. The map wraps round. */
#ifndef DROVE_STATE_GRASS_H
#define DROVE_STATE_GRASS_H

#include "base/compiler.h"
#include "ground/floors/floors.h"

#define GRASS_CELL 2.0f
#define WIDEST_GRASS 8192.0f

typedef struct Grass {
    uint32_t *full_at;
    uint32_t side; /* in cells; a power of two */
    uint32_t regrow_steps;
    float share_per_step;
    const drove_ground *ground;
    const Areas *patches;
} Grass;

bool drove_grass_create(Grass *grass, Heap *heap, const drove_ground *ground, float span);

/* Keeps every square at its present height. */
void drove_grass_set_regrowth(Grass *grass, uint32_t steps, uint32_t now);

static inline uint32_t grass_line(const Grass *grass, float metres) {
    return (uint32_t)round_down(metres / GRASS_CELL) & (grass->side - 1);
}

static inline uint32_t *grass_cell(const Grass *grass, Vec at) {
    return grass->full_at + (size_t)grass_line(grass, at.y) * grass->side + grass_line(grass, at.x);
}

/* A step that is past wraps round to a huge wait. */
static inline uint32_t steps_until_full(const Grass *grass, uint32_t full_at, uint32_t now) {
    return (full_at - now) & (0u - (full_at - now <= grass->regrow_steps));
}

static inline bool grows_at(const Grass *grass, Vec at) {
    return !has_areas(grass->patches) || is_in_areas(grass->ground, grass->patches, at);
}

static inline float grass_height(const Grass *grass, Vec at, uint32_t now) {
    if (!grows_at(grass, at)) return 0;
    return (float)(int32_t)(grass->regrow_steps -
                            steps_until_full(grass, *grass_cell(grass, at), now)) *
           grass->share_per_step;
}

/* Safe from many threads: bites add up to the same in any order. */
static inline void bite(const Grass *grass, uint32_t cell, uint32_t setback, uint32_t now) {
    uint32_t before, wait;
    do {
        before = load_relaxed(grass->full_at + cell);
        wait = min_u32(steps_until_full(grass, before, now) + setback, grass->regrow_steps);
    } while (!compare_and_swap(grass->full_at + cell, before, now + wait));
}

#endif
