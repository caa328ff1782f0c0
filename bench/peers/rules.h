/* drove's rules for one agent, for peers that only find neighbours. Branch-free, so that a loop
 * over them can be vectorised. Both C and C++ include this. */
#ifndef DROVE_BENCH_PEER_RULES_H
#define DROVE_BENCH_PEER_RULES_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* The agents of a step, as plain arrays. */
typedef struct AgentArrays {
    float *x, *y, *vx, *vy;
    uint32_t count;
    float sight_squared, space_squared, edge_push;
    float view; /* cos * |cos| of half the view angle */
} AgentArrays;

/* The agent is paired with itself too, and is taken out afterwards. */
typedef struct Sums {
    float seen, dx, dy, vx, vy, push_x, push_y;
} Sums;

/* What agent `j` adds to the sums of agent `i`. */
static inline Sums pair_terms(const AgentArrays *agents, uint32_t i, size_t j) {
    float dx = agents->x[j] - agents->x[i];
    float dy = agents->y[j] - agents->y[i];
    float squared = dx * dx + dy * dy;
    float vx = agents->vx[i];
    float vy = agents->vy[i];
    float ahead = dx * vx + dy * vy;
    float in_view = ahead * fabsf(ahead) >= agents->view * (vx * vx + vy * vy) * squared ? 1 : 0;
    float seen = squared < agents->sight_squared ? in_view : 0;
    float push = 1 / (squared + 1e-4f) - agents->edge_push;
    push = squared < agents->space_squared ? push : 0;
    Sums added = {seen,      seen * dx, seen * dy, seen * agents->vx[j], seen * agents->vy[j],
                  push * dx, push * dy};
    return added;
}

#endif
