/* The kernel knows no walls, so it has a sheep follow those behind a fence too. This finds the
 * force that takes their part back out. One other sheep in each lane. */
#ifndef DROVE_SHEEP_HIDDEN_H
#define DROVE_SHEEP_HIDDEN_H

#include "sheep/raycast.h"

typedef struct Sightlines {
    const Sheep *sheep;
    const WallsInView *walls;
    float sight, view_cosine;
} Sightlines;

typedef struct SeenLanes {
    uint32_t all, hidden; /* a bit for each lane */
} SeenLanes;

static inline Mask not_behind(Mask lanes, Vectors offset, Vec from, Vec to) {
    float area = cross(from, to);
    if (area < 0) {
        Vec first = to;
        to = from;
        from = first;
    }
    Mask between = m_without(v_less(cross_with(offset, from), v_splat(0)),
                             v_less(cross_with(offset, to), v_splat(0)));
    Mask beyond = v_less(v_splat(fabsf(area)), cross_with(offset, minus(to, from)));
    return m_without(lanes, m_and(between, beyond));
}

static inline SeenLanes seen_lanes(const Sightlines *lines, uint32_t first, Range row) {
    const Sheep *sheep = lines->sheep;
    const drove_arrays *a = &sheep->step->columns.kernel;
    Vectors offset = difference(load_vectors(a->x, a->y, first),
                                (Vectors){v_splat(sheep->at.x), v_splat(sheep->at.y)});
    Floats squared = dot(offset, offset);
    Floats ahead = dot(offset, (Vectors){v_splat(sheep->heading.x), v_splat(sheep->heading.y)});
    Mask seen = m_and(v_less(squared, v_splat(lines->sight * lines->sight)),
                      v_less(v_mul(v_sqrt(squared), v_splat(lines->view_cosine)), ahead));
    uint32_t all = m_bits(seen) & lanes_in_use(first, row.end) &
                   ~lanes_in_use(first, max_u32(row.begin, first));
    if (!all) return (SeenLanes){0, 0};
    for (uint32_t w = 0; w < lines->walls->count; w++)
        seen = not_behind(seen, offset, minus(lines->walls->walls[w]->from, sheep->at),
                          minus(lines->walls->walls[w]->to, sheep->at));
    SeenLanes lanes = {all, all & ~m_bits(seen)};
    /* Where the walls are too many to list. */
    bool has_more = lines->walls->unlisted.begin < lines->walls->unlisted.end;
    for (uint32_t left = has_more ? all : 0; left; left &= left - 1) {
        Vec other = position_of(&sheep->step->columns, first + lowest_set_bit(left));
        if (!drove_line_of_sight(barriers_of(sheep->step->sim), sheep->at, other))
            lanes.hidden |= 1u << lowest_set_bit(left);
    }
    return lanes;
}

static inline bool sees_any_hidden(const Sightlines *lines, const drove_span *rows, size_t count) {
    for (const drove_span *row = rows; row < rows + count; row++)
        for (uint32_t first = row->begin / LANES * LANES; first < row->end; first += LANES)
            if (seen_lanes(lines, first, (Range){row->begin, row->end}).hidden) return true;
    return false;
}

static Vec force_against_hidden(const Sheep *sheep, const WallsInView *walls,
                                uint32_t state_index) {
    enum { MAX_ROWS = 8 };
    const drove_sim *sim = sheep->step->sim;
    const SheepColumns *columns = &sheep->step->columns;
    const drove_state *state = &sim->breed.states[state_index];
    Sightlines lines = {sheep, walls, state->sight, sim->constants.view_cosine[state_index]};
    Bounds box = widened((Bounds){sheep->at, sheep->at}, state->sight);
    drove_span rows[MAX_ROWS];
    size_t count =
        drove_flock_spans(sim->flock, box.low.x, box.low.y, box.high.x, box.high.y, rows, MAX_ROWS);
    if (count > MAX_ROWS || !sees_any_hidden(&lines, rows, count)) return (Vec){0, 0};

    Vec pull[2] = {{0, 0}, {0, 0}}; /* of those in plain view, and of the hidden */
    float seen[2] = {0, 0};
    Vec velocity = velocity_of(columns, sheep->place);
    for (const drove_span *row = rows; row < rows + count; row++) {
        for (uint32_t first = row->begin / LANES * LANES; first < row->end; first += LANES) {
            SeenLanes lanes = seen_lanes(&lines, first, (Range){row->begin, row->end});
            for (; lanes.all; lanes.all &= lanes.all - 1) {
                uint32_t lane = lowest_set_bit(lanes.all);
                uint32_t is_hidden = lanes.hidden >> lane & 1;
                Vec own = along(
                    times(minus(position_of(columns, first + lane), sheep->at), state->cohesion),
                    minus(velocity_of(columns, first + lane), velocity), state->alignment);
                pull[is_hidden] = plus(pull[is_hidden], own);
                seen[is_hidden]++;
            }
        }
    }
    return along(times(pull[0], 1 / greatest(seen[0], 1)), plus(pull[0], pull[1]),
                 -1 / (seen[0] + seen[1]));
}

#endif
