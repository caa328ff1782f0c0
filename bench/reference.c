#include "reference.h"

#include <math.h>

#define SOFTENING 1e-4 /* m^2 */
#define ROUNDING 2e-6  /* relative; a few float operations */

static bool in_view(const Agent *self, const double offset[2], const drove_profile *profile,
                    double slack, uint32_t *borderline) {
    double distance = hypot(offset[0], offset[1]);
    if (distance == 0 || (self->vx == 0 && self->vy == 0) || profile->view_degrees == 360)
        return true;
    double across = self->vx * offset[1] - self->vy * offset[0];
    double ahead = self->vx * offset[0] + self->vy * offset[1];
    double half = profile->view_degrees * 3.14159265358979323846 / 360;
    double off_heading = fabs(atan2(across, ahead));
    double angle_tolerance = ROUNDING / fmax(sin(half), 1e-3) + slack / distance;
    *borderline += fabs(off_heading - half) < angle_tolerance;
    return off_heading <= half;
}

static void add_push(Expected *expected, const double offset[2], double space, double slack) {
    double squared = offset[0] * offset[0] + offset[1] * offset[1];
    double raw = 1 / (squared + SOFTENING);
    double push = raw - 1 / (space * space + SOFTENING);
    for (int axis = 0; axis < 2; axis++) expected->separation[axis] -= offset[axis] * push;
    expected->separation_tolerance += raw * (4 * ROUNDING * sqrt(squared) + 3 * slack);
    expected->stacked |= squared == 0;
}

Expected reference_rules(const Scene *scene, uint32_t agent, const drove_profile *profile,
                         const uint32_t *groups, double slack) {
    const Agent *self = &scene->agents[agent];
    double far = 1.01 * fmaxf(profile->sight, profile->space) + slack;
    Expected expected = {.separation_tolerance = ROUNDING};
    for (uint32_t j = 0; j < scene->count; j++) {
        const Agent *other = &scene->agents[j];
        double offset[2] = {(double)other->x - self->x, (double)other->y - self->y};
        if (offset[0] * offset[0] + offset[1] * offset[1] > far * far || j == agent) continue;
        double distance = hypot(offset[0], offset[1]);
        if (distance < profile->space) add_push(&expected, offset, profile->space, slack);
        if (groups && groups[j] != groups[agent]) continue;
        expected.borderline += fabs(distance - profile->sight) < ROUNDING * distance + slack;
        if (distance >= profile->sight ||
            !in_view(self, offset, profile, slack, &expected.borderline))
            continue;
        expected.seen++;
        expected.cohesion[0] += offset[0];
        expected.cohesion[1] += offset[1];
        expected.alignment[0] += (double)other->vx - self->vx;
        expected.alignment[1] += (double)other->vy - self->vy;
    }
    for (int axis = 0; expected.seen && axis < 2; axis++) {
        expected.cohesion[axis] /= expected.seen;
        expected.alignment[axis] /= expected.seen;
    }
    return expected;
}

static void clamp_length(double vector[2], double max_length) {
    double length = hypot(vector[0], vector[1]);
    for (int axis = 0; length > max_length && axis < 2; axis++) vector[axis] *= max_length / length;
}

Agent reference_step(const Scene *scene, uint32_t agent, const drove_profile *profile,
                     const Expected *expected, double dt) {
    const Agent *self = &scene->agents[agent];
    double at[2] = {self->x, self->y};
    double velocity[2] = {self->vx, self->vy};
    double acceleration[2];
    for (int axis = 0; axis < 2; axis++)
        acceleration[axis] = profile->cohesion * expected->cohesion[axis] +
                             profile->alignment * expected->alignment[axis] +
                             profile->separation * expected->separation[axis];
    clamp_length(acceleration, profile->max_acceleration);
    for (int axis = 0; axis < 2; axis++) velocity[axis] += dt * acceleration[axis];
    clamp_length(velocity, profile->max_speed);
    for (int axis = 0; axis < 2; axis++) {
        at[axis] += dt * velocity[axis];
        if (scene->side == 0 || (at[axis] >= 0 && at[axis] <= scene->side)) continue;
        velocity[axis] = copysign(velocity[axis], -at[axis]);
        at[axis] = at[axis] < 0 ? 0 : scene->side;
    }
    return (Agent){(float)at[0], (float)at[1], (float)velocity[0], (float)velocity[1]};
}
