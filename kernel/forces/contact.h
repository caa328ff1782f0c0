/* The contact rule: one Jacobi pass that pushes overlapping bodies apart. docs/crowds.md has the
 * formulas, and grid/walk.h says how these functions are called. */
#ifndef DROVE_CONTACT_H
#define DROVE_CONTACT_H

#include "forces/jobs.h"
#include "grid/block.h"
#include "rules/contact.h"
#include "storage/scratch.h"

typedef struct Observer {
    Vectors position;
    Floats radius;
    Mask chosen;
} Observer;

typedef struct Sums {
    Vectors push;
    Floats pushing;   /* how many others */
    Floats inherited; /* when taking moves back: those of them that were as deep before the step */
} Sums;

/* A pass looks only at those that were pushed in the last one, or overlapped by one that was. */
#define RULE_CHOOSES_LANES

static inline uint32_t lanes_for(const Block *block) {
    const ContactPass *pass = block->job->context;
    Mask chosen = i_equal(i_load(pass->awake.by_place + block->first), i_splat(pass->number));
    return m_any(chosen) ? m_bits(chosen) & stepped_lanes(block) : 0;
}

#define RULE_SPARES_COLUMNS
static inline uint32_t spare_columns_of(const WalkJob *job) {
    return ((const ContactPass *)job->context)->spare_columns;
}

ALWAYS_INLINE Observer observer_of(const Block *block) {
    return (Observer){positions_of(block), v_load(block->agents->radius + block->first),
                      m_from_bits(lanes_for(block))};
}

/* Many threads may do this for one body, but all write the same. */
static inline void wake_for_next_pass(const ContactPass *pass, size_t place) {
    store_relaxed(pass->next_awake.by_place + place, pass->number + 1);
    store_relaxed(pass->next_awake.by_run + place / AWAKE_RUN, pass->number + 1);
    pass->tally->woken++;
}

static inline Floats squared_distance_before(const Block *block, size_t j) {
    const VectorColumns binned_at = ((const ContactPass *)block->job->context)->binned_at;
    Vectors offset = difference(as_observer(load_from(binned_at, block->first), block->image),
                                as_candidate(splat_from(binned_at, j), block->image));
    return dot(offset, offset);
}

/* The part of the overlap that each agent of the block makes good. */
static inline Floats share_against(const Block *block, size_t j) {
    const Columns *agents = block->agents;
    const ProfileTable *table = block->job->profiles;
    uint32_t profile = agents->profile ? min_u32(agents->profile[j], table->count - 1) : 0;
    if (table->params[profile].value[PARAM_DRIVEN] > 0) return v_splat(1);
    if (!agents->mass) return v_splat(0.5f);
    return share_by_mass(v_load(agents->mass + block->first), v_splat(agents->mass[j]));
}

NEVER_INLINE Vectors offsets_from_ids(const Columns *agents, uint32_t first, size_t j,
                                      uint32_t lanes) {
    Point3 its = random_direction_in(DIMENSIONS, ids_in(agents)[j]);
    Vectors other = splat_parts((float[AXES]){(float)its.x, (float)its.y, (float)its.z});
    return stacked_offset(directions_from_ids(agents, first, lanes), other);
}

/* `extra` is as for range_of_pair. A candidate of the other kind than `is_giant` says is left out.
 */
ALWAYS_INLINE void add_body(Sums *sums, const Observer *observer, const Block *block, size_t j,
                            float extra, bool is_giant) {
    const ContactPass *pass = block->job->context;
    float its_radius = block->agents->radius[j];
    Vectors offset = offset_from(block, j, observer->position);
    Floats squared = dot(offset, offset);
    Floats apart = v_add(observer->radius, v_splat(its_radius));
    Floats allowed = v_mul(apart, v_splat(pass->allowed_share));
    Mask overlap = m_and(observer->chosen, v_less(squared, v_mul(allowed, allowed)));
    overlap = m_without(overlap, is_itself(block, j));
    if (!m_any(overlap) || its_radius == 0 || (its_radius > pass->usual_radius) != is_giant) return;
    /* Any pair that was farther apart is a candidate on some instruction sets and not on others. */
    Floats before = squared_distance_before(block, j);
    const float range = range_of_pair(block->job->grid->reach, extra, is_giant ? its_radius : 0);
    overlap = m_and(overlap, v_less(before, v_splat(range * range)));
    if (!m_any(overlap)) return;
    sums->pushing = v_count_if(overlap, sums->pushing);
    if (pass->takes_moves_back) {
        Mask inherited = m_and(overlap, v_less(before, v_mul(allowed, allowed)));
        sums->inherited = v_count_if(inherited, sums->inherited);
        if (m_any(m_and(m_without(overlap, inherited),
                        has_moved(splat_from(pass->binned_at, j),
                                  splat_from(positions_in(block->agents), j)))))
            wake_for_next_pass(pass, j);
        return;
    }

    Mask stacked = m_and(overlap, v_less(squared, v_splat(COINCIDENT)));
    if (UNLIKELY(m_any(stacked))) {
        offset = select_vectors(
            stacked, offsets_from_ids(block->agents, block->first, j, m_bits(stacked)), offset);
        squared = dot(offset, offset);
    }
    sums->push = add_vectors_if(overlap, sums->push,
                                contact_push(offset, squared, apart, share_against(block, j)));
    wake_for_next_pass(pass, j);
}

ALWAYS_INLINE void add_candidate(Sums *sums, const Observer *observer, const Block *block, size_t j,
                                 int variant) {
    (void)variant;
    add_body(sums, observer, block, j, 0, false);
}

static inline Mask giants_among(const Observer *observer, const ContactPass *pass) {
    return v_less(v_splat(pass->usual_radius), observer->radius);
}

/* The walk has not reached far enough for one, so it begins afresh. */
static inline Sums sums_of_giant(Observer giant, const Block *block, uint32_t lane) {
    const ContactPass *pass = block->job->context;
    const float radius = block->agents->radius[block->first + lane];
    Sums sums = {zero_vectors(), v_splat(0), v_splat(0)};
    giant.chosen = m_from_bits(1u << lane);
    const VectorColumns positions = positions_in(block->agents);
    const Point3 at = point_in(positions, block->first + lane);
    const Vectors centre = splat_parts((const float[]){(float)at.x, (float)at.y, (float)at.z});
    const float touching = 1.001f * (radius + pass->usual_radius);
    RoundGiant round;
    drove_begin_round_giant(&round, block->job->storage, block->job->grid, pass->giants,
                            pass->giant_runs, block->first + lane,
                            point_in(pass->binned_at, block->first + lane));
    for (Range span; next_round_giant(&round, &span);)
        for (uint32_t first = span.begin / LANES * LANES; first < span.end; first += LANES) {
            const Vectors offset = difference(load_from(positions, first), centre);
            uint32_t near = m_bits(v_less(dot(offset, offset), v_splat(touching * touching)));
            for (near &= lanes_in_use(first, span.end); near; near &= near - 1)
                if (first + lowest_set_bit(near) >= span.begin)
                    add_body(&sums, &giant, block, first + lowest_set_bit(near), radius, false);
        }
    for (uint32_t n = 0; n < pass->giants->count; n++)
        add_body(&sums, &giant, block, pass->giants->places[n], radius, true);
    return sums;
}

/* Itself included. */
ALWAYS_INLINE bool may_touch_a_giant(const Observer *observer, const Block *block) {
    const Giants *near = ((const ContactPass *)block->job->context)->near_giants;
    for (const uint32_t *place = near->places; place < near->places + near->count; place++) {
        const Vectors offset = offset_from(block, *place, observer->position);
        const Floats apart = v_add(observer->radius, v_splat(block->agents->radius[*place]));
        if (m_any(m_and(observer->chosen, v_less(dot(offset, offset), v_mul(apart, apart)))))
            return true;
    }
    return false;
}

NEVER_INLINE Sums with_giants(Sums sums, Block block) {
    const ContactPass *pass = block.job->context;
    Observer observer = observer_of(&block);
    const Mask giants = m_and(observer.chosen, giants_among(&observer, pass));
    observer.chosen = m_without(observer.chosen, giants);
    for (uint32_t n = 0; n < pass->near_giants->count; n++)
        add_body(&sums, &observer, &block, pass->near_giants->places[n], 0, true);
    for (uint32_t lanes = m_bits(giants); lanes; lanes &= lanes - 1) {
        const Sums own = sums_of_giant(observer, &block, lowest_set_bit(lanes));
        const Mask lane = m_from_bits(1u << lowest_set_bit(lanes));
        sums = (Sums){select_vectors(lane, own.push, sums.push),
                      v_select(lane, own.pushing, sums.pushing),
                      v_select(lane, own.inherited, sums.inherited)};
    }
    return sums;
}

static inline void slow_down(const Block *block, Vectors push, Mask pushed, float per_dt) {
    const ProfileTable *profiles = block->job->profiles;
    const VectorColumns velocities = velocities_in(&block->job->storage->back);
    Floats param[PARAM_COUNT];
    param[PARAM_MIN_SPEED] = v_splat(0);
    if (profiles->has_min_speed)
        load_params(param, PARAM_MIN_SPEED, PARAM_MIN_SPEED, profiles,
                    profiles_from(block->agents, block->first));
    store_to(velocities, block->first,
             after_push(load_from(velocities, block->first), push, pushed, per_dt,
                        param[PARAM_MIN_SPEED], profiles->has_min_speed));
}

static inline Vectors pushed_positions(const Sums *sums, const Observer *observer,
                                       const Block *block, Mask pushed) {
    const ContactPass *pass = block->job->context;
    Vectors push = damped_push(sums->push, sums->pushing);
    if (pass->per_dt > 0)
        slow_down(block, push, m_and(pushed, v_less(v_splat(0), dot(push, push))), pass->per_dt);
    Vectors to = add_scaled(observer->position, push, v_splat(1));
    if (pass->bounds)
        to = clamped_vectors(to, splat_parts(pass->bounds->min), splat_parts(pass->bounds->max));
    return select_vectors(pushed, to, observer->position);
}

static inline Vectors earlier_positions(const Observer *observer, const Block *block, Mask pushed) {
    const ContactPass *pass = block->job->context;
    Vectors before = load_from(pass->binned_at, block->first);
    Vectors push = difference(before, observer->position);
    slow_down(block, push, m_and(pushed, v_less(v_splat(0), dot(push, push))), pass->per_dt);
    return select_vectors(pushed, before, observer->position);
}

NEVER_INLINE void confine_lanes(const ContactPass *pass, uint32_t first, uint32_t lanes) {
    const Confinement *walls = pass->confinement;
    for (; lanes; lanes &= lanes - 1) {
        uint32_t place = first + lowest_set_bit(lanes);
        walls->hook(walls->context, &walls->arrays, place, place + 1, pass->worker);
    }
}

/* Only those along x matter, since they say how many columns the next pass must search. */
static inline void note_moves(const ContactPass *pass, uint32_t first, Mask pushed) {
    const Floats move = v_sub(v_load(pass->to.x + first), v_load(pass->binned_at.x + first));
    const Floats minus_squares = v_keep_if(pushed, v_mul(move, v_sub(v_splat(0), move)));
    const float longest = -lane_of(v_min_of_lanes(minus_squares), 0);
    if (longest > pass->tally->longest_move_squared) pass->tally->longest_move_squared = longest;
}

ALWAYS_INLINE void store_result(const Sums *sums, const Observer *observer, const Block *block) {
    const ContactPass *pass = block->job->context;
    /* None of them moved in the last pass, so both copies of their positions already agree. */
    if (!m_any(observer->chosen)) return;
    Sums all;
    if (UNLIKELY(may_touch_a_giant(observer, block))) {
        all = with_giants(*sums, *block);
        sums = &all;
    }
    Mask movable = observer->chosen;
    if (block->job->profiles->has_driven) {
        Floats param[PARAM_COUNT];
        load_params(param, PARAM_DRIVEN, PARAM_DRIVEN, block->job->profiles,
                    profiles_from(block->agents, block->first));
        movable = m_without(movable, is_driven(param));
    }
    Mask pushed = m_and(movable, v_less(v_splat(0), sums->pushing));
    /* One that started in a heap is left to work its way out. */
    if (pass->takes_moves_back)
        pushed = m_and(m_without(pushed, v_less(v_splat(0), sums->inherited)),
                       has_moved(load_from(pass->binned_at, block->first), observer->position));
    for (uint32_t lanes = m_bits(pushed); lanes; lanes &= lanes - 1)
        wake_for_next_pass(pass, block->first + lowest_set_bit(lanes));
    Vectors to = observer->position;
    if (m_any(pushed))
        to = pass->takes_moves_back ? earlier_positions(observer, block, pushed)
                                    : pushed_positions(sums, observer, block, pushed);
    store_to(pass->to, block->first, to);
    if (!m_any(pushed)) return;
    if (pass->confinement) confine_lanes(pass, block->first, m_bits(pushed));
    note_moves(pass, block->first, pushed);
}

#endif
