/* What a profile allows of any acceleration. */
#ifndef DROVE_RULES_LIMITS_H
#define DROVE_RULES_LIMITS_H

#include "rules/params.h"
#include "simd/arithmetic.h"

static inline Mask is_driven(const Floats param[PARAM_COUNT]) {
    return v_less(v_splat(0), param[PARAM_DRIVEN]);
}

static inline Vectors within_max_acceleration(Vectors a, const Floats param[PARAM_COUNT]) {
    return limited(a, v_sqrt(dot(a, a)), param[PARAM_MAX_ACCELERATION]);
}

#endif
