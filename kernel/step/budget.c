#include "step/budget.h"

#include "grid/thinning.h"
#include "grid/window.h"
#include "step/quadtree.h"

typedef struct Survey {
    const drove_flock *flock;
    uint32_t *thinning;
} Survey;

static float lesser(float a, float b) { return a < b ? a : b; }
static float greater(float a, float b) { return a > b ? a : b; }

static Box joined(Box a, Box b) {
    return (Box){lesser(a.min_x, b.min_x), lesser(a.min_y, b.min_y), greater(a.max_x, b.max_x),
                 greater(a.max_y, b.max_y)};
}

/* Each agent is judged by the window of its own cell. */
static void thin_each(const Survey *survey, Range agents, Window window, Tally *tally) {
    const Storage *storage = &survey->flock->storage;
    uint32_t thinning = 0;
    for (uint32_t i = agents.begin; i < agents.end; i++) {
        uint64_t cell = storage->cell[i];
        if (i == agents.begin || cell != storage->cell[i - 1]) {
            window_advance(&window, storage->cell, cell, cell);
            thinning = thinning_for(window.row, WINDOW_ROWS, survey->flock->budget);
        }
        if (!thinning) continue;
        float x = storage->front.x[i], y = storage->front.y[i];
        survey->thinning[i] = thinning;
        tally->cut_short++;
        tally->crowd = joined(tally->crowd, (Box){x, y, x, y});
    }
}

/* If the window of several agents fits the budget, so does each one's own. Trying sixteen and then
 * four at a time spares most agents a search of their own. */
static void survey_batches(const Survey *survey, Range agents, uint32_t batch, Window window,
                           Tally *tally) {
    enum { SMALL_BATCH = 4 };
    const uint64_t *cells = survey->flock->storage.cell;
    for (uint32_t first = agents.begin; first < agents.end; first += batch) {
        Range some = {first, min_u32(first + batch, agents.end)};
        Window before = window;
        window_advance(&window, cells, cells[first], cells[some.end - 1]);
        uint32_t size = window_size(&window);
        if (size <= survey->flock->budget) continue;
        if (batch > SMALL_BATCH && size / 2 < survey->flock->budget)
            survey_batches(survey, some, SMALL_BATCH, before, tally);
        else
            thin_each(survey, some, before, tally);
    }
}

static void survey_range(void *context, Range range, uint32_t worker) {
    const Survey *survey = context;
    const Storage *storage = &survey->flock->storage;
    size_t padded = (size_t)divide_up(length_of(range), MAX_LANES) * MAX_LANES;
    memset(survey->thinning + range.begin, 0, padded * sizeof *survey->thinning);
    survey_batches(survey, range, MAX_LANES,
                   window_before(storage->cell, storage->count, storage->cell[range.begin]),
                   &survey->flock->tallies[worker]);
}

const Crowding *drove_apply_budget(drove_flock *flock, Crowding *crowding) {
    flock->cut_short = 0;
    if (!flock->budget || flock->storage.count <= flock->budget) return NULL;

    /* The back is idle until steering writes it, and steering reads an agent's push first. */
    const Columns *idle = &flock->storage.back;
    *crowding = (Crowding){idle->seen, idle->vx, idle->vy, idle->index};
    Survey survey = {flock, crowding->thinning};
    Box crowd = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    uint32_t workers = workers_of(flock);
    for (uint32_t worker = 0; worker < workers; worker++)
        flock->tallies[worker] = (Tally){.crowd = crowd};
    run_over(flock, flock->storage.count, survey_range, &survey);
    for (uint32_t worker = 0; worker < workers; worker++) {
        flock->cut_short += flock->tallies[worker].cut_short;
        crowd = joined(crowd, flock->tallies[worker].crowd);
    }
    if (!flock->cut_short) return NULL;
    drove_part_crowd(flock, crowding, crowd);
    return crowding;
}
