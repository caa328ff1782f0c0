/* The sheep whose turn it is to decide, drawn together so that they fill the lanes. */
#ifndef DROVE_SHEEP_BATCH_H
#define DROVE_SHEEP_BATCH_H

#include "sheep/senses.h"
#include "simd/vectors.h"

enum { MAX_BATCH = 128 };

/* The last vector is filled up with copies of the last sheep. */
typedef struct SheepBatch {
    uint32_t count;
    const uint32_t *place;
    uint32_t id[MAX_BATCH], state[MAX_BATCH], seen[MAX_BATCH], to_herd[MAX_BATCH];
    float x[MAX_BATCH], y[MAX_BATCH], heading_x[MAX_BATCH], heading_y[MAX_BATCH];
    float speed[MAX_BATCH], alarm[MAX_BATCH];
    float least_room[MAX_BATCH]; /* the stored bound */
    float room[MAX_BATCH];       /* ray_length until the walls have been looked for */
    uint32_t rise[MAX_BATCH];    /* of the ground, as packed by fetch_slopes */
    float flight_x[MAX_BATCH], flight_y[MAX_BATCH];
    float force_x[MAX_BATCH], force_y[MAX_BATCH], max_speed[MAX_BATCH];
} SheepBatch;

static inline Vectors units(Vectors a) {
    return scaled(a, v_div(v_splat(1), v_max(v_sqrt(dot(a, a)), v_splat(1e-18f))));
}

static inline Vectors turned_by(Vectors a, Vectors by) {
    return add_scaled(scaled(a, by.x), (Vectors){v_sub(v_splat(0), a.y), a.x}, by.y);
}

static inline void gather_batch(SheepBatch *batch, const SheepStep *step) {
    const SheepColumns *columns = &step->columns;
    for (uint32_t n = 0; n < (batch->count + LANES - 1) / LANES * LANES; n++) {
        uint32_t i = batch->place[min_u32(n, batch->count - 1)];
        batch->id[n] = columns->id[i];
        batch->state[n] = columns->state[i];
        batch->seen[n] = columns->kernel.seen[i];
        batch->to_herd[n] = columns->to_herd[i];
        batch->x[n] = columns->kernel.x[i];
        batch->y[n] = columns->kernel.y[i];
        batch->heading_x[n] = columns->kernel.vx[i];
        batch->heading_y[n] = columns->kernel.vy[i];
        batch->alarm[n] = columns->alarm[i];
        batch->least_room[n] = columns->room[i];
    }
    for (uint32_t n = 0; n < batch->count; n += LANES) {
        Vectors velocity = load_vectors(batch->heading_x, batch->heading_y, n);
        v_store(batch->speed + n, v_sqrt(dot(velocity, velocity)));
        store_vectors(batch->heading_x, batch->heading_y, n, units(velocity));
        store_vectors(batch->flight_x, batch->flight_y, n, zero_vectors());
        v_store(batch->room + n, v_splat(step->sim->breed.traits.ray_length));
    }
}

static inline Sheep sheep_in(const SheepBatch *batch, const SheepStep *step, uint32_t n) {
    return (Sheep){step,
                   batch->place[n],
                   {batch->x[n], batch->y[n]},
                   {batch->heading_x[n], batch->heading_y[n]},
                   batch->room[n]};
}

/* Until each one's next decision. */
static inline Floats seconds_for(const SheepBatch *batch, const drove_sim *sim, uint32_t n) {
    return v_select(v_less(v_splat(0), v_load(batch->alarm + n)),
                    v_splat(sim->dt * (float)sim->constants.alert_period),
                    v_splat(sim->dt * (float)sim->constants.calm_period));
}

static inline Ints hash_of(Ints words, uint64_t key) {
    Ints bits = i_mul(i_xor(words, i_splat((uint32_t)key)), i_splat(0x9e3779b1));
    bits = i_add(i_xor(bits, i_shift_right(bits, 16)), i_splat((uint32_t)(key >> 32)));
    bits = i_mul(bits, i_splat(0x85ebca6b));
    bits = i_mul(i_xor(bits, i_shift_right(bits, 13)), i_splat(0xc2b2ae35));
    return i_xor(bits, i_shift_right(bits, 16));
}

/* A pure function of the seed, the step, the purpose and each id. */
static inline Ints random_bits(const SheepStep *step, const uint32_t *ids, Purpose purpose) {
    return hash_of(i_load(ids), random_draw(step->step_seed, 0, purpose));
}

/* Two 16-bit numbers in a word, as a point from (-1, -1) to (1, 1). */
static inline Vectors in_square(Ints bits) {
    Floats unit = v_splat(1.0f / 32768);
    Floats corner = v_splat(0.5f / 32768 - 1);
    return (Vectors){v_fma(v_from_ints(i_and(bits, i_splat(0xffff))), unit, corner),
                     v_fma(v_from_ints(i_shift_right(bits, 16)), unit, corner)};
}

#endif
