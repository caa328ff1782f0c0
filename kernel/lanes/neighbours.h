/* Runs a block of agents over its candidates. */
#ifndef DROVE_LANES_NEIGHBOURS_H
#define DROVE_LANES_NEIGHBOURS_H

#include "grid/window.h"
#include "lanes/sift.h"

typedef struct Sums {
    Sighted sighted;
    Pushed pushed;
} Sums;

/* A block's own state. */
typedef struct Block {
    const drove_flock *flock;
    uint32_t first;
    Eyes eyes;
    Floats edge_push;
} Block;

static inline Sighted nothing_sighted(void) {
    return (Sighted){v_splat(0), zero_vectors(), zero_vectors()};
}

static inline Blinkers blinkers_of(const drove_flock *flock) {
    return flock->storage.front.group     ? NARROW_VIEWS_AND_GROUPS
           : flock->table.has_narrow_view ? NARROW_VIEWS
                                          : NO_BLINKERS;
}

/* The inner loop of sight. */
ALWAYS_INLINE void look_along(Sighted *sighted, const Block *block, const uint32_t *place,
                              const uint32_t *end, Blinkers blinkers) {
    for (; place < end; place++)
        look_at(sighted, &block->eyes, &block->flock->storage.front, *place, blinkers);
}

/* Adds the sizes of the pushes to `crush`. */
ALWAYS_INLINE void sum_shortlist(Sums *sums, Floats *crush, const Block *block,
                                 const Shortlist *list, ListEnds ends) {
    const Columns *agents = &block->flock->storage.front;
    Vectors position = load_vectors(agents->x, agents->y, block->first);
    for (const uint32_t *place = list->in_space; place < ends.in_space; place++) {
        Vectors offset = offset_from(agents->x[*place], agents->y[*place], position);
        Floats push = push_at(offset, block->edge_push);
        sums->pushed.sum = add_scaled(sums->pushed.sum, offset, push);
        *crush = v_add(*crush, push);
    }
    switch (blinkers_of(block->flock)) {
    case NO_BLINKERS:
        look_along(&sums->sighted, block, list->in_sight, ends.in_sight, NO_BLINKERS);
        break;
    case NARROW_VIEWS:
        look_along(&sums->sighted, block, list->in_sight, ends.in_sight, NARROW_VIEWS);
        break;
    default:
        look_along(&sums->sighted, block, list->in_sight, ends.in_sight, NARROW_VIEWS_AND_GROUPS);
    }
}

NEVER_INLINE Ints count_stacked(const Columns *agents, uint32_t first, Range span) {
    Vectors position = load_vectors(agents->x, agents->y, first);
    Ints stacked = i_splat(0);
    for (size_t j = span.begin; j < span.end; j++) {
        Vectors offset = offset_from(agents->x[j], agents->y[j], position);
        stacked = count_if_stacked(dot(offset, offset), stacked);
    }
    return stacked;
}

/* An agent pushes itself with the greatest push there is, so another on the same point would double
 * the crush. Only then is it worth a look. */
ALWAYS_INLINE Ints stacked_in(const Block *block, Floats crush, Range own_row) {
    if (!m_any(v_less(v_mul(strongest_push(block->edge_push), v_splat(1.99f)), crush)))
        return i_splat(0);
    own_row.end = min_u32(own_row.end, block->flock->storage.count);
    return count_stacked(&block->flock->storage.front, block->first, own_row);
}

/* Takes a rounded window. Adds to `*candidates` the number tested for sight. */
ALWAYS_INLINE Sums sum_exactly(const Block *block, const Window *window, uint32_t *candidates) {
    Sums sums = {nothing_sighted(), {zero_vectors(), i_splat(0)}};
    Floats crush = v_splat(0);
    Shortlist list;
    for (uint32_t done = 0, size = window_size(window); done < size; done += LONGEST_SHORTLIST) {
        ListEnds ends = sift(&list, block->flock, block->first, window, done);
        sum_shortlist(&sums, &crush, block, &list, ends);
        *candidates += (uint32_t)(ends.in_sight - list.in_sight);
    }
    sums.pushed.stacked = stacked_in(block, crush, window_span(window, OWN_ROW));
    return sums;
}

#endif
