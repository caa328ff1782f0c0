/* One body that runs to a point by itself, as a dog does. */
#ifndef DROVE_BODY_RUNNER_H
#define DROVE_BODY_RUNNER_H

#include "base/dither.h"
#include "nav/path.h"

typedef struct Runner {
    Vec at, was_at, heading, velocity;
} Runner;

typedef struct RunLimits {
    float top_speed;    /* m/s */
    float acceleration; /* m/s^2 */
    Vec widest_turn;    /* in a step, as a unit vector */
    Dither dither;
} RunLimits;

/* One step straight towards the order's point, sliding along any wall in the way. */
void drove_run_body(Barriers barriers, Runner *body, Order order, RunLimits limits, float dt);

#endif
