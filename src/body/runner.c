#include "body/runner.h"
#include "base/dithering.h"

static Vec turn_towards(Vec heading, Vec wanted, Vec widest) {
    if (inner(heading, wanted) >= widest.x) return wanted;
    return unit(
        turned(heading, (Vec){widest.x, cross(heading, wanted) < 0 ? -widest.y : widest.y}));
}

void drove_run_body(Barriers barriers, Runner *body, Order order, RunLimits limits, float dt) {
    const float arrived = 1e-3f; /* m: nearer than this, the direction is only rounding */
    float gap = distance(order.to, body->at);
    body->was_at = body->at;
    if (gap < arrived || order.speed <= 0) {
        body->velocity = (Vec){0, 0};
        return;
    }
    Vec wanted = times(minus(order.to, body->at), 1 / gap);
    body->heading = turn_towards(body->heading, wanted, limits.widest_turn);
    float speed = least(least(order.speed, limits.top_speed), gap / dt);
    if (!order.passing) speed = least(speed, sqrtf(limits.acceleration * gap));
    /* It slows for a turn, so that it does not swing wide or circle its mark. */
    speed *= greatest(inner(body->heading, wanted), 0);
    speed = least(speed, norm(body->velocity) + limits.acceleration * dt);
    Vec move = times(body->heading, speed * dt);
    Vec ahead = within_range((Vec){moved_by(body->at.x, move.x, limits.dither),
                                   moved_by(body->at.y, move.y, limits.dither)});
    body->at = drove_slide(barriers, body->at, ahead);
    /* Only a move that a wall cut gives the velocity: a first short one may round to nothing. */
    body->velocity = same_point(body->at, ahead)
                         ? times(body->heading, speed)
                         : no_longer_than(times(minus(body->at, body->was_at), 1 / dt), speed);
}
