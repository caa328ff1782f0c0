/* How an agent at rest keeps its heading. */
#ifndef DROVE_REST_H
#define DROVE_REST_H

#include "rules/params.h"
#include "simd/arithmetic.h"

/* What an agent that stops keeps of its velocity: the direction. */
static inline Vectors at_rest(Vectors velocity) {
    Floats speed = v_sqrt(dot(velocity, velocity));
    Vectors heading = scaled(velocity, v_div(v_splat(REST_SPEED), speed));
    return select_vectors(v_less(speed, v_splat(2 * REST_SPEED)), velocity, heading);
}

#endif
