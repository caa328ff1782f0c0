/* Separation for the thinned agents in one square of the quadtree. */
#ifndef DROVE_LANES_LEAF_H
#define DROVE_LANES_LEAF_H

#include "grid/thinning.h"
#include "lanes/pairs.h"

static inline Pushed pushed_in_leaf(const Leaf *leaf, uint32_t first, const Floats *rule) {
    Vectors position = load_vectors(leaf->x, leaf->y, first);
    Floats reach = v_splat(leaf->radius * leaf->radius);
    Pushed pushed = {zero_vectors(), i_splat(0)};
    for (uint32_t s = 0; s < LEAF_SPANS; s++) {
        Range runs = sampled_runs(leaf->around[s], leaf->thinning);
        for (uint32_t run = runs.begin; run < runs.end; run++) {
            uint32_t j = leaf->thinning ? sampled_place(run, leaf->thinning) : run;
            Vectors offset = offset_to(position, leaf->x[j], leaf->y[j]);
            Floats squared = dot(offset, offset);
            Floats push = v_keep_if(v_less(squared, reach), push_at(squared, rule[RULE_EDGE_PUSH]));
            pushed.sum = add_scaled(pushed.sum, offset, push);
            pushed.stacked = count_if_stacked(squared, pushed.stacked);
        }
    }
    return pushed;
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
        if (!thinned) continue;

        Floats rule[RULE_COUNT];
        load_rules(rule, RULE_EDGE_PUSH, RULE_EDGE_PUSH, &flock->table, profiles ? profile : NULL);
        Pushed pushed = pushed_in_leaf(leaf, first, rule);
        float x[LANES], y[LANES];
        uint32_t stacked[LANES];
        store_vectors(x, y, 0, pushed.sum);
        i_store(stacked, pushed.stacked);
        for (; thinned; thinned &= thinned - 1) {
            uint32_t lane = lowest_set_bit(thinned), self = first + lane;
            bool met_self = sampled_place(self >> leaf->thinning, leaf->thinning) == self;
            crowding->push_x[place[lane]] = x[lane];
            crowding->push_y[place[lane]] = y[lane];
            crowding->stacked[place[lane]] = stacked[lane] + !met_self;
        }
    }
}

#endif
