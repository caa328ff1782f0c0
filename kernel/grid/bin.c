#include "grid/bin.h"

#include "base/assertions.h"
#include "storage/parallel.h"
#include "storage/scratch.h"

typedef struct BinJob {
    const Storage *storage;
    const Grid *grid;
    SampleSort *sort;
    const BinKernels *kernels;
    ColumnSet columns;
} BinJob;

/* In arrays that are nearly sorted, one sample per part divides the cells evenly. */
static void divide_cells(const BinJob *job, uint32_t parts) {
    enum { SAMPLES_WHEN_UNSORTED = 32 };
    const Storage *storage = job->storage;
    uint32_t samples =
        parts == 1 ? 0 : parts * (storage->mostly_unsorted ? SAMPLES_WHEN_UNSORTED : 1);
    for (uint32_t n = 0; n < samples; n++) {
        uint32_t at = partition_of(storage->count, n, samples).begin;
        storage->sort.received.value[n] = at;
        storage->sort.received.key[n] =
            cell_at(job->grid, job->grid->dimensions, &storage->front, at);
    }
    drove_sample_sort_split(job->sort, parts, samples);
}

static void send_movers(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const BinJob *job = context;
    Range range = partition_of(job->storage->count, parts.begin, job->sort->parts);
    KeyValues movers = key_values_from(job->storage->sort.sent, range.begin);
    uint32_t found = job->kernels->find_movers(job->storage, job->grid, range, movers);
    drove_sample_sort_send(job->sort, parts.begin, (Range){range.begin, range.begin + found});
}

static bool anyone_moved(const SampleSort *sort) {
    for (uint32_t sender = 0; sender < sort->parts; sender++) {
        Range sent = sent_by(sort, sender);
        if (sent.begin < sent.end) return true;
    }
    return false;
}

/* Returns how many agents left from before `place`, and where the later departures start. */
static uint32_t departures_before(const SampleSort *sort, uint32_t place, uint32_t *sender,
                                  Range *later) {
    const uint32_t *places = sort->buffers->sent.value;
    uint32_t before = 0;
    for (*sender = 0;; ++*sender) {
        *later = sent_by(sort, *sender);
        bool all_before = later->begin == later->end || places[later->end - 1] < place;
        if (!all_before || *sender + 1 == sort->parts) break;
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

static void sort_arrivals(KeyValues arrivals, KeyValues spare, uint32_t count,
                          const Columns *agents) {
    drove_radix_sort(arrivals, spare, count);
    for (uint32_t begin = 0, end; begin < count; begin = end) {
        uint64_t cell = arrivals.key[begin];
        for (end = begin + 1; end < count && arrivals.key[end] == cell;) end++;
        if (end - begin == 1) continue;
        for (uint32_t i = begin; i < end; i++)
            arrivals.key[i] = tie_break(agents, arrivals.value[i]);
        drove_radix_sort(key_values_from(arrivals, begin), spare, end - begin);
        for (uint32_t i = begin; i < end; i++) arrivals.key[i] = cell;
    }
}

static void merge_arrivals(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const BinJob *job = context;
    const Storage *storage = job->storage;
    const SampleSort *sort = job->sort;
    Range all = {0, storage->count};
    Range arrivals = drove_sample_sort_receive(sort, parts.begin);
    Merge merge = {
        .storage = storage,
        .sort = sort,
        .grid = job->grid,
        .columns = job->columns,
        .old = {search_keys(storage->cell, all, sort->first_key[parts.begin]),
                search_keys(storage->cell, all, sort->first_key[parts.end])},
        .arrivals = key_values_from(storage->sort.received, arrivals.begin),
        .arrival_count = arrivals.end - arrivals.begin,
    };
    /* The end first, so that the start's departures are the ones left in `merge`. */
    merge.merged.end =
        merge.old.end + arrivals.end -
        departures_before(sort, merge.old.end, &merge.first_sender, &merge.first_departures);
    merge.merged.begin =
        merge.old.begin + arrivals.begin -
        departures_before(sort, merge.old.begin, &merge.first_sender, &merge.first_departures);

    /* This part's share of the back is not yet filled. */
    KeyValues spare = key_values_from(sort_spare(storage), merge.merged.begin);
    sort_arrivals(merge.arrivals, spare, merge.arrival_count, &storage->front);
    job->kernels->merge(&merge);
}

void drove_bin(Storage *storage, const Grid *grid, SampleSort *sort, const BinKernels *kernels,
               ColumnSet skipped) {
    ASSERT(storage->removed == 0 && drove_storage_is_aligned_and_padded(storage));
    BinJob job = {storage, grid, sort, kernels, agent_columns(storage) & ~skipped};
    uint32_t parts = workers_of(storage);
    divide_cells(&job, parts);
    for_each_part(storage, parts, send_movers, &job);
    if (anyone_moved(sort)) {
        for_each_part(storage, parts, merge_arrivals, &job);
        drove_storage_commit_reordered(storage, job.columns);
    }
    storage->mostly_unsorted = false;
    ASSERT(drove_storage_is_sorted(storage));
}
