/* Copies between a flock's mirror and its device. Columns cross in host order, and on the host's
 * side their backs hold them meanwhile. */
#include "gpu/gpu.h"

typedef struct Reordering {
    const Storage *storage;
    ColumnSet columns;
    uint32_t first_place;
} Reordering;

static void into_host_order(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    const Reordering *job = context;
    const uint32_t *index = job->storage->front.index;
    for (ColumnSet left = job->columns; left; left &= left - 1) {
        const uint32_t *from = job->storage->front.all[first_column(left)];
        uint32_t *to = job->storage->back.all[first_column(left)];
        for (uint32_t i = job->first_place + chunk.begin; i < job->first_place + chunk.end; i++)
            memcpy(to + index[i], from + i, sizeof *to);
    }
}

static void out_of_host_order(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    const Reordering *job = context;
    const uint32_t *index = job->storage->front.index;
    const uint32_t sent = job->storage->mirror->sent;
    for (ColumnSet left = job->columns; left; left &= left - 1) {
        const uint32_t *from = job->storage->back.all[first_column(left)];
        uint32_t *to = job->storage->front.all[first_column(left)];
        for (uint32_t i = chunk.begin; i < chunk.end; i++)
            if (index[i] < sent) memcpy(to + i, from + index[i], sizeof *to);
    }
}

/* Where the agents from this index on begin in the mirror. They are at its end, unless it has been
 * binned since they came. */
static uint32_t first_place_from(const Storage *storage, uint32_t index) {
    for (uint32_t i = index; index && i < storage->count; i++)
        if (storage->front.index[i] < index) return 0;
    return index;
}

/* For the agents from index `first` on. On the device, those are the last too. */
static void send_columns(Storage *storage, ColumnSet columns, uint32_t first) {
    Gpu *gpu = gpu_of(storage);
    const Range agents = {first, storage->count};
    if (!columns || !length_of(agents)) return;
    Reordering job = {storage, columns, first_place_from(storage, first)};
    for_each_chunk(storage, storage->count - job.first_place, into_host_order, &job);
    for (; columns; columns &= columns - 1) {
        const uint32_t *values = storage->back.all[first_column(columns)];
        drove_write_words(gpu, BUFFER_SORTED, first, length_of(agents), values + first);
        launch_over(gpu, KERNEL_IMPORT_COLUMN, agents, first_column(columns));
    }
}

void drove_send_changes(Storage *storage) {
    Gpu *gpu = gpu_of(storage);
    Mirror *mirror = &gpu->mirror;
    const ColumnSet columns =
        storage->present & (COLUMN_BIT(COLUMN_EXTRA) - 1) & ~COLUMN_BIT(COLUMN_INDEX);
    if (mirror->sent < storage->count || mirror->changed & POSITION_COLUMNS) {
        gpu->is_counted = false;
        gpu->survey.is_needed = true;
    }
    launch_over(gpu, KERNEL_IMPORT_COLUMN, (Range){mirror->sent, storage->count}, COLUMN_INDEX);
    send_columns(storage, columns & ~mirror->changed, mirror->sent);
    send_columns(storage, columns & mirror->changed, 0);
    mirror->sent = storage->count;
    mirror->changed = 0;
    gpu->job.count = storage->count;
}

void drove_read_columns(Storage *storage, ColumnSet columns) {
    Gpu *gpu = gpu_of(storage);
    for (; columns; columns &= columns - 1) {
        launch_over(gpu, KERNEL_EXPORT_COLUMN, (Range){0, gpu->mirror.sent}, first_column(columns));
        drove_read_words(gpu, BUFFER_SORTED, 0, gpu->mirror.sent,
                         storage->back.all[first_column(columns)], NULL);
    }
    drove_finish(gpu);
}

void drove_fetch_from_device(Storage *storage, ColumnSet columns) {
    Gpu *gpu = checked_gpu_of(storage);
    drove_read_columns(storage, columns);
    if (has_failed(gpu)) return;
    for_each_chunk(storage, storage->count, out_of_host_order, &(Reordering){storage, columns, 0});
    gpu->mirror.stale &= ~columns;
    storage->mostly_unsorted |= (columns & POSITION_COLUMNS) != 0;
}

void drove_drop_on_device(Storage *storage, const uint32_t *renumbered) {
    Gpu *gpu = checked_gpu_of(storage);
    const uint32_t sent = gpu->mirror.sent;
    uint32_t end = sent;
    while (end && renumbered[end - 1] == NO_INDEX) end--;
    const uint32_t kept = end ? renumbered[end - 1] + 1 : 0;
    if (kept == sent) return;
    drove_write_words(gpu, BUFFER_LISTED, 0, sent, renumbered);
    drove_clear_words(gpu, BUFFER_COUNTERS, COUNTER_KEPT, 1);
    launch_over(gpu, KERNEL_DROP_REMOVED, (Range){0, sent}, 0);
    swap_buffers(gpu, BUFFER_MOVED, BUFFER_SORTED);
    swap_buffers(gpu, BUFFER_COLUMNS, BUFFER_NEXT_COLUMNS);
    swap_buffers(gpu, BUFFER_SEEN, BUFFER_RANK);
    gpu->mirror.sent = kept;
    gpu->is_counted = false;
}

void drove_locate_sample(Storage *storage, OriginSample *sample) {
    Gpu *gpu = gpu_of(storage);
    struct {
        float x, y, z;
        uint32_t key;
    } picked[ORIGIN_SAMPLES];
    if (!sample->count) return;
    drove_clear_words(gpu, BUFFER_COUNTERS, COUNTER_PICKED, 1);
    launch_over(gpu, KERNEL_PICK_SAMPLE, (Range){0, storage->count},
                sample->key[sample->count - 1]);
    memset(picked, 0, sizeof picked);
    drove_read_words(gpu, BUFFER_SURVEY, (size_t)4 * SURVEYED, (size_t)4 * sample->count, picked,
                     NULL);
    drove_finish(gpu);
    for (uint32_t p = 0; p < sample->count; p++)
        for (uint32_t n = 0; n < sample->count; n++)
            if (sample->key[n] == picked[p].key)
                sample->at[n] = (Point3){picked[p].x, picked[p].y, picked[p].z};
}
