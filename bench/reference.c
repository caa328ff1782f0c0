#include "reference.h"

#include <math.h>

#define SOFTENING 1e-4 /* m^2 */
#define ROUNDING 2e-6  /* relative; a few float operations */

static double length_of(const double a[3]) { return hypot(hypot(a[0], a[1]), a[2]); }

static bool in_view(const Agent *self, const double offset[3], const drove_profile *profile,
                    double slack, uint32_t *borderline) {
    const double heading[3] = {self->vx, self->vy, self->vz};
    double distance = length_of(offset);
    if (distance == 0 || length_of(heading) == 0 || profile->view_degrees == 360) return true;
    double across[3];
    double ahead = 0;
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3;
        across[axis] = heading[axis] * offset[next] - heading[next] * offset[axis];
        ahead += heading[axis] * offset[axis];
    }
    double half = profile->view_degrees * 3.14159265358979323846 / 360;
    double off_heading = atan2(length_of(across), ahead);
    double angle_tolerance = ROUNDING / fmax(sin(half), 1e-3) + slack / distance;
    *borderline += fabs(off_heading - half) < angle_tolerance;
    return off_heading <= half;
}

static void add_push(Expected *expected, const double offset[3], double space, double slack) {
    double squared = offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
    double raw = 1 / (squared + SOFTENING);
    double push = raw - 1 / (space * space + SOFTENING);
    for (int axis = 0; axis < 3; axis++) expected->separation[axis] -= offset[axis] * push;
    expected->separation_tolerance += raw * (4 * ROUNDING * sqrt(squared) + 3 * slack);
    expected->stacked |= squared == 0;
}

static double nearest_image(double offset, double period) {
    return period > 0 && fabs(offset) > period / 2 ? remainder(offset, period) : offset;
}

Expected reference_rules(const Scene *scene, uint32_t agent, const drove_profile *profile,
                         const uint32_t *groups, double slack) {
    const Agent *self = &scene->agents[agent];
    double far = 1.01 * fmaxf(profile->sight, profile->space) + slack;
    Expected expected = {.separation_tolerance = ROUNDING};
    for (uint32_t j = 0; j < scene->count; j++) {
        const Agent *other = &scene->agents[j];
        double along_x = nearest_image((double)other->x - self->x, scene->period[0]);
        if (fabs(along_x) > far || j == agent) continue;
        double offset[3] = {along_x, nearest_image((double)other->y - self->y, scene->period[1]),
                            nearest_image((double)other->z - self->z, scene->period[2])};
        if (fabs(offset[1]) > far || fabs(offset[2]) > far) continue;
        double distance = length_of(offset);
        if (distance < profile->space) add_push(&expected, offset, profile->space, slack);
        if (groups && groups[j] != groups[agent]) continue;
        expected.borderline += fabs(distance - profile->sight) < ROUNDING * distance + slack;
        if (distance >= profile->sight ||
            !in_view(self, offset, profile, slack, &expected.borderline))
            continue;
        expected.seen++;
        for (int axis = 0; axis < 3; axis++) expected.cohesion[axis] += offset[axis];
        expected.alignment[0] += (double)other->vx - self->vx;
        expected.alignment[1] += (double)other->vy - self->vy;
        expected.alignment[2] += (double)other->vz - self->vz;
    }
    for (int axis = 0; expected.seen && axis < 3; axis++) {
        expected.cohesion[axis] /= expected.seen;
        expected.alignment[axis] /= expected.seen;
    }
    return expected;
}

static void clamp_length(double vector[3], double min_length, double max_length) {
    double length = length_of(vector);
    for (int axis = 0; length > 0 && axis < 3; axis++)
        vector[axis] *= fmin(fmax(length, min_length), max_length) / length;
}

Agent reference_step(const Scene *scene, uint32_t agent, const drove_profile *profile,
                     const Expected *expected, double dt) {
    const Agent *self = &scene->agents[agent];
    double at[3] = {self->x, self->y, self->z};
    double velocity[3] = {self->vx, self->vy, self->vz};
    double acceleration[3];
    for (int axis = 0; axis < 3; axis++)
        acceleration[axis] = profile->cohesion * expected->cohesion[axis] +
                             profile->alignment * expected->alignment[axis] +
                             profile->separation * expected->separation[axis];
    clamp_length(acceleration, 0, profile->max_acceleration);
    for (int axis = 0; axis < 3; axis++) velocity[axis] += dt * acceleration[axis];
    clamp_length(velocity, profile->min_speed, profile->max_speed);
    for (int axis = 0; axis < 3; axis++) {
        double period = scene->period[axis];
        at[axis] += dt * velocity[axis];
        if (period > 0) at[axis] -= period * floor(at[axis] / period);
        if (scene->side == 0 || (at[axis] >= 0 && at[axis] <= scene->side)) continue;
        velocity[axis] = copysign(velocity[axis], -at[axis]);
        at[axis] = at[axis] < 0 ? 0 : scene->side;
    }
    return (Agent){(float)at[0],       (float)at[1], (float)velocity[0],
                   (float)velocity[1], (float)at[2], (float)velocity[2]};
}

double distance_in_scene(const Scene *scene, Agent a, Agent b) {
    return length_of((double[]){nearest_image((double)a.x - b.x, scene->period[0]),
                                nearest_image((double)a.y - b.y, scene->period[1]),
                                nearest_image((double)a.z - b.z, scene->period[2])});
}
