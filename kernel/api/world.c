#include "api/world.h"

#include "base/errors.h"

static const char axis_names[AXES] = {'x', 'y', 'z'};

static bool are_valid_bounds(double low, double high) {
    return low < high && (low == -INFINITY || fabs(low) <= DROVE_MAX_COORDINATE) &&
           (high == INFINITY || fabs(high) <= DROVE_MAX_COORDINATE);
}

static drove_status check_axis(const World *world, uint32_t axis, drove_error *error) {
    char name = axis_names[axis];
    double low = part_of(world->lowest, axis);
    double high = part_of(world->highest, axis);
    double period = part_of(world->period, axis);
    if (!are_valid_bounds(low, high))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the walls run from %g to %g along %c; each min must be below its max, "
                          "and infinite or within %g of 0",
                          low, high, name, DROVE_MAX_COORDINATE);
    if (period == 0) return DROVE_OK;
    if (!(period >= 2 * DROVE_MIN_SIGHT && period <= DROVE_MAX_COORDINATE))
        return drove_fail(error, DROVE_BAD_INPUT, "wrap_%c is %g; it must be 0, or from %g to %g",
                          name, period, 2 * DROVE_MIN_SIGHT, DROVE_MAX_COORDINATE);
    if (axis >= world->dimensions)
        return drove_fail(error, DROVE_BAD_INPUT, "wrap_z is %g, but the flock has 2 dimensions",
                          period);
    if (isfinite(low) || isfinite(high))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the world wraps along %c, so it can have no wall at min_%c or max_%c",
                          name, name, name);
    return DROVE_OK;
}

drove_status drove_world_from(const drove_options *options, World *world, drove_error *error) {
    uint32_t dimensions = options->dimensions;
    if (dimensions != 2 && dimensions != 3)
        return drove_fail(error, DROVE_BAD_INPUT, "dimensions is %u; it must be 2 or 3",
                          dimensions);
    *world = (World){
        .dimensions = dimensions,
        .lowest = {options->min_x, options->min_y, dimensions == 3 ? options->min_z : -INFINITY},
        .highest = {options->max_x, options->max_y, dimensions == 3 ? options->max_z : INFINITY},
        .period = {options->wrap_x, options->wrap_y, options->wrap_z},
    };
    world->wraps = !is_origin(world->period);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        drove_status status = check_axis(world, axis, error);
        if (status != DROVE_OK) return status;
        world->has_bounds |=
            isfinite(part_of(world->lowest, axis)) || isfinite(part_of(world->highest, axis));
    }
    return DROVE_OK;
}

drove_status drove_check_range(const World *world, size_t profile, const char *name, float range,
                               drove_error *error) {
    for (uint32_t axis = 0; axis < AXES; axis++) {
        double period = part_of(world->period, axis);
        if (period > 0 && range > (float)period / 2)
            return drove_fail(
                error, DROVE_BAD_INPUT,
                "profile %zu: %s is %.7g m, over half of the world, which wraps after "
                "%.9g m along %c; an agent would meet one neighbour on both sides",
                profile, name, range, period, axis_names[axis]);
    }
    return DROVE_OK;
}
