#include "budget/budget.h"

#include "grid/sampling.h"
#include "grid/window.h"
#include "storage/parallel.h"
#include "storage/scratch.h"

typedef struct BudgetJob {
    const Storage *storage;
    uint32_t budget;
} BudgetJob;

static float min_float(float a, float b) { return a < b ? a : b; }
static float max_float(float a, float b) { return a > b ? a : b; }

static Aabb aabb_union(Aabb a, Aabb b) {
    return (Aabb){min_float(a.min_x, b.min_x), min_float(a.min_y, b.min_y),
                  max_float(a.max_x, b.max_x), max_float(a.max_y, b.max_y)};
}

static void cut_short(const Storage *storage, Range agents, uint32_t sample_shift, Tally *tally) {
    Aabb crowd = tally->crowd;
    for (uint32_t i = agents.begin; i < agents.end; i++) {
        float x = storage->front.x[i];
        float y = storage->front.y[i];
        sample_shifts(storage)[i] = sample_shift;
        crowd = aabb_union(crowd, (Aabb){x, y, x, y});
    }
    tally->crowd = crowd;
    tally->cut_short += length_of(agents);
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
        uint32_t sample_shift = sample_shift_for(window.row, WINDOW_ROWS, job->budget);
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
    const BudgetJob *job = context;
    const Storage *storage = job->storage;
    size_t padded = (size_t)divide_up(length_of(range), MAX_LANES) * MAX_LANES;
    memset(sample_shifts(storage) + range.begin, 0, padded * sizeof(uint32_t));
    check_batches(job, range, range.end, MAX_LANES,
                  window_at(storage->cell, storage->count, storage->cell[range.begin]),
                  &storage->tallies[worker]);
}

Crowd drove_find_crowd(const Storage *storage, uint32_t budget) {
    Crowd crowd = {0, {INFINITY, INFINITY, -INFINITY, -INFINITY}};
    if (!budget || storage->count <= budget) return crowd;
    uint32_t workers = workers_of(storage);
    for (uint32_t worker = 0; worker < workers; worker++)
        storage->tallies[worker] = (Tally){.crowd = crowd.bounds};
    for_each_chunk(storage, storage->count, check_chunk, &(BudgetJob){storage, budget});
    for (uint32_t worker = 0; worker < workers; worker++) {
        crowd.count += storage->tallies[worker].cut_short;
        crowd.bounds = aabb_union(crowd.bounds, storage->tallies[worker].crowd);
    }
    return crowd;
}
