#include "storage.h"

#include "base/compiler.h"
#include "grid/cells.h"

enum { WORD = 4, PAGE = 4096 };

/* Hands out the arrays of a block, or with no block only measures it. */
typedef struct Carver {
    char *block;
    uint64_t used, length;
} Carver;

static void *carve(Carver *carver, size_t element_size) {
    uint64_t start = carver->used, bytes = carver->length * element_size;
    /* Large arrays start five lines apart within a page, or they would fight over cache sets. */
    if (bytes >= PAGE) bytes = (bytes + PAGE - 1) / PAGE * PAGE + (uint64_t)5 * CACHE_LINE;
    carver->used += bytes;
    return carver->block ? carver->block + start : NULL;
}

static Items carve_items(Carver *carver) {
    uint64_t *keys = carve(carver, sizeof *keys);
    return (Items){keys, carve(carver, WORD)};
}

static uint64_t lay_out(Storage *storage) {
    uint64_t length = divide_up(storage->capacity + CELL_PADDING, MAX_LANES) * (uint64_t)MAX_LANES;
    Carver carver = {storage->block, 0, length};
    for (ColumnSet left = storage->present & ~HANDLE_TABLE; left; left &= left - 1) {
        storage->front.all[lowest_set_bit(left)] = carve(&carver, WORD);
        storage->back.all[lowest_set_bit(left)] = carve(&carver, WORD);
    }
    storage->cell = carve(&carver, sizeof *storage->cell);
    storage->back_cell = carve(&carver, sizeof *storage->cell);
    storage->posted = carve_items(&carver);
    storage->collected = carve_items(&carver);
    storage->routed = carve(&carver, WORD);
    storage->place = carve(&carver, WORD);
    if (storage->present & HANDLE_TABLE) {
        storage->slot_of = carve(&carver, WORD);
        storage->slots = carve(&carver, sizeof *storage->slots);
    }
    return carver.used;
}

static void copy_agents(Storage *to, const Storage *from) {
    size_t count = from->count;
    for (uint32_t column = 0; column < COLUMN_LIMIT; column++) {
        if (from->front.all[column])
            memcpy(to->front.all[column], from->front.all[column], count * WORD);
        else if (to->front.all[column])
            drove_storage_reset(to, column, 0, from->count);
    }
    memcpy(to->cell, from->cell, count * sizeof *to->cell);
    if (from->places_known) memcpy(to->place, from->place, count * WORD);
    if (from->slots) {
        memcpy(to->slot_of, from->slot_of, count * WORD);
        memcpy(to->slots, from->slots, from->capacity * sizeof *to->slots);
    }
}

bool drove_storage_reserve(Storage *storage, Heap *heap, uint32_t count, ColumnSet columns) {
    bool fits = count <= storage->capacity;
    if (fits && !(columns & ~storage->present)) return true;
    Storage grown = {
        .count = storage->count,
        .capacity = fits ? storage->capacity : max_u32(count, storage->capacity / 4 * 5 + 16),
        .present = storage->present | columns,
        .places_known = storage->places_known,
    };
    grown.block = drove_heap_take(heap, lay_out(&grown));
    if (!grown.block) return false;
    lay_out(&grown);
    if (storage->block) copy_agents(&grown, storage);
    drove_storage_pad(&grown);
    drove_heap_return(heap, storage->block);
    *storage = grown;
    return true;
}

void drove_storage_reset(Storage *storage, uint32_t column, uint32_t begin, uint32_t end) {
    if (column == COLUMN_MAX_SPEED)
        for (uint32_t i = begin; i < end; i++) storage->front.max_speed[i] = INFINITY;
    else
        memset((uint32_t *)storage->front.all[column] + begin, 0, (size_t)(end - begin) * WORD);
}

void drove_storage_clear(Storage *storage, uint32_t begin, uint32_t end) {
    for (ColumnSet left = storage->present & ~HANDLE_TABLE; left; left &= left - 1)
        drove_storage_reset(storage, lowest_set_bit(left), begin, end);
    for (uint32_t i = begin; i < end; i++) {
        storage->front.index[i] = storage->place[i] = i;
        storage->cell[i] = NO_CELL;
    }
}

void drove_storage_swap(Storage *storage, ColumnSet columns) {
    for (; columns; columns &= columns - 1) {
        uint32_t column = lowest_set_bit(columns);
        void *written = storage->back.all[column];
        storage->back.all[column] = storage->front.all[column];
        storage->front.all[column] = written;
    }
}

void drove_storage_take_back(Storage *storage, ColumnSet columns) {
    uint64_t *cells = storage->back_cell;
    storage->back_cell = storage->cell;
    storage->cell = cells;
    drove_storage_swap(storage, columns);
    drove_storage_pad(storage);
    storage->places_known = false;
}

void drove_storage_pad(Storage *storage) {
    for (ColumnSet left = storage->present & ~HANDLE_TABLE; left; left &= left - 1)
        memset((uint32_t *)storage->front.all[lowest_set_bit(left)] + storage->count, 0,
               (size_t)MAX_LANES * WORD);
    for (uint32_t i = 0; i < CELL_PADDING; i++) storage->cell[storage->count + i] = NO_CELL;
}
