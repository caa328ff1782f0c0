/* The 32-bit values that an agent can have. These lists drive the kernel's storage, its checking
 * and copying of a host's batch, and MPI's records. Their order is that of a checkpoint, so add
 * only at the end. */
#ifndef DROVE_COLUMNS_H
#define DROVE_COLUMNS_H

#include <drove/kernel.h>
#include <math.h>

/* COLUMN(NAME, name). Every agent has these, but on a plane it has no z. */
#define FOR_EACH_MOTION_COLUMN(COLUMN)                                                             \
    COLUMN(X, x) COLUMN(Y, y) COLUMN(Z, z) COLUMN(VX, vx) COLUMN(VY, vy) COLUMN(VZ, vz)

/* The rest exist only once they are used, so that a plain flock does not carry them. Each `name` is
 * that of a field in drove_agents and in drove_arrays. */

/* VECTOR(NAME, name): three columns of floats, which start at 0. */
#define FOR_EACH_OPTIONAL_VECTOR(VECTOR) VECTOR(FORCE, force) VECTOR(WANTED, wanted)

/* VALUE(NAME, name, type, default, least, most) */
// clang-format off
#define FOR_EACH_OPTIONAL_VALUE(VALUE)                                                             \
    VALUE(PROFILE,    profile,    uint32_t, 0,        0,     UINT32_MAX)                           \
    VALUE(GROUP,      group,      uint32_t, 0,        0,     UINT32_MAX)                           \
    VALUE(MAX_SPEED,  max_speed,  float,    INFINITY, 0,     INFINITY)                             \
    VALUE(GHOST,      ghost,      uint32_t, 0,        0,     1)                                    \
    VALUE(RADIUS,     radius,     float,    0,        0,     1e6f)                                 \
    VALUE(MASS,       mass,       float,    1,        1e-6f, 1e6f)                                 \
    VALUE(HAS_WANTED, has_wanted, uint32_t, 1,        0,     1)
// clang-format on

#endif
