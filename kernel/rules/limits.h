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

/* The flags say whether any profile has such a limit. */
ALWAYS_INLINE Vectors within_limits(Vectors a, const Floats param[PARAM_COUNT],
                                    bool limits_acceleration, bool has_driven) {
    if (limits_acceleration) a = within_max_acceleration(a, param);
    return has_driven ? select_vectors(is_driven(param), zero_vectors(), a) : a;
}

/* A wanted velocity that is not 0 counts whatever the flag says. */
static inline Mask wants_velocity(Ints flag, Vectors wanted) {
    return v_less(v_splat(0), v_add(v_from_ints(flag), sum_of_magnitudes(wanted)));
}

#endif
