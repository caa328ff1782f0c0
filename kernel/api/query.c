/* The radius and box queries. They skip from one occupied row to the next, so empty ground costs
 * nothing. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "step.h"

/* Rounding to float is monotonic, so no stored position in range lies beyond the rounded bound. */
static uint32_t line_at(double coordinate, float per_metre) {
    double far = 4 * DROVE_MAX_COORDINATE;
    return grid_line((float)fmax(fmin(coordinate, far), -far), per_metre);
}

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

/* Walks the occupied rows of a box. */
typedef struct RowIterator {
    const uint64_t *cells;
    Range rest;
    uint32_t row, top, left, right;
} RowIterator;

static RowIterator rows_of(const drove_flock *flock, Point low, Point high) {
    Grid grid = flock->grid;
    return (RowIterator){flock->storage.cell,
                         {0, flock->storage.count},
                         line_at(low.y, grid.rows_per_metre),
                         line_at(high.y, grid.rows_per_metre),
                         line_at(low.x, grid.columns_per_metre),
                         line_at(high.x, grid.columns_per_metre)};
}

/* The next answer is seldom far on, so the range to search is found by doubling. */
static uint32_t gallop_to(RowIterator *rows, uint64_t cell) {
    uint32_t leap = 32;
    Range *rest = &rows->rest;
    for (; leap < length_of(*rest) && rows->cells[rest->begin + leap] < cell; leap *= 4)
        rest->begin += leap;
    Range near = {rest->begin, rest->begin + min_u32(leap, length_of(*rest))};
    return rest->begin = search_keys(rows->cells, near, cell);
}

static bool next_span(RowIterator *rows, Range *span) {
    while (rows->row <= rows->top) {
        span->begin = gallop_to(rows, cell_of(rows->row, rows->left));
        span->end = gallop_to(rows, cell_of(rows->row, rows->right) + 1);
        rows->row = max_u32(rows->row + 1, row_of(rows->cells[span->end]));
        if (span->begin < span->end) return true;
    }
    return false;
}

static void find_within(const drove_flock *flock, Point centre, double radius,
                        QueryResult *result) {
    const Columns *agents = &flock->storage.front;
    RowIterator rows = rows_of(flock, (Point){centre.x - radius, centre.y - radius},
                               (Point){centre.x + radius, centre.y + radius});
    for (Range span; next_span(&rows, &span);) {
        for (uint32_t i = span.begin; i < span.end; i++) {
            double dx = agents->x[i] - centre.x;
            double dy = agents->y[i] - centre.y;
            if (dx * dx + dy * dy < radius * radius) add_to_result(result, flock, agents->index[i]);
        }
    }
}

size_t drove_flock_spans(const drove_flock *flock, double min_x, double min_y, double max_x,
                         double max_y, drove_span *spans, size_t capacity) {
    if (!is_binned(flock) || flock->holds_host_copy || !(min_x <= max_x && min_y <= max_y))
        return 0;
    FloatMode mode = drove_float_mode_enter();
    Point origin = flock->origin.at;
    RowIterator rows = rows_of(flock, (Point){min_x - origin.x, min_y - origin.y},
                               (Point){max_x - origin.x, max_y - origin.y});
    size_t count = 0;
    for (Range span; next_span(&rows, &span); count++)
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
        if (!is_binned(flock)) bin_for_query(flock);
        Point centre = {x - flock->origin.at.x, y - flock->origin.at.y};
        QueryResult result = {.capacity = capacity};
        result.indices = indices;
        result.handles = handles;
        find_within(flock, centre, radius, &result);
        *found = result.count;
    }
    drove_float_mode_leave(mode);
    return status;
}
