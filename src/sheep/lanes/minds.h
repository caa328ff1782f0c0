/* The sheep whose turn it is to decide, drawn together so that they fill the lanes. */
#ifndef DROVE_SHEEP_LANES_MINDS_H
#define DROVE_SHEEP_LANES_MINDS_H

#include "sheep/mind.h"
#include "simd/plane.h"

enum { MOST_MINDS = 128 };

/* The last vector is filled up with copies of the last sheep. */
typedef struct Minds {
    uint32_t count;
    const uint32_t *place;
    uint32_t id[MOST_MINDS], state[MOST_MINDS], seen[MOST_MINDS], to_herd[MOST_MINDS];
    float x[MOST_MINDS], y[MOST_MINDS], heading_x[MOST_MINDS], heading_y[MOST_MINDS];
    float speed[MOST_MINDS], alarm[MOST_MINDS];
    float least_room[MOST_MINDS]; /* the herd's bound */
    float room[MOST_MINDS];       /* ray_length until the walls have been looked for */
    float flight_x[MOST_MINDS], flight_y[MOST_MINDS];
    float force_x[MOST_MINDS], force_y[MOST_MINDS], max_speed[MOST_MINDS];
} Minds;

static inline Vectors units(Vectors a) {
    return scaled(a, v_div(v_splat(1), v_max(v_sqrt(dot(a, a)), v_splat(1e-18f))));
}

static inline Vectors turned_by(Vectors a, Vectors by) {
    return add_scaled(scaled(a, by.x), (Vectors){v_sub(v_splat(0), a.y), a.x}, by.y);
}

static inline void gather_minds(Minds *minds, const Moment *moment) {
    const Herd *herd = &moment->herd;
    for (uint32_t n = 0; n < (minds->count + LANES - 1) / LANES * LANES; n++) {
        uint32_t i = minds->place[min_u32(n, minds->count - 1)];
        minds->id[n] = herd->id[i], minds->state[n] = herd->state[i];
        minds->seen[n] = herd->kernel.seen[i], minds->to_herd[n] = herd->to_herd[i];
        minds->x[n] = herd->kernel.x[i], minds->y[n] = herd->kernel.y[i];
        minds->heading_x[n] = herd->kernel.vx[i], minds->heading_y[n] = herd->kernel.vy[i];
        minds->alarm[n] = herd->alarm[i], minds->least_room[n] = herd->room[i];
    }
    for (uint32_t n = 0; n < minds->count; n += LANES) {
        Vectors velocity = load_vectors(minds->heading_x, minds->heading_y, n);
        v_store(minds->speed + n, v_sqrt(dot(velocity, velocity)));
        store_vectors(minds->heading_x, minds->heading_y, n, units(velocity));
        store_vectors(minds->flight_x, minds->flight_y, n, zero_vectors());
        v_store(minds->room + n, v_splat(moment->sim->breed.traits.ray_length));
    }
}

static inline Mind mind_of(const Minds *minds, const Moment *moment, uint32_t n) {
    return (Mind){moment,
                  minds->place[n],
                  {minds->x[n], minds->y[n]},
                  {minds->heading_x[n], minds->heading_y[n]},
                  minds->room[n]};
}

/* Until each one's next decision. */
static inline Floats seconds_for(const Minds *minds, const drove_sim *sim, uint32_t n) {
    return v_select(v_less(v_splat(0), v_load(minds->alarm + n)),
                    v_splat(sim->dt * (float)sim->habits.alert_period),
                    v_splat(sim->dt * (float)sim->habits.calm_period));
}

/* A pure function of the seed, the step, the purpose and each id. */
static inline Ints random_bits(const Moment *moment, const uint32_t *ids, Purpose purpose) {
    uint64_t key = draw(moment->luck, 0, purpose);
    Ints bits = i_mul(i_xor(i_load(ids), i_splat((uint32_t)key)), i_splat(0x9e3779b1));
    bits = i_add(i_xor(bits, i_shift_right(bits, 16)), i_splat((uint32_t)(key >> 32)));
    bits = i_mul(bits, i_splat(0x85ebca6b));
    bits = i_mul(i_xor(bits, i_shift_right(bits, 13)), i_splat(0xc2b2ae35));
    return i_xor(bits, i_shift_right(bits, 16));
}

/* Two 16-bit numbers in a word, as a point from (-1, -1) to (1, 1). */
static inline Vectors in_square(Ints bits) {
    Floats unit = v_splat(1.0f / 32768), corner = v_splat(0.5f / 32768 - 1);
    return (Vectors){v_fma(v_from_ints(i_and(bits, i_splat(0xffff))), unit, corner),
                     v_fma(v_from_ints(i_shift_right(bits, 16)), unit, corner)};
}

#endif
