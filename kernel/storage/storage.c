#include "storage/storage.h"

#include "base/assertions.h"
#include "storage/parallel.h"

enum { WORD = 4, PAGE = 4096 };

/* Hands out the arrays of a block, or with no block only measures it. */
typedef struct Layout {
    char *block;
    uint64_t used, length;
} Layout;

static void *next_array(Layout *layout, size_t element_size) {
    uint64_t start = layout->used;
    uint64_t bytes = layout->length * element_size;
    /* Large arrays start five lines apart within a page, or they would fight over cache sets. */
    if (bytes >= PAGE) bytes = (bytes + PAGE - 1) / PAGE * PAGE + (uint64_t)5 * CACHE_LINE;
    layout->used += bytes;
    return layout->block ? layout->block + start : NULL;
}

static KeyValues next_key_values(Layout *layout) {
    uint64_t *keys = next_array(layout, sizeof *keys);
    return (KeyValues){keys, next_array(layout, WORD)};
}

static uint64_t lay_out(Storage *storage) {
    uint64_t length = divide_up(storage->capacity + CELL_PADDING, MAX_LANES) * (uint64_t)MAX_LANES;
    Layout layout = {storage->block, 0, length};
    for (ColumnSet left = agent_columns(storage); left; left &= left - 1) {
        storage->front.all[first_column(left)] = next_array(&layout, WORD);
        storage->back.all[first_column(left)] = next_array(&layout, WORD);
    }
    storage->cell = next_array(&layout, sizeof *storage->cell);
    storage->back_cell = next_array(&layout, sizeof *storage->cell);
    storage->sort.sent = next_key_values(&layout);
    storage->sort.received = next_key_values(&layout);
    storage->sort.routed = next_array(&layout, WORD);
    storage->place = next_array(&layout, WORD);
    if (storage->present & HANDLE_TABLE) {
        storage->handles.slot_of = next_array(&layout, WORD);
        storage->handles.slots = next_array(&layout, sizeof *storage->handles.slots);
    }
    layout.length = divide_up((uint32_t)length, MAX_LANES * MAX_LANES) * (uint64_t)MAX_LANES;
    storage->sparse_cells = next_array(&layout, sizeof *storage->sparse_cells);
    layout.length = divide_up((uint32_t)length, AWAKE_RUN * MAX_LANES) * (uint64_t)MAX_LANES;
    storage->awake_runs[0] = next_array(&layout, WORD);
    storage->awake_runs[1] = next_array(&layout, WORD);
    return layout.used;
}

static void copy_agents(Storage *to, const Storage *from) {
    size_t count = from->count;
    /* In ascending order, since new ids are made from the indices. */
    for (uint32_t column = 0; column < COLUMN_LIMIT; column++) {
        if (from->front.all[column])
            memcpy(to->front.all[column], from->front.all[column], count * WORD);
        else if (to->front.all[column])
            drove_storage_reset(to, column, 0, from->count);
    }
    memcpy(to->cell, from->cell, count * sizeof *to->cell);
    memcpy(to->sparse_cells, from->sparse_cells,
           divide_up(from->count, MAX_LANES) * sizeof *to->cell);
    if (from->places_are_current) memcpy(to->place, from->place, count * WORD);
    if (from->handles.slots) {
        memcpy(to->handles.slot_of, from->handles.slot_of, count * WORD);
        memcpy(to->handles.slots, from->handles.slots, from->capacity * sizeof *to->handles.slots);
    }
}

bool drove_storage_reserve(Storage *storage, Heap *heap, uint32_t count, ColumnSet columns) {
    bool fits = count <= storage->capacity;
    if (fits && !(columns & ~storage->present)) return true;
    Storage grown = *storage;
    if (!fits) grown.capacity = max_u32(count, storage->capacity / 4 * 5 + MAX_LANES);
    grown.present |= columns;
    grown.block = NULL;
    grown.block = as_scratch(drove_heap_allocate(heap, lay_out(&grown)));
    if (!grown.block) return false;
    lay_out(&grown);
    if (storage->block) copy_agents(&grown, storage);
    drove_storage_pad(&grown);
    drove_heap_free(heap, storage->block);
    *storage = grown;
    return true;
}

void drove_storage_reset(Storage *storage, uint32_t column, uint32_t begin, uint32_t end) {
#define SET_DEFAULT(NAME, name, type, unset, ...)                                                  \
    case COLUMN_##NAME:                                                                            \
        for (uint32_t i = begin; i < end; i++) storage->front.name[i] = unset;                     \
        break;
    switch (column) {
        FOR_EACH_OPTIONAL_VALUE(SET_DEFAULT)
    case COLUMN_ID:
        memcpy(storage->front.id + begin, storage->front.index + begin,
               (size_t)(end - begin) * WORD);
        break;
    default:
        memset((uint32_t *)storage->front.all[column] + begin, 0, (size_t)(end - begin) * WORD);
    }
}

typedef struct AppendJob {
    Storage *storage;
    uint32_t first;
} AppendJob;

static void clear_chunk(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    const AppendJob *job = context;
    Storage *storage = job->storage;
    Range places = {job->first + chunk.begin, job->first + chunk.end};
    for (ColumnSet left = agent_columns(storage); left; left &= left - 1)
        drove_storage_reset(storage, first_column(left), places.begin, places.end);
    for (uint32_t i = places.begin; i < places.end; i++) {
        storage->front.index[i] = i;
        storage->place[i] = i;
        storage->cell[i] = NO_CELL;
    }
}

/* In parallel, so that each page is first touched, and so placed, by the worker that will use it.
 */
void drove_storage_append(Storage *storage, uint32_t count) {
    ASSERT(storage->count + count <= storage->capacity);
    AppendJob job = {storage, storage->count};
    storage->mostly_unsorted |= count > storage->count / 8;
    storage->count += count;
    for_each_chunk(storage, count, clear_chunk, &job);
    drove_storage_pad(storage);
}

static void forget_chunk(void *context, Range chunk, uint32_t worker) {
    (void)worker;
    const Storage *storage = context;
    for (uint32_t i = chunk.begin; i < chunk.end; i++) storage->cell[i] = NO_CELL;
}

void drove_storage_forget_cells(Storage *storage) {
    for_each_chunk(storage, storage->count, forget_chunk, storage);
    storage->mostly_unsorted = true;
}

void drove_storage_swap(Storage *storage, ColumnSet columns) {
    for (columns &= storage->present; columns; columns &= columns - 1) {
        uint32_t column = first_column(columns);
        void *written = storage->back.all[column];
        storage->back.all[column] = storage->front.all[column];
        storage->front.all[column] = written;
    }
}

void drove_storage_commit_reordered(Storage *storage, ColumnSet columns) {
    uint64_t *cells = storage->back_cell;
    storage->back_cell = storage->cell;
    storage->cell = cells;
    drove_storage_swap(storage, columns);
    drove_storage_pad(storage);
    storage->places_are_current = false;
}

void drove_storage_pad(Storage *storage) {
    for (ColumnSet left = agent_columns(storage); left; left &= left - 1)
        memset((uint32_t *)storage->front.all[first_column(left)] + storage->count, 0,
               (size_t)MAX_LANES * WORD);
    for (uint32_t i = 0; i < CELL_PADDING; i++) storage->cell[storage->count + i] = NO_CELL;
}

bool drove_storage_is_aligned_and_padded(const Storage *storage) {
    for (ColumnSet left = agent_columns(storage); left; left &= left - 1) {
        uint32_t column = first_column(left);
        if ((uintptr_t)storage->front.all[column] % CACHE_LINE) return false;
        if ((uintptr_t)storage->back.all[column] % CACHE_LINE) return false;
    }
    for (uint32_t i = 0; i < CELL_PADDING; i++)
        if (storage->cell[storage->count + i] != NO_CELL) return false;
    return true;
}

bool drove_storage_is_sorted(const Storage *storage) {
    const uint64_t *cell = storage->cell;
    const Columns *agents = &storage->front;
    for (uint32_t i = 1; i < storage->count; i++)
        if (cell[i - 1] > cell[i] ||
            (cell[i - 1] == cell[i] && tie_break(agents, i - 1) >= tie_break(agents, i)))
            return false;
    return !storage->count || cell[storage->count - 1] != NO_CELL;
}
