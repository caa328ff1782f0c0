/* The radius and box queries. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "grid/box_search.h"
#include "step.h"

typedef struct QueryResult {
    uint32_t *indices;
    drove_handle *handles;
    size_t capacity, count;
} QueryResult;

static void add_to_result(QueryResult *result, const drove_flock *flock, uint32_t index) {
    size_t at = result->count++;
    if (at >= result->capacity) return;
    if (result->indices) result->indices[at] = index;
    if (result->handles)
        result->handles[at] = flock->holds_host_copy ? 0 : handle_of(&flock->storage, index);
}

/* From the centre to the nearest image. */
static double nearest_offset(double offset, float period) {
    return period > 0 ? fmin(fabs(offset), period - fabs(offset)) : offset;
}

/* The centre is from the origin, and inside a wrapped world. */
static void find_within(const drove_flock *flock, Point3 centre, double radius,
                        QueryResult *result) {
    const Columns *agents = &flock->storage.front;
    const float *period = flock->grid.period;
    BoxSearch search;
    drove_box_round(&search, &flock->storage, &flock->grid, centre, radius);
    for (Range span; drove_box_next(&search, &span);) {
        for (uint32_t i = span.begin; i < span.end; i++) {
            Point3 offset = point_difference(point_in(positions_in(agents), i), centre);
            if (flock->grid.wraps)
                offset = (Point3){nearest_offset(offset.x, period[AXIS_X]),
                                  nearest_offset(offset.y, period[AXIS_Y]),
                                  nearest_offset(offset.z, period[AXIS_Z])};
            if (squared_length(offset) < radius * radius)
                add_to_result(result, flock, agents->index[i]);
        }
    }
}

size_t drove_flock_spans(const drove_flock *flock, double min_x, double min_y, double min_z,
                         double max_x, double max_y, double max_z, drove_span *spans,
                         size_t capacity) {
    if (min_z == DROVE_NO_Z) min_z = -DROVE_NO_Z;
    bool holds_z = flock->world.dimensions == 3 ? min_z <= max_z : min_z <= 0 && max_z >= 0;
    if (!drove_flock_count(flock) || !(min_x <= max_x && min_y <= max_y && holds_z)) return 0;
    /* To bin here would move the agents from under the arrays that the host holds. */
    if (!is_binned(flock)) {
        if (capacity) *spans = (drove_span){0, (uint32_t)drove_flock_count(flock)};
        return 1;
    }
    FloatMode mode = drove_float_mode_enter();
    BoxSearch search;
    drove_box_start(&search, &flock->storage, &flock->grid,
                    point_difference((Point3){min_x, min_y, min_z}, flock->origin.at),
                    point_difference((Point3){max_x, max_y, max_z}, flock->origin.at));
    size_t count = 0;
    for (Range span; drove_box_next(&search, &span); count++)
        if (count < capacity) spans[count] = (drove_span){span.begin, span.end};
    drove_float_mode_leave(mode);
    return count;
}

/* It is no part of a step, so the last step's times stand. */
static void bin_for_query(drove_flock *flock) {
    Times of_the_step = flock->team.watch.times;
    if (flock->holds_host_copy)
        drove_bin_phase(flock, 0);
    else
        drove_flock_bin(flock);
    flock->team.watch.times = of_the_step;
}

drove_status drove_flock_query(drove_flock *flock, double x, double y, double z, double radius,
                               uint32_t *indices, drove_handle *handles, size_t capacity,
                               size_t *found, drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    if (!found) return drove_fail_null(error, "found");
    if (z == DROVE_NO_Z && flock->world.dimensions == 3)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the flock has 3 dimensions: give a z after x and y");
    if (z == DROVE_NO_Z) z = 0;
    FloatMode mode = drove_float_mode_enter();
    drove_status status = DROVE_OK;
    if (!(fabs(x) <= DROVE_MAX_COORDINATE && fabs(y) <= DROVE_MAX_COORDINATE)) {
        status = drove_fail(error, DROVE_BAD_INPUT,
                            "the centre is (%g, %g); each part must be a number from %g to %g", x,
                            y, -DROVE_MAX_COORDINATE, DROVE_MAX_COORDINATE);
    } else if (!(fabs(z) <= DROVE_MAX_COORDINATE)) {
        status =
            drove_fail(error, DROVE_BAD_INPUT, "the centre's z is %g; it must be from %g to %g", z,
                       -DROVE_MAX_COORDINATE, DROVE_MAX_COORDINATE);
    } else if (!(radius >= 0)) {
        status = drove_fail(error, DROVE_BAD_INPUT, "radius is %g; it must be 0 or more", radius);
    } else {
        if (!is_binned(flock)) bin_for_query(flock);
        Point3 centre =
            point_difference(wrapped_point((Point3){x, y, z}, &flock->world), flock->origin.at);
        QueryResult result = {.capacity = capacity};
        result.indices = indices;
        result.handles = handles;
        find_within(flock, centre, radius, &result);
        *found = result.count;
        status = device_status(&flock->storage, error);
    }
    drove_float_mode_leave(mode);
    return status;
}
