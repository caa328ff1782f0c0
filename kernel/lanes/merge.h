/* Copies the front to the back in sorted order. Agents that stayed in their cells are still in
 * order, so they go in long runs, broken only where one leaves or another arrives. */
#ifndef DROVE_LANES_MERGE_H
#define DROVE_LANES_MERGE_H

#include "lanes/block.h"

typedef struct Copier {
    const uint32_t *from[COLUMN_LIMIT];
    uint32_t *to[COLUMN_LIMIT];
    const uint64_t *from_cell;
    uint64_t *to_cell;
    uint32_t columns;
    uint32_t end; /* another worker is writing from here on */
} Copier;

static inline void start_copier(Copier *copier, const Merge *merge) {
    const Storage *storage = merge->storage;
    copier->columns = 0;
    for (ColumnSet left = merge->columns; left; left &= left - 1, copier->columns++) {
        copier->from[copier->columns] = storage->front.all[lowest_set_bit(left)];
        copier->to[copier->columns] = storage->back.all[lowest_set_bit(left)];
    }
    copier->from_cell = storage->cell;
    copier->to_cell = storage->back_cell;
    copier->end = merge->merged.end;
}

static inline void copy_one(const Copier *copier, size_t to, size_t from, uint64_t cell) {
    for (uint32_t c = 0; c < copier->columns; c++)
        memcpy(copier->to[c] + to, copier->from[c] + from, sizeof(uint32_t));
    copier->to_cell[to] = cell;
}

static inline void copy_words(void *to, const void *from, size_t words) {
    for (size_t at = 0; at < words; at += LANES)
        i_store((uint32_t *)to + at, i_load((const uint32_t *)from + at));
}

/* Whole strides only: what spills past the run's end is overwritten by whatever comes next. */
static inline void copy_run(const Copier *copier, size_t to, size_t from, size_t length) {
    enum { STRIDE = MAX_LANES };
    size_t at = 0;
    for (; at < length && to + at + STRIDE <= copier->end; at += STRIDE) {
        for (uint32_t c = 0; c < copier->columns; c++)
            copy_words(copier->to[c] + to + at, copier->from[c] + from + at, STRIDE);
        copy_words(copier->to_cell + to + at, copier->from_cell + from + at, (size_t)2 * STRIDE);
    }
    for (; at < length; at++) copy_one(copier, to + at, from + at, copier->from_cell[from + at]);
}

/* Walks the places that agents leave, which ascend through each sender's list in turn. */
typedef struct Departures {
    const Exchange *exchange;
    uint32_t sender;
    Range left;
} Departures;

static inline uint32_t next_departure(Departures *departures) {
    while (departures->left.begin == departures->left.end) {
        if (departures->sender + 1 == departures->exchange->parts) return NOWHERE;
        departures->left = exchange_posted_by(departures->exchange, ++departures->sender);
    }
    return departures->exchange->posted.value[departures->left.begin++];
}

/* The old place before which arrival `n` belongs, which is `from` or later. */
static inline uint32_t gap_for(const Merge *merge, uint32_t n, uint32_t from) {
    if (n == merge->arrival_count) return NOWHERE;
    const uint64_t *cells = merge->storage->cell;
    const uint32_t *index = merge->storage->front.index;
    uint64_t cell = merge->arrivals.key[n];
    uint32_t own = index[merge->arrivals.value[n]], at = seek_cell(cells, from, cell);
    while (cells[at] == cell && index[at] < own) at++;
    return at;
}

static void merge_part(const Merge *merge) {
    Copier copier;
    start_copier(&copier, merge);
    Departures departures = {merge->exchange, merge->first_sender, merge->first_departures};
    uint32_t from = merge->old.begin, to = merge->merged.begin, arrived = 0;
    uint32_t departure = next_departure(&departures), gap = gap_for(merge, 0, from);
    for (;;) {
        uint32_t stop = min_u32(min_u32(departure, gap), merge->old.end);
        copy_run(&copier, to, from, stop - from);
        to += stop - from;
        from = stop;
        if (gap == stop) {
            copy_one(&copier, to++, merge->arrivals.value[arrived], merge->arrivals.key[arrived]);
            gap = gap_for(merge, ++arrived, gap);
        } else if (stop < merge->old.end) {
            from++;
            departure = next_departure(&departures);
        } else {
            return;
        }
    }
}

#endif
