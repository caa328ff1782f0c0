/* What goes into each instruction set's IsaKernels. A header from simd/ comes before this one. */
#ifndef DROVE_ISA_COMPILED_H
#define DROVE_ISA_COMPILED_H

#include "budget/leaf_separation.h"
#include "forces/contact_start.h"
#include "forces/integrate.h"
#include "forces/listen.h"
#include "grid/merge.h"
#include "grid/movers.h"

#define COMPILED_KERNELS                                                                           \
    {                                                                                              \
        LANES, {find_movers, merge_part}, IN_DIMENSIONS(drove_find_crowd),                         \
            IN_DIMENSIONS(drove_separate_crowd), separate_leaf, listen_range, integrate_range,     \
            start_contacts                                                                         \
    }

#endif
