/* What must be seen to after sheep have moved. One sheep in each lane. */
#ifndef DROVE_SHEEP_MOVED_H
#define DROVE_SHEEP_MOVED_H

#include "sheep/kernels.h"
#include "simd/vectors.h"

static MovedSheep check_moved(const drove_sim *sim, const drove_arrays *arrays, Range range) {
    uint32_t too_far = 0;
    uint32_t beside_other = 0;
    for (uint32_t first = range.begin; first < range.end; first += LANES) {
        Vectors gone = difference(load_vectors(arrays->x, arrays->y, first),
                                  load_vectors(sorted_at(sim).x, sorted_at(sim).y, first));
        too_far |= m_bits(v_less(v_splat(MAX_DRIFT * MAX_DRIFT), dot(gone, gone))) &
                   lanes_in_use(first, range.end);
        beside_other |=
            m_bits(i_equal(i_load(beside_other_at(sim) + first), i_splat(step_stamp(sim))));
    }
    return (MovedSheep){too_far != 0, beside_other != 0};
}

#endif
