/* Copies the front to the back in sorted order. It first lists where each agent comes from: those
 * that stayed in their cells come in runs, broken where one leaves or another arrives. Nearly all
 * of a vector then come from close together, so one shuffle moves each column. */
#ifndef DROVE_MERGE_H
#define DROVE_MERGE_H

#include "grid/bin.h"
#include "grid/movers.h"

enum { SOURCES_AT_ONCE = 1024, RUN_STRIDE = 48 };

typedef struct ColumnCopier {
    const uint32_t *from[COLUMN_LIMIT];
    uint32_t *to[COLUMN_LIMIT];
    uint32_t columns;
    const Merge *merge;
    uint32_t next; /* the place in the back for the first source */
    uint32_t source[SOURCES_AT_ONCE + RUN_STRIDE + 1];
} ColumnCopier;

static inline void start_copier(ColumnCopier *copier, const Merge *merge) {
    const Storage *storage = merge->storage;
    copier->columns = 0;
    for (ColumnSet left = merge->columns; left; left &= left - 1, copier->columns++) {
        copier->from[copier->columns] = storage->front.all[first_column(left)];
        copier->to[copier->columns] = storage->back.all[first_column(left)];
    }
    copier->merge = merge;
    copier->next = merge->merged.begin;
}

static inline void copy_one(const ColumnCopier *copier, size_t to, size_t from) {
    const Storage *storage = copier->merge->storage;
    for (uint32_t c = 0; c < copier->columns; c++)
        memcpy(copier->to[c] + to, copier->from[c] + from, sizeof(uint32_t));
    storage->back_cell[to] = cell_at(copier->merge->grid, DIMENSIONS, &storage->front, from);
}

/* The median of three, since any one may be an arrival from far off. */
static inline uint32_t typical_source(const uint32_t *source) {
    uint32_t a = source[LANES / 4];
    uint32_t b = source[LANES / 2];
    return max_u32(min_u32(a, b), min_u32(max_u32(a, b), source[LANES * 3 / 4]));
}

/* The cells are worked out afresh, which is quicker than reading them. */
ALWAYS_INLINE void copy_block(const ColumnCopier *copier, size_t to, const uint32_t *source,
                              Vectors per_metre, uint64_t *cells) {
    size_t base = max_u32(typical_source(source), LANES) - LANES;
    Ints offsets = i_sub(i_load(source), i_splat((uint32_t)base));
    Vectors at = {i_as_floats(i_load_permuted(copier->from[COLUMN_X] + base, offsets)),
                  i_as_floats(i_load_permuted(copier->from[COLUMN_Y] + base, offsets)),
                  IF_3D(i_as_floats(i_load_permuted(copier->from[COLUMN_Z] + base, offsets)))};
    i_store(copier->to[COLUMN_X] + to, v_bits(at.x));
    i_store(copier->to[COLUMN_Y] + to, v_bits(at.y));
    IF_3D(i_store(copier->to[COLUMN_Z] + to, v_bits(at.z)));
    Cells now = cells_at(at, per_metre);
    i_store_halves(cells + to, now.columns, now.rows);
    prefetch_ahead(cells + to, LANES * sizeof *cells);
    for (uint32_t c = 0; c < copier->columns; c++) {
        prefetch_ahead(copier->from[c] + base + LANES, sizeof(Ints));
        prefetch_ahead(copier->to[c] + to, sizeof(Ints));
    }
    for (uint32_t c = DIMENSIONS; c < copier->columns; c++)
        i_store(copier->to[c] + to, i_load_permuted(copier->from[c] + base, offsets));
    uint32_t close = m_bits(i_equal(i_and(offsets, i_splat(~(2u * LANES - 1))), i_splat(0)));
    for (uint32_t far = lanes_in_use(0, LANES) & ~close; far; far &= far - 1)
        copy_one(copier, to + lowest_set_bit(far), source[lowest_set_bit(far)]);
}

/* Whole vectors only, but at the ends of the part. Returns how many sources are left over. */
NEVER_INLINE uint32_t copy_listed(ColumnCopier *copier, uint32_t count) {
    const Merge *merge = copier->merge;
    Vectors per_metre = splat_parts(merge->grid->per_metre);
    uint64_t *cells = merge->storage->back_cell;
    uint32_t done = 0;
    uint32_t to = copier->next;
    for (; done < count && to % LANES; done++) copy_one(copier, to++, copier->source[done]);
    for (; done + LANES <= count; done += LANES, to += LANES)
        copy_block(copier, to, copier->source + done, per_metre, cells);
    for (; done < count && to + count - done == merge->merged.end; done++)
        copy_one(copier, to++, copier->source[done]);
    copier->next = to;
    memmove(copier->source, copier->source + done, (count - done) * sizeof *copier->source);
    return count - done;
}

/* How many of the LANES places from `from` sort before this cell and id. */
static inline uint32_t count_before(const Storage *storage, const uint32_t *ids, uint32_t from,
                                    uint64_t cell, uint32_t id) {
    Ints rows;
    Ints columns;
    Ints row = i_splat(row_of(cell));
    Ints column = i_splat(column_of(cell));
    i_load_halves(storage->cell + from, &columns, &rows);
    /* Halved, ids differ by less than 2^31. The caller settles those that then look alike. */
    Ints by_id = i_sub(i_shift_right(i_load(ids + from), 1), i_splat(id >> 1));
    Ints order = i_select(i_equal(rows, row),
                          i_select(i_equal(columns, column), by_id, i_sub(columns, column)),
                          i_sub(rows, row));
    return count_set_bits(m_bits(i_equal(i_shift_right(order, 31), i_splat(1))));
}

static inline void prefetch_round(const Storage *storage, uint32_t place) {
    size_t first = max_u32(place, LANES) - LANES;
    for (size_t n = 0; n <= (size_t)2 * LANES; n += CACHE_LINE / sizeof(uint32_t))
        PREFETCH_NEAR(ids_in(&storage->front) + first + n);
    for (size_t n = 0; n <= (size_t)2 * LANES; n += CACHE_LINE / sizeof(uint64_t))
        PREFETCH_NEAR(storage->cell + first + n);
}

/* Puts in place of each arrival's cell the old place before which it belongs. Most have only gone
 * next door, and are found by one look to that side of their old places. */
static inline void find_insertion_points(const Merge *merge) {
    const Storage *storage = merge->storage;
    const uint32_t *ids = ids_in(&storage->front);
    enum { AHEAD = 8 };
    for (uint32_t n = 0, gap = merge->old.begin; n < merge->arrival_count; n++) {
        uint64_t cell = merge->arrivals.key[n];
        uint32_t was = merge->arrivals.value[n];
        prefetch_round(storage,
                       merge->arrivals.value[min_u32(n + AHEAD, merge->arrival_count - 1)]);
        uint32_t from = was - (min_u32(was, LANES - 1) & -(uint32_t)(cell < storage->cell[was]));
        uint32_t before = count_before(storage, ids, from, cell, ids[was]);
        bool is_near = before % LANES != 0 && storage->cell[from + LANES - 1] != NO_CELL;
        gap = is_near ? from + before : seek_cell(storage->cell, gap, cell);
        if (!is_near || UNLIKELY(ids[gap] >> 1 == ids[was] >> 1)) {
            uint64_t own = tie_break(&storage->front, was);
            while (storage->cell[gap] == cell && tie_break(&storage->front, gap) < own) gap++;
        }
        merge->arrivals.key[n] = gap;
    }
}

/* The places that agents leave ascend through each sender's list in turn. */
typedef struct Departures {
    uint32_t sender;
    const uint32_t *next, *end;
} Departures;

static inline Departures departures_in(const Merge *merge, uint32_t sender, Range range) {
    static const uint32_t none = NO_INDEX;
    const SampleSort *sort = merge->sort;
    while (range.begin == range.end && sender + 1 < sort->parts) range = sent_by(sort, ++sender);
    if (range.begin == range.end) return (Departures){sender, &none, NULL};
    return (Departures){sender, sort->buffers->sent.value + range.begin,
                        sort->buffers->sent.value + range.end};
}

/* Whether the next break is an arrival or a departure is a coin toss, so there is no branch on it.
 */
static void merge_part(const Merge *merge) {
    ColumnCopier copier;
    start_copier(&copier, merge);
    find_insertion_points(merge);
    Departures departures = departures_in(merge, merge->first_sender, merge->first_departures);
    const KeyValues arrivals = merge->arrivals;
    uint32_t from = merge->old.begin;
    uint32_t listed = 0;
    uint32_t arrived = 0;
    uint32_t end = merge->old.end;
    uint32_t count = merge->arrival_count;
    while (from < end || arrived < count) {
        uint32_t gap = arrived < count ? (uint32_t)arrivals.key[arrived] : NO_INDEX;
        uint32_t departure = *departures.next;
        uint32_t stop = min_u32(min_u32(departure, gap), min_u32(end, from + RUN_STRIDE));
        for (uint32_t n = 0; n < RUN_STRIDE; n += LANES)
            i_store(copier.source + listed + n, i_add(lane_numbers(), i_splat(from + n)));
        listed += stop - from;
        uint32_t arrives = gap == stop;
        uint32_t leaves = (departure == stop) & !arrives;
        copier.source[listed] = arrived < count ? arrivals.value[arrived] : 0;
        listed += arrives;
        arrived += arrives;
        from = stop + leaves;
        departures.next += leaves;
        if (departures.next == departures.end)
            departures = departures_in(merge, departures.sender, (Range){0, 0});
        if (listed >= SOURCES_AT_ONCE) listed = copy_listed(&copier, listed);
    }
    copy_listed(&copier, listed);
}

#endif
