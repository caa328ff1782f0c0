/* Separation for the sampled agents in one leaf of the quadtree. */
#ifndef DROVE_LEAF_SEPARATION_H
#define DROVE_LEAF_SEPARATION_H

#include "budget/quadtree.h"
#include "grid/block.h"
#include "grid/sampling.h"
#include "rules/separation.h"
#include "storage/scratch.h"

enum { LISTED_AT_ONCE = 256 };

/* Everyone from `inner` out to `outer`, as softened squares. */
typedef struct Ring {
    Floats inner, outer;
} Ring;

typedef struct LeafBlock {
    Vectors position;
    Floats edge_push;
    Vectors separation;
    Ints neighbours; /* those that have pushed, itself among them */
} LeafBlock;

/* The agents in the squares around a node, or a sample that fits the quota. */
typedef struct Candidates {
    const Range *squares;
    Range numbers[NODES_AROUND]; /* of each square's agents; only if they are sampled */
    uint32_t sample_shift;
    uint32_t square, run; /* where the next list starts */
    uint32_t count, list[LISTED_AT_ONCE + MAX_LANES];
} Candidates;

/* They go by the square's first id, which depends on nobody outside the square. */
static inline Range square_numbers(const QuadLeaf *leaf, Range square) {
    if (square.begin == square.end) return square;
    return numbers_for(length_of(square), ids_in(&leaf->storage->front)[leaf->place[square.begin]]);
}

static inline void start_candidates(Candidates *candidates, const QuadLeaf *leaf,
                                    const QuadNode *node) {
    candidates->squares = node->around;
    candidates->sample_shift = 0;
    candidates->square = 0;
    candidates->run = 0;
    if (total_length(node->around, NODES_AROUND) <= leaf->quota) return;
    for (uint32_t s = 0; s < NODES_AROUND; s++)
        candidates->numbers[s] = square_numbers(leaf, node->around[s]);
    candidates->sample_shift = sample_shift_for(candidates->numbers, NODES_AROUND, leaf->quota);
}

/* One list for all the squares, since a loop for each would be too short to predict. False when
 * there are no more. */
static inline bool list_candidates(Candidates *candidates) {
    uint32_t shift = candidates->sample_shift;
    uint32_t count = 0;
    uint32_t done = candidates->run;
    for (; candidates->square < NODES_AROUND; candidates->square++, done = 0) {
        Range square = candidates->squares[candidates->square];
        const Range *numbers = &candidates->numbers[candidates->square];
        Range runs = shift ? sampled_runs(*numbers, shift) : square;
        uint32_t taken = min_u32(length_of(runs) - done, LISTED_AT_ONCE - count);
        uint32_t *to = candidates->list + count;
        for (uint32_t n = 0; n < max_u32(taken, MAX_LANES); n += LANES)
            i_store(to + n, i_add(lane_numbers(), i_splat(runs.begin + done + n)));
        for (uint32_t n = 0; shift && n < taken; n++)
            to[n] = sampled_number(to[n], shift) - numbers->begin + square.begin;
        count += taken;
        done += taken;
        if (done < length_of(runs)) break;
    }
    candidates->run = done;
    candidates->count = count;
    return count > 0;
}

static inline Floats nearest_part(Floats offset, float period) {
    Floats half = v_splat(period / 2);
    offset = v_sub(offset, v_keep_if(v_less(half, offset), v_splat(period)));
    return v_add(offset, v_keep_if(v_less(offset, negated(half)), v_splat(period)));
}

/* The offset from a candidate's nearest image. A period of 0 changes nothing. */
static inline Vectors nearest_image(Vectors offset, const float period[AXES]) {
    return (Vectors){nearest_part(offset.x, period[AXIS_X]), nearest_part(offset.y, period[AXIS_Y]),
                     IF_3D(nearest_part(offset.z, period[AXIS_Z]))};
}

/* Returns the sample shift that it took to fit the quota. */
ALWAYS_INLINE uint32_t add_ring(LeafBlock *block, const QuadLeaf *leaf, const QuadNode *node,
                                Ring ring, bool has_hole) {
    Candidates candidates;
    start_candidates(&candidates, leaf, node);
    const bool wraps = leaf->grid->wraps;
    while (list_candidates(&candidates)) {
        for (uint32_t n = 0; n < candidates.count; n++) {
            size_t j = candidates.list[n];
            Vectors offset = difference(block->position, splat_from(leaf->positions, j));
            if (wraps) offset = nearest_image(offset, leaf->grid->period);
            Floats softened = softened_square(offset);
            Mask inside = v_less(softened, ring.outer);
            if (has_hole) inside = m_without(inside, v_less(softened, ring.inner));
            Floats push = v_keep_if(inside, push_at(softened, block->edge_push));
            block->separation = add_scaled(block->separation, offset, push);
            block->neighbours = i_count_if(inside, block->neighbours);
        }
    }
    return candidates.sample_shift;
}

/* Agents on one point share a square. Each counts itself, whether it is in the sample or not. */
static inline Ints count_coincident_in_leaf(const QuadLeaf *leaf, Vectors position, uint32_t first,
                                            uint32_t shift) {
    Range square = leaf->node->around[NODES_AROUND / 2];
    Range numbers = shift ? square_numbers(leaf, square) : square;
    Range runs = shift ? sampled_runs(numbers, shift) : square;
    Ints count = i_splat(shift ? 1 : 0);
    for (uint32_t run = runs.begin; run < runs.end; run++) {
        uint32_t j = shift ? sampled_number(run, shift) - numbers.begin + square.begin : run;
        Vectors offset = difference(position, splat_from(leaf->positions, j));
        Ints more = count_if_coincident(dot(offset, offset), count);
        count = shift ? i_select(i_equal(lane_numbers(), i_splat(j - first)), count, more) : more;
    }
    return count;
}

static inline Floats radius_squared(const QuadNode *node) {
    return v_splat(node->radius * node->radius + SOFTENING);
}

/* Beside a dense clump, the squares shrink until the clump is outside them. An agent that is left
 * nearly alone in its own therefore looks outwards again, ring by ring, at samples. */
static inline void add_outer_rings(LeafBlock *block, const QuadLeaf *leaf, uint32_t lanes) {
    const float enough = 5; /* itself and four others */
    for (const QuadNode *node = leaf->node; node->parent; node = node->parent) {
        Mask too_few = v_less(v_from_ints(block->neighbours), v_splat(enough));
        if (!(m_bits(too_few) & lanes)) return;
        Ring ring = {radius_squared(node), v_keep_if(too_few, radius_squared(node->parent))};
        add_ring(block, leaf, node->parent, ring, true);
    }
}

static inline void separate_block(const QuadLeaf *leaf, uint32_t first, uint32_t lanes,
                                  const uint32_t *profile) {
    Floats param[PARAM_COUNT];
    load_params(param, PARAM_EDGE_PUSH, PARAM_EDGE_PUSH, leaf->profiles, profile);
    LeafBlock block = {load_from(leaf->positions, first), param[PARAM_EDGE_PUSH], zero_vectors(),
                       i_splat(0)};
    uint32_t sample_shift =
        add_ring(&block, leaf, leaf->node, (Ring){v_splat(0), radius_squared(leaf->node)}, false);
    add_outer_rings(&block, leaf, lanes);

    float push[AXES][LANES];
    uint32_t coincident[LANES];
    store_to((VectorColumns){push[AXIS_X], push[AXIS_Y], push[AXIS_Z]}, 0, block.separation);
    i_store(coincident, count_coincident_in_leaf(leaf, block.position, first, sample_shift));
    CrowdSeparation result = crowd_separation(leaf->storage);
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_bit(lanes);
        uint32_t place = leaf->place[first + lane];
        result.push.x[place] = push[AXIS_X][lane];
        result.push.y[place] = push[AXIS_Y][lane];
        IF_3D(result.push.z[place] = push[AXIS_Z][lane]);
        result.coincident[place] = coincident[lane];
    }
}

static void separate_leaf(const QuadLeaf *leaf) {
    const uint32_t *profiles = leaf->storage->front.profile;
    const uint32_t *shifts = sample_shifts(leaf->storage);
    for (uint32_t first = leaf->agents.begin; first < leaf->agents.end; first += LANES) {
        const uint32_t *place = leaf->place + first;
        uint32_t count = min_u32(leaf->agents.end - first, LANES);
        uint32_t profile[LANES] = {0};
        uint32_t sampled = lanes_in_use(0, count);
        for (uint32_t lane = 0; !leaf->all_are_sampled && lane < count; lane++)
            sampled ^= (uint32_t)(shifts[place[lane]] == 0) << lane;
        for (uint32_t lane = 0; profiles && lane < count; lane++)
            profile[lane] = profiles[place[lane]];
        if (sampled) separate_block(leaf, first, sampled, profiles ? profile : NULL);
    }
}

#endif
