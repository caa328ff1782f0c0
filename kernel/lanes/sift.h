/* Sifts a block's candidates by their distance from the box round it. Few are near enough to push,
 * and that costs a division, so they get a list of their own. */
#ifndef DROVE_LANES_SIFT_H
#define DROVE_LANES_SIFT_H

#include "grid/window.h"
#include "lanes/pairs.h"

typedef struct Sieve {
    Vectors low, high;
    Floats sight_squared, space_squared; /* a little wide, for rounding */
} Sieve;

/* Lanes past the last agent hold anything, so they count as the first. */
static inline Sieve sieve_for(const drove_flock *flock, uint32_t first) {
    const float leeway = 1.00001f;
    const Columns *agents = &flock->storage.front;
    Vectors at = load_vectors(agents->x, agents->y, first);
    if (flock->storage.count - first < LANES)
        at = select_vectors(m_first(flock->storage.count - first), at,
                            (Vectors){v_splat(agents->x[first]), v_splat(agents->y[first])});
    float sight = flock->table.widest_sight, space = flock->table.widest_space;
    return (Sieve){{v_least(at.x), v_least(at.y)},
                   {negated(v_least(negated(at.x))), negated(v_least(negated(at.y)))},
                   v_splat(sight * sight * leeway),
                   v_splat((space * space + SOFTENING) * leeway - SOFTENING)};
}

enum { LONGEST_SHORTLIST = 1024 };

/* Places, in storage order. */
typedef struct Shortlist {
    uint32_t in_sight[LONGEST_SHORTLIST + LANES], in_space[LONGEST_SHORTLIST + LANES];
} Shortlist;

typedef struct ListEnds {
    uint32_t *in_sight, *in_space;
} ListEnds;

/* Extra candidates do no harm, so a window is rounded out to whole vectors, and found by them. */
static inline Window rounded_out(Window window) {
    for (uint32_t row = 0; row < WINDOW_ROWS; row++)
        window.row[row] = (Range){window.row[row].begin / LANES * LANES,
                                  divide_up(window.row[row].end, LANES) * LANES};
    return window;
}

/* The first vector from `from` on whose key at `lane` is at least `wanted`. */
static inline uint32_t seek_vector(const uint64_t *cells, uint32_t from, uint32_t lane,
                                   uint64_t wanted) {
    const uint64_t *keys = cells + lane;
    while (keys[from + 2 * LANES] < wanted) from += 3 * LANES;
    return from + LANES * (uint32_t)((keys[from] < wanted) + (keys[from + LANES] < wanted));
}

static inline void advance_by_vectors(Window *window, const uint64_t *cells, uint64_t first,
                                      uint64_t last) {
    for (uint32_t row = 0; row < WINDOW_ROWS; row++) {
        Range *span = &window->row[row];
        span->begin = seek_vector(cells, span->begin, LANES - 1, window_left(first, row));
        span->end = seek_vector(cells, span->end, 0, window_right(last, row));
    }
}

/* Up to LONGEST_SHORTLIST places of a rounded window, from the `skipped`-th on. The three rows are
 * taken in one loop, whose end alone is hard to predict. */
ALWAYS_INLINE ListEnds sift(Shortlist *list, const drove_flock *flock, uint32_t first,
                            const Window *window, uint32_t skipped) {
    const float *x = flock->storage.front.x, *y = flock->storage.front.y;
    Sieve sieve = sieve_for(flock, first);
    Range below = window_span(window, 0), own = window_span(window, 1),
          above = window_span(window, 2);
    uint32_t to_own = length_of(below), to_above = to_own + length_of(own);
    uint32_t first_leap = own.begin - below.end, second_leap = above.begin - own.end;
    ListEnds ends = {list->in_sight, list->in_space};
    for (uint32_t n = skipped,
                  end = min_u32(to_above + length_of(above), skipped + LONGEST_SHORTLIST);
         n < end; n += LANES) {
        uint32_t j = below.begin + n + (first_leap & -(uint32_t)(n >= to_own)) +
                     (second_leap & -(uint32_t)(n >= to_above));
        Vectors at = load_vectors(x, y, j);
        Vectors gap = {v_sub(at.x, v_min(v_max(at.x, sieve.low.x), sieve.high.x)),
                       v_sub(at.y, v_min(v_max(at.y, sieve.low.y), sieve.high.y))};
        Floats squared = dot(gap, gap);
        ends.in_sight = i_list(ends.in_sight, v_less(squared, sieve.sight_squared), j);
        ends.in_space = i_list(ends.in_space, v_less(squared, sieve.space_squared), j);
    }
    uint32_t count = flock->storage.count;
    if (above.end <= count) return ends;
    while (ends.in_sight > list->in_sight && ends.in_sight[-1] >= count) ends.in_sight--;
    while (ends.in_space > list->in_space && ends.in_space[-1] >= count) ends.in_space--;
    return ends;
}

#endif
