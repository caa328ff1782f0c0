#include "grid/box_search.h"

/* Rounding to float is monotonic, so no stored position in range lies beyond the rounded bound. */
static int32_t line_near(const Grid *grid, uint32_t axis, double coordinate) {
    const double far = 4 * DROVE_MAX_COORDINATE;
    coordinate = coordinate < far ? coordinate : far;
    return line_at((float)(coordinate > -far ? coordinate : -far), grid->per_metre[axis],
                   last_line(grid->dimensions, axis));
}

/* Cells that were not sorted in this step have left the cache, but the sparse ones soon return. */
static uint32_t first_place_from(const BoxSearch *search, uint32_t from, uint64_t cell) {
    const Storage *storage = search->storage;
    if (!search->has_sparse_cells)
        return (from ? gallop_keys : search_keys)(storage->cell, (Range){from, storage->count},
                                                  cell);
    Range blocks = {from / MAX_LANES, divide_up(storage->count, MAX_LANES)};
    const uint64_t *sparse = storage->sparse_cells;
    uint32_t block = !from ? search_keys(sparse, blocks, cell)
                     : blocks.begin < blocks.end && sparse[blocks.begin] >= cell
                         ? blocks.begin
                         : gallop_keys(sparse, blocks, cell);
    return min_u32(
        search_keys(storage->cell, (Range){block * MAX_LANES, (block + 1) * MAX_LANES}, cell),
        storage->count);
}

static LineRanges lines_between(const Grid *grid, uint32_t axis, double low, double high) {
    double period = grid->period[axis];
    if (period == 0)
        return (LineRanges){{line_near(grid, axis, low)}, {line_near(grid, axis, high)}, 1};
    int32_t far_edge = grid->lines_per_period[axis];
    const LineRanges everything = {{0}, {far_edge}, 1};
    if (!(high - low < period)) return everything;
    double shift = floor(low / period) * period;
    int32_t first = line_near(grid, axis, low - shift);
    if (high - shift < period)
        return (LineRanges){{first}, {line_near(grid, axis, high - shift)}, 1};
    int32_t last = line_near(grid, axis, high - shift - period);
    return last < first ? (LineRanges){{0, first}, {last, far_edge}, 2} : everything;
}

static bool start_next_piece(BoxSearch *search) {
    for (; search->piece < 1u << search->dimensions; search->piece++) {
        bool exists = true;
        for (uint32_t axis = 0; axis < search->dimensions; axis++) {
            uint32_t stretch = search->piece >> axis & 1;
            exists &= stretch < search->along[axis].count;
            search->first.on[axis] = search->along[axis].first[stretch];
            search->last.on[axis] = search->along[axis].last[stretch];
        }
        if (!exists) continue;
        search->piece++;
        search->from = first_place_from(search, 0, cell_from(search->dimensions, search->first));
        return true;
    }
    search->from = search->storage->count;
    return false;
}

void drove_box_start(BoxSearch *search, const Storage *storage, const Grid *grid, Point3 low,
                     Point3 high) {
    *search = (BoxSearch){
        .storage = storage, .dimensions = grid->dimensions, .has_sparse_cells = grid->skin > 0};
    for (uint32_t axis = 0; axis < grid->dimensions; axis++)
        search->along[axis] = lines_between(grid, axis, part_of(low, axis) - grid->skin / 2,
                                            part_of(high, axis) + grid->skin / 2);
    start_next_piece(search);
}

void drove_box_round(BoxSearch *search, const Storage *storage, const Grid *grid, Point3 centre,
                     double range) {
    const double half = range * 1.00001;
    const Point3 corner = {half, half, half};
    drove_box_start(search, storage, grid, point_difference(centre, corner),
                    point_sum(centre, corner));
}

static uint32_t skip_to(BoxSearch *search, Lines lines) {
    search->from = first_place_from(search, search->from, cell_from(search->dimensions, lines));
    return search->from;
}

static bool next_in_piece(BoxSearch *search, Range *span) {
    const Lines first = search->first;
    const Lines last = search->last;
    const uint64_t last_cell = cell_from(search->dimensions, last);
    while (search->storage->cell[search->from] <= last_cell) {
        Lines at = lines_of(search->dimensions, search->storage->cell[search->from]);
        int32_t row = at.on[AXIS_Y];
        int32_t slab = at.on[AXIS_Z];
        if (row < first.on[AXIS_Y] || row > last.on[AXIS_Y]) {
            skip_to(search,
                    (Lines){{first.on[AXIS_X], first.on[AXIS_Y], slab + (row > last.on[AXIS_Y])}});
        } else if (at.on[AXIS_X] < first.on[AXIS_X] || at.on[AXIS_X] > last.on[AXIS_X]) {
            skip_to(search,
                    (Lines){{first.on[AXIS_X], row + (at.on[AXIS_X] > last.on[AXIS_X]), slab}});
        } else {
            span->begin = search->from;
            span->end = skip_to(search, (Lines){{last.on[AXIS_X] + 1, row, slab}});
            return true;
        }
    }
    return false;
}

bool drove_box_next(BoxSearch *search, Range *span) {
    while (!next_in_piece(search, span))
        if (!start_next_piece(search)) return false;
    return true;
}
