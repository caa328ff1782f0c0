/* The vectorised test of which moves need the exact sweep against walls. */
#ifndef DROVE_NAV_NEAR_WALLS_H
#define DROVE_NAV_NEAR_WALLS_H

#include "nav/clearance.h"
#include "simd/vectors.h"

/* For each move: the cell where it begins, and then that cell's NearestLine; and the offset. */
typedef struct Starts {
    uint32_t word[MOVES_AT_ONCE];
    float x[MOVES_AT_ONCE], y[MOVES_AT_ONCE];
} Starts;

static inline Floats byte_in(Ints words, size_t offset) {
    return v_from_ints(i_and(i_shift_right(words, 8 * (int)offset), i_splat(0xff)));
}

static inline Floats signed_byte_in(Ints words, size_t offset) {
    Floats byte = byte_in(words, offset);
    return v_add_if(v_less(v_splat(INT8_MAX), byte), byte, v_splat(-256));
}

static inline Floats within_count(Floats at, uint32_t count) {
    return v_min(v_max(at, v_splat(0)), v_splat((float)count - 0.5f));
}

/* As find_cell. A point off the map takes a cell on its rim, which is past every wall. */
static inline void find_cells(const ClearanceMap *map, Vectors at, Starts *starts, uint32_t n) {
    const Floats half = v_splat(0.5f);
    Mask is_number = v_less(sum_of_magnitudes(at), v_splat(INFINITY));
    Floats rows = v_mul(v_sub(at.y, v_splat(map->corner.y)), v_splat(1 / ROW_HEIGHT));
    rows = v_keep_if(is_number, within_count(rows, map->patch.rows));
    Ints row = i_from_floats(rows);
    Floats shift = v_mul(v_from_ints(i_and(row, i_splat(1))), half);
    Floats columns = v_sub(v_sub(at.x, v_splat(map->corner.x)), shift);
    columns = v_keep_if(is_number, within_count(columns, map->patch.columns));
    Ints column = i_from_floats(columns);
    i_store(starts->word + n, i_add(i_mul(row, i_splat(map->patch.columns)), column));
    v_store(starts->x + n, v_sub(v_sub(columns, v_from_ints(column)), half));
    v_store(starts->y + n, v_mul(v_sub(v_sub(rows, v_from_ints(row)), half), v_splat(ROW_HEIGHT)));
}

/* It stays to one side of the nearest wall's line, and cannot reach any other wall. */
static inline Mask is_surely_clear(const Starts *starts, uint32_t n, Floats radius, Vectors move) {
    Ints line = i_load(starts->word + n);
    Vectors normal = {signed_byte_in(line, offsetof(NearestLine, normal_x)),
                      signed_byte_in(line, offsetof(NearestLine, normal_y))};
    normal = scaled(normal, v_splat(1.0f / 127));
    Floats centre = v_mul(signed_byte_in(line, offsetof(NearestLine, offset)), v_splat(LINE_UNIT));
    Floats before = v_add(centre, rough_dot(normal, load_vectors(starts->x, starts->y, n)));
    Floats after = v_add(before, rough_dot(normal, move));
    Floats beside = v_max(v_min(before, after), negated(v_max(before, after)));
    Floats others = v_mul(byte_in(line, offsetof(NearestLine, others)), v_splat(CLEARANCE_UNIT));
    return m_and(
        v_less(v_add(radius, v_splat(LINE_ERROR)), beside),
        v_less(v_add(v_add(radius, v_splat(CELL_RADIUS)), sum_of_magnitudes(move)), others));
}

static uint32_t list_moves_near_walls(const ClearanceMap *map, const Moves *moves, Range range,
                                      uint32_t listed[MOVES_LISTED]) {
    const uint32_t count = map->lines ? length_of(range) : 0;
    const NearestLine *lines = map->lines;
    Starts starts;
    for (uint32_t n = 0; n < count; n += LANES)
        find_cells(map, load_vectors(moves->from_x, moves->from_y, range.begin + n), &starts, n);
    /* In a loop of their own, many of these reads can miss the cache at once. */
    for (uint32_t n = 0; n < count; n++)
        memcpy(&starts.word[n], &lines[starts.word[n]], sizeof *lines);
    uint32_t *end = listed;
    for (uint32_t first = range.begin; first < range.end; first += LANES) {
        Vectors from = load_vectors(moves->from_x, moves->from_y, first);
        Vectors to = load_vectors(moves->to_x, moves->to_y, first);
        Mask clear = v_less(v_add(sum_of_magnitudes(from), sum_of_magnitudes(to)),
                            v_splat((float)DROVE_MAX_RANGE));
        Floats radius = v_add(v_load(moves->radius + first), v_splat(map->rounding));
        if (lines)
            clear = m_and(
                clear, is_surely_clear(&starts, first - range.begin, radius, difference(to, from)));
        end =
            i_list_lanes(end, m_without(m_from_bits(lanes_in_use(first, range.end)), clear), first);
    }
    return (uint32_t)(end - listed);
}

#endif
