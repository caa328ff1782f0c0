#include "budget/budget.h"

#include "grid/images.h"
#include "grid/sampling.h"
#include "grid/window.h"
#include "storage/parallel.h"
#include "storage/scratch.h"

typedef struct BudgetJob {
    const Storage *storage;
    const Grid *grid;
    uint32_t budget;
    Segments *segments; /* the worker's own */
} BudgetJob;

static float min_float(float a, float b) { return a < b ? a : b; }
static float max_float(float a, float b) { return a > b ? a : b; }

static Aabb aabb_union(Aabb a, Aabb b) {
    for (uint32_t axis = 0; axis < DIMENSIONS; axis++) {
        a.min[axis] = min_float(a.min[axis], b.min[axis]);
        a.max[axis] = max_float(a.max[axis], b.max[axis]);
    }
    return a;
}

static void cut_short(const Storage *storage, Range agents, uint32_t sample_shift, Tally *tally) {
    const Columns *front = &storage->front;
    Aabb crowd = tally->crowd;
    for (uint32_t i = agents.begin; i < agents.end; i++) {
        Aabb point = {{front->x[i], front->y[i], IF_3D(front->z[i])},
                      {front->x[i], front->y[i], IF_3D(front->z[i])}};
        sample_shifts(storage)[i] = sample_shift;
        crowd = aabb_union(crowd, point);
    }
    tally->crowd = crowd;
    tally->sampled += length_of(agents);
    tally->cut_short += length_of(agents);
    for (uint32_t i = agents.begin; front->ghost && i < agents.end; i++)
        tally->cut_short -= front->ghost[i];
}

/* A cell has a window for itself and for each image. In a world of few cells it can be near both
 * seams of an axis. */
enum { MAX_WINDOWS = DIMENSIONS == 3 ? 27 : 9 };

static Range *add_numbers(Range *to, const BudgetJob *job, const Window *window) {
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        for (Range span = window->row[row]; span.begin < span.end; to++) {
            *to = segment_numbers(job->segments, job->storage, span);
            span.begin += length_of(*to);
        }
    }
    return to;
}

static uint32_t sample_shift_of(const BudgetJob *job, uint64_t cell, const Window *own) {
    ImageSet images = job->grid->wraps ? images_of(job->grid, DIMENSIONS, cell) : 0;
    if (!images && total_length(own->row, WINDOW_ROWS) <= job->budget) return 0;
    Range numbers[MAX_WINDOWS * WINDOW_ROWS * SEGMENTS_PER_SPAN];
    Range *end = add_numbers(numbers, job, own);
    for (; images; images &= images - 1) {
        uint64_t across = cell + cell_offset(image_at(job->grid, lowest_set_bit(images)).lines);
        Window window = window_over(job->storage, across, across);
        end = add_numbers(end, job, &window);
    }
    return sample_shift_for(numbers, (uint32_t)(end - numbers), job->budget);
}

/* Each agent is judged by the window of its own cell. The last cell is judged to its end, or to
 * `limit`, and where that is is returned. */
static uint32_t check_each_cell(const BudgetJob *job, Range agents, uint32_t limit, Window window,
                                Tally *tally) {
    const uint64_t *cells = job->storage->cell;
    while (agents.begin < agents.end) {
        uint64_t cell = cells[agents.begin];
        Range alike = {agents.begin, min_u32(seek_cell(cells, agents.begin, cell + 1), limit)};
        window_advance(&window, cells, cell, cell);
        uint32_t sample_shift = sample_shift_of(job, cell, &window);
        if (sample_shift) cut_short(job->storage, alike, sample_shift, tally);
        agents.begin = alike.end;
    }
    return agents.begin;
}

/* If the window of several agents fits the budget, so does each one's own. Trying sixteen and then
 * four at a time spares most agents a search of their own. Returns where it stopped. */
static uint32_t check_batches(const BudgetJob *job, Range agents, uint32_t limit, uint32_t batch,
                              Window window, Tally *tally) {
    enum { SMALL_BATCH = 4 };
    const uint64_t *cells = job->storage->cell;
    while (agents.begin < agents.end) {
        Range some = {agents.begin, min_u32(agents.begin + batch, agents.end)};
        Window before = window;
        window_advance(&window, cells, cells[some.begin], cells[some.end - 1]);
        uint32_t size = window_size(&window);
        if (may_have_images(job->grid, DIMENSIONS, cells[some.begin], cells[some.end - 1]))
            size = UINT32_MAX;
        if (size <= job->budget)
            agents.begin = some.end;
        else if (batch > SMALL_BATCH && size / 2 < job->budget)
            agents.begin = check_batches(job, some, limit, SMALL_BATCH, before, tally);
        else
            agents.begin = check_each_cell(job, some, limit, before, tally);
    }
    return agents.begin;
}

static void check_chunk(void *context, Range range, uint32_t worker) {
    BudgetJob job = *(const BudgetJob *)context;
    job.segments = &(Segments){0};
    const Storage *storage = job.storage;
    size_t padded = (size_t)divide_up(length_of(range), MAX_LANES) * MAX_LANES;
    memset(sample_shifts(storage) + range.begin, 0, padded * sizeof(uint32_t));
    check_batches(&job, range, range.end, MAX_LANES, window_at(storage, range.begin),
                  &storage->tallies[worker]);
}

Crowd IN_DIMENSIONS(drove_find_crowd)(const Storage *storage, const Grid *grid, uint32_t budget) {
    Crowd crowd = {0, 0, {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    if (!budget || (storage->count <= budget && !grid->wraps)) return crowd;
    uint32_t workers = workers_of(storage);
    for (uint32_t worker = 0; worker < workers; worker++)
        storage->tallies[worker] = (Tally){.crowd = crowd.bounds};
    for_each_chunk(storage, storage->count, check_chunk, &(BudgetJob){storage, grid, budget, NULL});
    for (uint32_t worker = 0; worker < workers; worker++) {
        crowd.count += storage->tallies[worker].sampled;
        crowd.cut_short += storage->tallies[worker].cut_short;
        crowd.bounds = aabb_union(crowd.bounds, storage->tallies[worker].crowd);
    }
    return crowd;
}
