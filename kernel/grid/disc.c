#include "grid/disc.h"

#include "storage/parallel.h"

static void copy_sparse_cells(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    const Storage *storage = context;
    for (uint32_t place = chunk.begin; place < chunk.end; place += MAX_LANES)
        storage->sparse_cells[place / MAX_LANES] = storage->cell[place + MAX_LANES - 1];
}

void drove_fill_sparse_cells(const Storage *storage) {
    for_each_chunk(storage, storage->count, copy_sparse_cells, (void *)storage);
}

/* More lines than any grid has, and few enough to add to a line. */
#define BEYOND_THE_GRID 0x1p24f

static float at_most_the_grid(float lines) {
    return lines < BEYOND_THE_GRID ? lines : BEYOND_THE_GRID;
}

/* A rule's own test rounds differently, and must never accept what was left out. */
static float sight_with_margin(const Grid *grid, float sight_squared) {
    const float rounding_margin = 1.00001f;
    const float seam_rounding = 0x1p-22f; /* of a period, which is only nearly whole lines */
    float periods = grid->period[AXIS_X] + grid->period[AXIS_Y] + grid->period[AXIS_Z];
    return sqrtf(sight_squared) * rounding_margin + periods * seam_rounding;
}

ImageSet drove_images_in_sight(const Storage *storage, const Grid *grid, uint32_t place,
                               float sight_squared) {
    if (!grid->wraps) return 0;
    float sight = sight_with_margin(grid, sight_squared);
    Lines margin;
    for (uint32_t axis = 0; axis < AXES; axis++)
        margin.on[axis] = (int32_t)at_most_the_grid(sight * grid->per_metre[axis]) + 1;
    return images_within(grid, lines_of(grid->dimensions, storage->cell[place]), margin);
}

/* The outermost lines have no end. One who is far out in them counts as nearer. */
static float above_middle(float coordinate, float per_metre, int32_t line) {
    double above = (double)coordinate * per_metre - line;
    return (float)(fabs(above) <= 0.5 ? above : copysign(0.5, above));
}

/* The first or the last line within `radius` lines of the centre, by the sign of `side`. */
static int32_t outermost_line(const Disc *disc, uint32_t axis, float radius, int32_t side) {
    int32_t last = last_line(disc->grid->dimensions, axis);
    int32_t lines = (int32_t)(radius + 0.5f + (float)side * disc->above_middle[axis]);
    return clamp_line(disc->centre.on[axis] + side * lines, -last, last);
}

static void enter_slab(Disc *disc, int32_t slab) {
    const Grid *grid = disc->grid;
    disc->radius = disc->sight;
    if (grid->dimensions == 3) {
        float apart = fabsf((float)(slab - disc->centre.on[AXIS_Z]) - disc->above_middle[AXIS_Z]);
        float gap = fmaxf(apart - 0.5f, 0) * grid->per_metre[AXIS_Y] / grid->per_metre[AXIS_Z];
        disc->radius = sqrtf(fmaxf(disc->sight * disc->sight - gap * gap, 0));
    }
    disc->radius = at_most_the_grid(disc->radius);
    uint32_t zero = row_of(cell_from(grid->dimensions, (Lines){{0, 0, slab}}));
    disc->slab = slab;
    disc->centre_row = zero + (uint32_t)disc->centre.on[AXIS_Y];
    disc->row = zero + (uint32_t)outermost_line(disc, AXIS_Y, disc->radius, -1);
    disc->last_row = zero + (uint32_t)outermost_line(disc, AXIS_Y, disc->radius, 1);
}

void drove_disc_start(Disc *disc, const Storage *storage, const Grid *grid, uint32_t place,
                      const Image *image, float sight_squared, SpanFit fit) {
    float sight = sight_with_margin(grid, sight_squared);
    disc->storage = storage;
    disc->grid = grid;
    disc->fit = fit;
    disc->end = 0;
    disc->sight = sight * grid->per_metre[AXIS_Y];
    disc->centre = lines_of(grid->dimensions, storage->cell[place]);
    for (uint32_t axis = AXIS_Y; axis < grid->dimensions; axis++)
        disc->above_middle[axis] =
            above_middle(((const float *)storage->front.all[COLUMN_X + axis])[place],
                         grid->per_metre[axis], disc->centre.on[axis]);
    for (uint32_t axis = 0; image && axis < AXES; axis++)
        disc->centre.on[axis] += image->lines.on[axis];
    bool is_flat = grid->dimensions == 2;
    float slabs = at_most_the_grid(sight * grid->per_metre[AXIS_Z]);
    disc->last_slab = is_flat ? 0 : outermost_line(disc, AXIS_Z, slabs, 1);
    enter_slab(disc, is_flat ? 0 : outermost_line(disc, AXIS_Z, slabs, -1));
}

/* How many columns to either side the disc spans in each of the next rows. Compilers vectorise
 * this. */
static void find_half_widths(const Disc *disc, int32_t columns[DISC_ROWS_AT_ONCE]) {
    int32_t first = (int32_t)(disc->row - disc->centre_row);
    float above = disc->above_middle[AXIS_Y];
    float radius_squared = disc->radius * disc->radius;
    float columns_per_row = disc->grid->per_metre[AXIS_X] / disc->grid->per_metre[AXIS_Y];
    for (int32_t n = 0; n < DISC_ROWS_AT_ONCE; n++) {
        float gap = fabsf((float)(first + n) - above) - 0.5f;
        gap = (gap + fabsf(gap)) / 2; /* at least 0, with no branch */
        float half_width = sqrtf(fabsf(radius_squared - gap * gap));
        columns[n] = (int32_t)at_most_the_grid(half_width * columns_per_row) + 1;
    }
}

/* Finds the group of MAX_LANES places in which each span begins, and the one in which it ends. A
 * span is short, so the search for its end starts from its beginning. */
static void find_groups(const Storage *storage, const uint64_t *left, const uint64_t *right,
                        uint32_t *begin, uint32_t *end, uint32_t rows) {
    const uint64_t *keys = storage->sparse_cells;
    uint32_t groups = divide_up(storage->count, MAX_LANES);
    for (uint32_t n = 0; n < rows; n++) begin[n] = 0;
    search_together(keys, left, begin, rows, groups);
    uint32_t length = 1;
    for (uint32_t n = 0; n < rows; n++)
        while (begin[n] + length < groups && keys[begin[n] + length] < right[n])
            length = 2 * length + 1;
    length = min_u32(length, groups);
    for (uint32_t n = 0; n < rows; n++) end[n] = min_u32(begin[n], groups - length);
    search_together(keys, right, end, rows, length);
}

/* Rows and slabs with nobody left in them are skipped, so a sight may be any length. */
static bool find_next_row(Disc *disc) {
    uint64_t next = disc->storage->cell[disc->end];
    while ((disc->row = max_u32(disc->row, row_of(next))) > disc->last_row) {
        if (disc->slab >= disc->last_slab) return false;
        int32_t occupied = lines_of(3, next).on[AXIS_Z];
        if (occupied > disc->last_slab) return false;
        enter_slab(disc, occupied > disc->slab ? occupied : disc->slab + 1);
    }
    return true;
}

bool drove_disc_next(Disc *disc) {
    if (!find_next_row(disc)) return false;
    const Storage *storage = disc->storage;
    uint32_t rows = min_u32(disc->last_row - disc->row + 1, DISC_ROWS_AT_ONCE);
    int32_t half_width[DISC_ROWS_AT_ONCE];
    find_half_widths(disc, half_width);
    uint64_t left[DISC_ROWS_AT_ONCE];
    uint64_t right[DISC_ROWS_AT_ONCE];
    uint32_t column = (uint32_t)(GRID_ROUNDER_BITS + disc->centre.on[AXIS_X]);
    for (uint32_t n = 0; n < rows; n++, disc->row++) {
        left[n] = cell_of(disc->row, column - (uint32_t)half_width[n]);
        right[n] = cell_of(disc->row, column + (uint32_t)half_width[n]) + 1;
    }
    uint32_t begin[DISC_ROWS_AT_ONCE];
    uint32_t end[DISC_ROWS_AT_ONCE];
    find_groups(storage, left, right, begin, end, rows);

    disc->span_count = 0;
    for (uint32_t n = 0; n < rows; n++) {
        Range span = {begin[n] * MAX_LANES, (end[n] + 1) * MAX_LANES};
        if (disc->fit == TIGHT_SPANS)
            span = (Range){seek_cell(storage->cell, span.begin, left[n]),
                           seek_cell(storage->cell, span.end - MAX_LANES, right[n])};
        span = (Range){max_u32(span.begin, disc->end), min_u32(span.end, storage->count)};
        disc->spans[disc->span_count] = span;
        disc->span_count += span.begin < span.end;
        disc->end = max_u32(disc->end, span.end);
    }
    return true;
}
