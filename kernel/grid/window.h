/* The candidates of some consecutive agents: a span of the sorted arrays from their own row, and
 * one from each row next to it. That makes 3 on a plane and 9 in a volume. As the agents advance,
 * the ends of the spans only move forwards. */
#ifndef DROVE_WINDOW_H
#define DROVE_WINDOW_H

#include "base/dimensions.h"
#include "grid/cells.h"

enum { WINDOW_ROWS = DIMENSIONS == 3 ? 9 : 3, OWN_ROW = WINDOW_ROWS / 2 };

typedef struct Window {
    Range row[WINDOW_ROWS];
} Window;

static inline uint64_t in_window_row(uint64_t cell, uint32_t row) {
    if (DIMENSIONS == 2) return cell + row * ONE_ROW - ONE_ROW;
    return cell + row % 3 * ONE_ROW - ONE_ROW + row / 3 * ONE_SLAB - ONE_SLAB;
}

static inline uint64_t window_left(uint64_t cell, uint32_t row) {
    return in_window_row(cell, row) - COLUMNS_PER_REACH;
}

static inline uint64_t window_right(uint64_t cell, uint32_t row) {
    return in_window_row(cell, row) + COLUMNS_PER_REACH + 1;
}

/* The window of the cells `first` to `last`, from which window_advance can reach any later one. */
static inline Window window_over(const Storage *storage, uint64_t first, uint64_t last) {
    uint64_t wanted[2 * WINDOW_ROWS];
    uint32_t at[2 * WINDOW_ROWS] = {0};
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        wanted[row] = window_left(first, row);
        wanted[WINDOW_ROWS + row] = window_right(last, row);
    }
    search_together(storage->cell, wanted, at, 2 * WINDOW_ROWS, storage->count);
    Window window;
    for (uint32_t row = 0; row < WINDOW_ROWS; row++)
        window.row[row] = (Range){at[row], at[WINDOW_ROWS + row]};
    return window;
}

/* That of the agent at `place`. */
static inline Window window_at(const Storage *storage, uint32_t place) {
    return window_over(storage, storage->cell[place], storage->cell[place]);
}

/* Moves on to the agents in cells `first` to `last`, which may run on into later rows. */
static inline void window_advance(Window *window, const uint64_t *cells, uint64_t first,
                                  uint64_t last) {
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        Range *span = &window->row[row];
        span->begin = seek_cell(cells, span->begin, window_left(first, row));
        span->end = seek_cell(cells, span->end, window_right(last, row));
    }
}

/* Spans overlap when the agents run on into later rows. Each gives way to the one nearer to the
 * middle, so that each candidate comes once and in storage order. */
static inline Range window_span(const Window *window, uint32_t row) {
    Range span = window->row[row];
    if (row < OWN_ROW) span.end = min_u32(span.end, window->row[row + 1].begin);
    if (row > OWN_ROW) span.begin = max_u32(span.begin, window->row[row - 1].end);
    return span;
}

ALWAYS_INLINE Window without_overlaps(const Window *window) {
    Window apart;
    UNROLLED
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) apart.row[row] = window_span(window, row);
    return apart;
}

ALWAYS_INLINE uint32_t window_size(const Window *window) {
    uint32_t size = 0;
    UNROLLED
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) size += length_of(window_span(window, row));
    return size;
}

#endif
