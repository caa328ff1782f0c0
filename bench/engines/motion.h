/* A plain integrator, for engines that bring their own physics. */
#ifndef DROVE_BENCH_MOTION_H
#define DROVE_BENCH_MOTION_H

#include "scene.h"

#include <math.h>

static inline void bounce(float *position, float *velocity, float side) {
    if (side == 0 || (*position >= 0 && *position <= side)) return;
    *velocity = copysignf(*velocity, -*position);
    *position = *position < 0 ? 0 : side;
}

static inline Agent integrate(Agent agent, float ax, float ay, float az, float max_speed,
                              float side) {
    agent.vx += STEP_SECONDS * ax;
    agent.vy += STEP_SECONDS * ay;
    agent.vz += STEP_SECONDS * az;
    float speed = sqrtf(agent.vx * agent.vx + agent.vy * agent.vy + agent.vz * agent.vz);
    if (speed > max_speed) {
        agent.vx *= max_speed / speed;
        agent.vy *= max_speed / speed;
        agent.vz *= max_speed / speed;
    }
    agent.x += STEP_SECONDS * agent.vx;
    agent.y += STEP_SECONDS * agent.vy;
    agent.z += STEP_SECONDS * agent.vz;
    bounce(&agent.x, &agent.vx, side);
    bounce(&agent.y, &agent.vy, side);
    bounce(&agent.z, &agent.vz, side);
    return agent;
}

#endif
