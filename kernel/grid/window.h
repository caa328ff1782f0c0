/* The candidates of some consecutive agents: three spans of the sorted arrays, from the row below,
 * their own row and the row above. As the agents advance, all six ends only move forwards. */
#ifndef DROVE_WINDOW_H
#define DROVE_WINDOW_H

#include "grid/cells.h"

enum { WINDOW_ROWS = 3, OWN_ROW = 1 };

typedef struct Window {
    Range row[WINDOW_ROWS];
} Window;

static inline uint64_t window_left(uint64_t cell, uint32_t row) {
    return cell + row * ONE_ROW - ONE_ROW - COLUMNS_PER_REACH;
}

static inline uint64_t window_right(uint64_t cell, uint32_t row) {
    return cell + row * ONE_ROW - ONE_ROW + COLUMNS_PER_REACH + 1;
}

/* The window of one cell, from which window_advance can reach any later one. */
static inline Window window_at(const uint64_t *cells, uint32_t count, uint64_t cell) {
    uint64_t wanted[2 * WINDOW_ROWS];
    uint32_t at[2 * WINDOW_ROWS] = {0};
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        wanted[row] = window_left(cell, row);
        wanted[WINDOW_ROWS + row] = window_right(cell, row);
    }
    search_together(cells, wanted, at, 2 * WINDOW_ROWS, count);
    Window window;
    for (uint32_t row = 0; row < WINDOW_ROWS; row++)
        window.row[row] = (Range){at[row], at[WINDOW_ROWS + row]};
    return window;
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

/* Spans overlap when the agents run on into later rows. The outer two give way to the middle one,
 * so that each candidate comes once and in storage order. */
static inline Range window_span(const Window *window, uint32_t row) {
    Range span = window->row[row];
    Range own = window->row[OWN_ROW];
    if (row < OWN_ROW) span.end = min_u32(span.end, own.begin);
    if (row > OWN_ROW) span.begin = max_u32(span.begin, own.end);
    return span;
}

static inline uint32_t window_size(const Window *window) {
    uint32_t size = 0;
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) size += length_of(window_span(window, row));
    return size;
}

#endif
