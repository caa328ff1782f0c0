/* Separation for the thinned agents in one leaf of the quadtree. */
#ifndef DROVE_LANES_LEAF_H
#define DROVE_LANES_LEAF_H

#include "grid/thinning.h"
#include "lanes/pairs.h"

/* Everyone from `inner` out to `outer`, in squared metres. */
typedef struct Ring {
    Floats inner, outer;
} Ring;

typedef struct Parting {
    Vectors position;
    Floats edge_push;
    Pushed pushed;
    Ints met;
} Parting;

/* Returns the thinning that it took to fit the quota. */
ALWAYS_INLINE uint32_t part_in_ring(Parting *parting, const Leaf *leaf, const Square *square,
                                    Ring ring) {
    uint32_t thinning = thinning_for(square->around, SQUARES_AROUND, leaf->quota);
    for (uint32_t s = 0; s < SQUARES_AROUND; s++) {
        Range runs = sampled_runs(square->around[s], thinning);
        for (uint32_t run = runs.begin; run < runs.end; run++) {
            uint32_t j = thinning ? sampled_place(run, thinning) : run;
            Vectors offset = offset_from(leaf->x[j], leaf->y[j], parting->position);
            Floats squared = dot(offset, offset);
            Mask inside = v_less(squared, ring.outer);
            if (square == leaf->square)
                parting->pushed.stacked = count_if_stacked(squared, parting->pushed.stacked);
            else
                inside = m_without(inside, v_less(squared, ring.inner));
            Floats push = v_keep_if(inside, push_at(offset, parting->edge_push));
            parting->pushed.sum = add_scaled(parting->pushed.sum, offset, push);
            parting->met = i_count_if(inside, parting->met);
        }
    }
    return thinning;
}

static inline Floats radius_squared(const Square *square) {
    return v_splat(square->radius * square->radius);
}

/* Beside a dense clump, the squares shrink until the clump is outside them. An agent that is left
 * nearly alone in its own therefore looks outwards again, ring by ring, at samples. */
static inline void look_outwards(Parting *parting, const Leaf *leaf, uint32_t lanes) {
    const float enough = 5; /* itself and four others */
    for (const Square *square = leaf->square; square->wider; square = square->wider) {
        Mask lonely = v_less(v_from_ints(parting->met), v_splat(enough));
        if (!(m_bits(lonely) & lanes)) return;
        Ring ring = {radius_squared(square), v_keep_if(lonely, radius_squared(square->wider))};
        part_in_ring(parting, leaf, square->wider, ring);
    }
}

static inline void part_block(const drove_flock *flock, const Crowding *crowding, const Leaf *leaf,
                              uint32_t first, uint32_t lanes, const uint32_t *profile) {
    Floats rule[RULE_COUNT];
    load_rules(rule, RULE_EDGE_PUSH, RULE_EDGE_PUSH, &flock->table, profile);
    Parting parting = {load_vectors(leaf->x, leaf->y, first),
                       rule[RULE_EDGE_PUSH],
                       {zero_vectors(), i_splat(0)},
                       i_splat(0)};
    uint32_t thinning = part_in_ring(&parting, leaf, leaf->square,
                                     (Ring){v_splat(0), radius_squared(leaf->square)});
    look_outwards(&parting, leaf, lanes);

    float x[LANES], y[LANES];
    uint32_t stacked[LANES];
    store_vectors(x, y, 0, parting.pushed.sum);
    i_store(stacked, parting.pushed.stacked);
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_bit(lanes), self = first + lane, place = leaf->place[self];
        bool met_self = sampled_place(self >> thinning, thinning) == self;
        crowding->push_x[place] = x[lane];
        crowding->push_y[place] = y[lane];
        crowding->stacked[place] = stacked[lane] + !met_self;
    }
}

static void part_in_leaf(const drove_flock *flock, const Crowding *crowding, const Leaf *leaf) {
    const uint32_t *profiles = flock->storage.front.profile;
    for (uint32_t first = leaf->agents.begin; first < leaf->agents.end; first += LANES) {
        const uint32_t *place = leaf->place + first;
        uint32_t profile[LANES] = {0}, thinned = 0;
        for (uint32_t lane = 0; lane < min_u32(leaf->agents.end - first, LANES); lane++) {
            thinned |= (uint32_t)(crowding->thinning[place[lane]] != 0) << lane;
            if (profiles) profile[lane] = profiles[place[lane]];
        }
        if (thinned) part_block(flock, crowding, leaf, first, thinned, profiles ? profile : NULL);
    }
}

#endif
