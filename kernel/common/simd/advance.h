/* Moves positions along their velocities. Include a vector layer first. */
#ifndef DROVE_SIMD_ADVANCE_H
#define DROVE_SIMD_ADVANCE_H

#include "base/dither.h"
#include "simd/arithmetic.h"

static inline Floats dithered(Floats at, Floats velocity, Floats dt, Dither dither, Floats plain) {
    Floats power_of_two = i_as_floats(i_and(v_bits(at), i_splat(0x7f800000)));
    Floats move = v_fma(velocity, dt, v_mul(power_of_two, v_splat(dither.offset * 0x1p-23f)));
    Mask is_far = v_less(v_splat(dither.beyond), v_abs(at));
    return v_select(m_and(is_far, v_less(v_splat(0), v_abs(velocity))), v_add(at, move), plain);
}

static inline Vectors advanced(Vectors at, Vectors velocity, Floats dt, Dither dither) {
    Vectors to = add_scaled(at, velocity, dt);
    if (!m_any(v_less(v_splat(dither.beyond), sum_of_magnitudes(at)))) return to;
    to.x = dithered(at.x, velocity.x, dt, dither, to.x);
    to.y = dithered(at.y, velocity.y, dt, dither, to.y);
    IF_3D(to.z = dithered(at.z, velocity.z, dt, dither, to.z));
    return to;
}

#endif
