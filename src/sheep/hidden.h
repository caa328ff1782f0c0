/* The kernel knows no fences, so it has a sheep follow those behind one too. This finds the force
 * that takes their part back out. One other sheep in each lane. */
#ifndef DROVE_SHEEP_HIDDEN_H
#define DROVE_SHEEP_HIDDEN_H

#include "sheep/raycast.h"

/* A fence, from the sheep. `from` is clockwise of `to`. */
typedef struct Screen {
    Vec from, to, span;
    float area;
} Screen;

typedef struct Screens {
    Screen of[MAX_WALLS_LISTED];
    uint32_t count;
    bool has_more; /* the walls are too many to list */
} Screens;

/* Sums are of whole numbers, so that they do not depend on the width of a vector. */
typedef struct SeenSums {
    Ints pull_x, pull_y;
    uint32_t count;
} SeenSums;

/* Nobody stands beyond the outline of the only field. */
static inline bool can_part_sheep(const drove_ground *ground, const Wall *wall) {
    return wall->kind != DROVE_FIELD || ground->enclosure_count > 1;
}

static inline void list_screens(Screens *screens, const Sheep *sheep, const WallsInView *walls) {
    screens->count = 0;
    screens->has_more = walls->unlisted.begin < walls->unlisted.end;
    for (uint32_t w = 0; w < walls->count; w++) {
        const Vec ends[] = {minus(walls->walls[w]->from, sheep->at),
                            minus(walls->walls[w]->to, sheep->at)};
        float area = cross(ends[0], ends[1]);
        Vec from = ends[area < 0];
        Vec to = ends[area >= 0];
        screens->of[screens->count] = (Screen){from, to, minus(to, from), fabsf(area)};
        screens->count += can_part_sheep(sheep->step->sim->ground, walls->walls[w]);
    }
}

static inline Mask in_plain_view(Mask lanes, Vectors offset, const Screens *screens) {
    for (const Screen *screen = screens->of; screen < screens->of + screens->count; screen++) {
        Mask between = m_without(v_less(cross_with(offset, screen->from), v_splat(0)),
                                 v_less(cross_with(offset, screen->to), v_splat(0)));
        Mask beyond = v_less(v_splat(screen->area), cross_with(offset, screen->span));
        lanes = m_without(lanes, m_and(between, beyond));
    }
    return lanes;
}

NEVER_INLINE uint32_t in_line_of_sight(const Sheep *sheep, uint32_t first, uint32_t lanes) {
    for (uint32_t left = lanes; left; left &= left - 1) {
        Vec other = position_of(&sheep->step->columns, first + lowest_set_bit(left));
        if (!drove_line_of_sight(barriers_of(sheep->step->sim), sheep->at, other))
            lanes ^= 1u << lowest_set_bit(left);
    }
    return lanes;
}

static inline void add_seen_sheep(SeenSums *sums, Mask lanes, Vectors pull) {
    sums->pull_x = i_add(sums->pull_x, i_from_floats(v_keep_if(lanes, pull.x)));
    sums->pull_y = i_add(sums->pull_y, i_from_floats(v_keep_if(lanes, pull.y)));
    sums->count += count_set_bits(m_bits(lanes));
}

static inline Vec mean_pull(const SeenSums *sums) {
    uint32_t lanes[2][LANES];
    uint32_t total[2] = {0, 0};
    i_store(lanes[0], sums->pull_x);
    i_store(lanes[1], sums->pull_y);
    for (int axis = 0; axis < 2; axis++)
        for (int lane = 0; lane < LANES; lane++) total[axis] += lanes[axis][lane];
    Vec sum = {(float)(int32_t)total[0], (float)(int32_t)total[1]};
    return times(sum, 1 / (float)max_u32(sums->count, 1));
}

static inline Vectors splat_vec(Vec a) { return (Vectors){v_splat(a.x), v_splat(a.y)}; }

static Vec force_against_hidden(const Sheep *sheep, const WallsInView *walls,
                                uint32_t state_index) {
    enum { MAX_ROWS = 8, PARTS = 4096 }; /* the latter in the greatest pull of one sheep */
    const drove_sim *sim = sheep->step->sim;
    const drove_arrays *a = &sheep->step->columns.kernel;
    const drove_state *state = &sim->breed.states[state_index];
    Screens screens;
    list_screens(&screens, sheep, walls);
    float part = (fabsf(state->cohesion) * state->sight +
                  fabsf(state->alignment) * 2 * sim->constants.top_speed) /
                 PARTS;
    if ((!screens.count && !screens.has_more) || part < 1e-12f) return (Vec){0, 0};
    Bounds box = widened((Bounds){sheep->at, sheep->at}, state->sight);
    drove_span rows[MAX_ROWS];
    size_t count = drove_flock_spans(sim->sheep.flock, box.low.x, box.low.y, box.high.x, box.high.y,
                                     rows, MAX_ROWS);

    Vectors velocity = splat_vec(velocity_of(&sheep->step->columns, sheep->place));
    Floats view_cosine = v_splat(sim->constants.view_cosine[state_index]);
    SeenSums all = {i_splat(0), i_splat(0), 0};
    SeenSums plain = all;
    for (const drove_span *row = rows; count <= MAX_ROWS && row < rows + count; row++) {
        for (uint32_t first = row->begin / LANES * LANES; first < row->end; first += LANES) {
            Mask in_row =
                m_without(m_first(row->end - first), m_first(max_u32(row->begin, first) - first));
            Vectors offset = difference(load_vectors(a->x, a->y, first), splat_vec(sheep->at));
            Floats gap = v_sqrt(dot(offset, offset));
            Mask seen =
                m_and(m_and(in_row, v_less(gap, v_splat(state->sight))),
                      v_less(v_mul(gap, view_cosine), dot(offset, splat_vec(sheep->heading))));
            Vectors pull = add_scaled(scaled(offset, v_splat(state->cohesion / part)),
                                      difference(load_vectors(a->vx, a->vy, first), velocity),
                                      v_splat(state->alignment / part));
            pull = clamped_vectors(pull, splat_vec((Vec){-PARTS, -PARTS}),
                                   splat_vec((Vec){PARTS, PARTS}));
            add_seen_sheep(&all, seen, pull);
            if (screens.has_more) seen = m_from_bits(in_line_of_sight(sheep, first, m_bits(seen)));
            add_seen_sheep(&plain, in_plain_view(seen, offset, &screens), pull);
        }
    }
    return times(minus(mean_pull(&plain), mean_pull(&all)), part);
}

#endif
