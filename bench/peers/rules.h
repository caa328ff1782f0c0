/* drove's rules for one agent, for peers that only find neighbours. Branch-free, so that a loop
 * over them can be vectorised. Both C and C++ include this. */
#ifndef DROVE_BENCH_PEER_RULES_H
#define DROVE_BENCH_PEER_RULES_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The agents of a step, as plain arrays. */
typedef struct AgentArrays {
    float *x, *y, *vx, *vy;
    float *z, *vz; /* NULL on a plane */
    uint32_t count;
    float sight_squared, space_squared, edge_push;
    float view; /* cos * |cos| of half the view angle */
} AgentArrays;

/* The agent is paired with itself too, and is taken out afterwards. */
typedef struct Sums {
    float seen, dx, dy, vx, vy, push_x, push_y;
    float dz, vz, push_z;
} Sums;

/* What agent `j` adds to the sums of agent `i`. `has_z` is a constant, so a plane pays nothing. */
static inline Sums pair_terms(const AgentArrays *agents, uint32_t i, size_t j, bool has_z) {
    float dx = agents->x[j] - agents->x[i];
    float dy = agents->y[j] - agents->y[i];
    float dz = has_z ? agents->z[j] - agents->z[i] : 0;
    float vx = agents->vx[i];
    float vy = agents->vy[i];
    float squared = dx * dx + dy * dy;
    float ahead = dx * vx + dy * vy;
    float speed_squared = vx * vx + vy * vy;
    if (has_z) {
        squared += dz * dz;
        ahead += dz * agents->vz[i];
        speed_squared += agents->vz[i] * agents->vz[i];
    }
    float in_view = ahead * fabsf(ahead) >= agents->view * speed_squared * squared ? 1 : 0;
    float seen = squared < agents->sight_squared ? in_view : 0;
    float push = 1 / (squared + 1e-4f) - agents->edge_push;
    push = squared < agents->space_squared ? push : 0;
    Sums added = {seen,
                  seen * dx,
                  seen * dy,
                  seen * agents->vx[j],
                  seen * agents->vy[j],
                  push * dx,
                  push * dy,
                  seen * dz,
                  has_z ? seen * agents->vz[j] : 0,
                  push * dz};
    return added;
}

#endif
