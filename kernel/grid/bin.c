#include "grid/bin.h"

#include "isa/kernels.h"

typedef struct Binning {
    const drove_flock *flock;
    ColumnSet columns;
} Binning;

Exchange *drove_exchange_of(drove_flock *flock) {
    flock->exchange.posted = flock->storage.posted;
    flock->exchange.collected = flock->storage.collected;
    flock->exchange.routed = flock->storage.routed;
    return &flock->exchange;
}

/* In arrays that are nearly sorted, one sample per part divides the cells evenly. */
static void divide_cells(drove_flock *flock, uint32_t parts) {
    enum { SAMPLES_WHEN_DISORDERED = 32 };
    const Storage *storage = &flock->storage;
    Exchange *exchange = drove_exchange_of(flock);
    uint32_t samples = parts == 1 ? 0 : parts * (flock->disordered ? SAMPLES_WHEN_DISORDERED : 1);
    for (uint32_t n = 0; n < samples; n++) {
        uint32_t at = share_of(storage->count, n, samples).begin;
        exchange->collected.value[n] = at;
        exchange->collected.key[n] =
            cell_of(grid_line(storage->front.y[at], flock->grid.rows_per_metre),
                    grid_line(storage->front.x[at], flock->grid.columns_per_metre));
    }
    drove_exchange_split(exchange, parts, samples);
}

static void post_movers(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const drove_flock *flock = ((const Binning *)context)->flock;
    const Exchange *exchange = &flock->exchange;
    Range range = share_of(flock->storage.count, parts.begin, exchange->parts);
    uint32_t found = flock->kernels->find_movers(&flock->storage, flock->grid, range,
                                                 items_from(exchange->posted, range.begin));
    drove_exchange_post(exchange, parts.begin, (Range){range.begin, range.begin + found});
}

static bool anyone_moved(const Exchange *exchange) {
    for (uint32_t sender = 0; sender < exchange->parts; sender++) {
        Range posted = exchange_posted_by(exchange, sender);
        if (posted.begin < posted.end) return true;
    }
    return false;
}

/* Returns how many agents left from before `place`, and where the later departures start. */
static uint32_t departures_before(const Exchange *exchange, uint32_t place, uint32_t *sender,
                                  Range *later) {
    const uint32_t *places = exchange->posted.value;
    uint32_t before = 0;
    for (*sender = 0;; ++*sender) {
        *later = exchange_posted_by(exchange, *sender);
        bool all_before = later->begin == later->end || places[later->end - 1] < place;
        if (!all_before || *sender + 1 == exchange->parts) break;
        before += later->end - later->begin;
    }
    uint32_t first = later->begin;
    for (uint32_t end = later->end; later->begin < end;) {
        uint32_t middle = later->begin + (end - later->begin) / 2;
        if (places[middle] < place)
            later->begin = middle + 1;
        else
            end = middle;
    }
    return before + later->begin - first;
}

static void sort_arrivals(Items arrivals, Items spare, uint32_t count, const uint32_t *index) {
    drove_radix_sort(arrivals, spare, count);
    for (uint32_t begin = 0, end; begin < count; begin = end) {
        uint64_t cell = arrivals.key[begin];
        for (end = begin + 1; end < count && arrivals.key[end] == cell;) end++;
        if (end - begin == 1) continue;
        for (uint32_t i = begin; i < end; i++) arrivals.key[i] = index[arrivals.value[i]];
        drove_radix_sort(items_from(arrivals, begin), spare, end - begin);
        for (uint32_t i = begin; i < end; i++) arrivals.key[i] = cell;
    }
}

static void merge_arrivals(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Binning *binning = context;
    const Storage *storage = &binning->flock->storage;
    const Exchange *exchange = &binning->flock->exchange;
    Range all = {0, storage->count}, arrivals = drove_exchange_collect(exchange, parts.begin);
    Merge merge = {
        .storage = storage,
        .exchange = exchange,
        .grid = binning->flock->grid,
        .columns = binning->columns,
        .old = {search_keys(storage->cell, all, exchange->first_key[parts.begin]),
                search_keys(storage->cell, all, exchange->first_key[parts.end])},
        .arrivals = items_from(exchange->collected, arrivals.begin),
        .arrival_count = arrivals.end - arrivals.begin,
    };
    /* The end first, so that the start's departures are the ones left in `merge`. */
    merge.merged.end =
        merge.old.end + arrivals.end -
        departures_before(exchange, merge.old.end, &merge.first_sender, &merge.first_departures);
    merge.merged.begin =
        merge.old.begin + arrivals.begin -
        departures_before(exchange, merge.old.begin, &merge.first_sender, &merge.first_departures);

    Items unfilled = {storage->back_cell, storage->back.index};
    sort_arrivals(merge.arrivals, items_from(unfilled, merge.merged.begin), merge.arrival_count,
                  storage->front.index);
    binning->flock->kernels->merge(&merge);
}

void drove_bin(drove_flock *flock, ColumnSet stale) {
    Storage *storage = &flock->storage;
    Binning binning = {flock, storage->present & ~HANDLE_TABLE & ~stale};
    uint32_t parts = workers_of(flock);
    divide_cells(flock, parts);
    drove_team_run(&flock->team, parts, parts, 1, post_movers, &binning);
    if (anyone_moved(&flock->exchange)) {
        drove_team_run(&flock->team, parts, parts, 1, merge_arrivals, &binning);
        drove_storage_take_back(storage, binning.columns);
    }
    flock->disordered = false;
    flock->stage = STAGE_BINNED;
}
