/* Chooses the bodies that the first pass of contacts looks at, and makes the second copy of the
 * positions. In most flocks few bodies are near another, and steering has shown which. */
#ifndef DROVE_CONTACT_START_H
#define DROVE_CONTACT_START_H

#include "forces/jobs.h"
#include "rules/contact.h"
#include "simd/vectors.h"
#include "storage/scratch.h"

static float start_contacts(const Storage *storage, float safe_distance, Range places) {
    const VectorColumns before = positions_in(&storage->front);
    const VectorColumns after = positions_in(&storage->back);
    const VectorColumns copy = spare_positions(storage);
    const float *radius = storage->front.radius;
    const float *near = closeness(storage);
    uint32_t *first_pass = awake_in(storage, 1).by_place;
    uint32_t *second_pass = awake_in(storage, 2).by_place;
    Floats least = v_splat(0); /* of minus each move's square */
    for (uint32_t first = places.begin; first < places.end; first += LANES) {
        Vectors at = load_from(after, first);
        Mask lanes = v_less(v_splat(0), v_load(radius + first));
        const Floats move = less_square(v_splat(0), difference(at, load_from(before, first)));
        least = v_min(least, v_keep_if(m_and(lanes, m_first(places.end - first)), move));
        if (safe_distance > 0)
            lanes = m_without(lanes, touches_nobody(v_load(near + first), load_from(before, first),
                                                    at, safe_distance));
        i_store(first_pass + first, i_count_if(lanes, i_splat(0)));
        i_store(second_pass + first, i_splat(0));
        store_to(copy, first, at);
    }
    return -lane_of(v_min_of_lanes(least), 0);
}

#endif
