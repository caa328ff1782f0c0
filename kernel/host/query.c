/* The radius query. It skips from one occupied row to the next, so empty ground costs nothing. */
#include "grid/bin.h"
#include "host/errors.h"
#include "host/handles.h"
#include "platform/float_mode.h"

/* Rounding to float is monotonic, so no stored position in range lies beyond the rounded bound. */
static uint32_t line_at(double coordinate, float per_metre) {
    double far = 4 * DROVE_MAX_COORDINATE;
    return grid_line((float)fmax(fmin(coordinate, far), -far), per_metre);
}

typedef struct Finds {
    uint32_t *indices;
    drove_handle *handles;
    size_t capacity, count;
} Finds;

static void note(Finds *finds, const drove_flock *flock, uint32_t index) {
    size_t at = finds->count++;
    if (at >= finds->capacity) return;
    if (finds->indices) finds->indices[at] = index;
    if (finds->handles) finds->handles[at] = flock->borrowed ? 0 : handle_of(flock, index);
}

static void find_within(const drove_flock *flock, Point centre, double radius, Finds *finds) {
    const Storage *storage = &flock->storage;
    Grid grid = flock->grid;
    uint32_t left = line_at(centre.x - radius, grid.columns_per_metre);
    uint32_t right = line_at(centre.x + radius, grid.columns_per_metre);
    uint32_t top = line_at(centre.y + radius, grid.rows_per_metre);
    Range rest = {0, storage->count};
    for (uint32_t row = line_at(centre.y - radius, grid.rows_per_metre); row <= top;) {
        rest.begin = search_keys(storage->cell, rest, cell_of(row, left));
        for (; storage->cell[rest.begin] <= cell_of(row, right); rest.begin++) {
            double dx = storage->front.x[rest.begin] - centre.x;
            double dy = storage->front.y[rest.begin] - centre.y;
            if (dx * dx + dy * dy < radius * radius)
                note(finds, flock, storage->front.index[rest.begin]);
        }
        row = max_u32(row + 1, row_of(storage->cell[rest.begin]));
    }
}

drove_status drove_flock_query(drove_flock *flock, double x, double y, double radius,
                               uint32_t *indices, drove_handle *handles, size_t capacity,
                               size_t *found, drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    if (!found) return drove_fail_null(error, "found");
    FloatMode mode = drove_float_mode_enter();
    drove_status status = DROVE_OK;
    if (!(fabs(x) <= DROVE_MAX_COORDINATE && fabs(y) <= DROVE_MAX_COORDINATE)) {
        status = drove_fail(error, DROVE_BAD_INPUT,
                            "the centre is (%g, %g); each part must be a number from %g to %g", x,
                            y, -DROVE_MAX_COORDINATE, DROVE_MAX_COORDINATE);
    } else if (!(radius >= 0)) {
        status = drove_fail(error, DROVE_BAD_INPUT, "radius is %g; it must be 0 or more", radius);
    } else {
        if (!is_binned(flock) && flock->borrowed) drove_bin(flock, 0);
        if (!is_binned(flock)) drove_flock_bin(flock);
        Point centre = {x - flock->origin.x, y - flock->origin.y};
        Finds finds = {.capacity = capacity};
        finds.indices = indices;
        finds.handles = handles;
        find_within(flock, centre, radius, &finds);
        *found = finds.count;
    }
    drove_float_mode_leave(mode);
    return status;
}
