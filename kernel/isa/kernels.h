/* The functions that are compiled once for each instruction set and number of dimensions, other
 * than the pair rules. */
#ifndef DROVE_ISA_KERNELS_H
#define DROVE_ISA_KERNELS_H

#include "budget/quadtree.h"
#include "forces/jobs.h"
#include "grid/bin.h"
#include "simd/isa_list.h"

typedef struct IsaKernels {
    uint32_t lanes; /* 0 if the instruction set is for another processor */
    BinKernels bin;
    FindCrowd *find_crowd;
    SeparateCrowd *separate_crowd;
    SeparateLeaf separate_leaf;
    void (*listen)(const WalkJob *job, Range places);
    /* Turns the accelerations into the next state, in the back. */
    void (*integrate)(const IntegrateJob *job, Range places);
    /* `safe_distance` is in m: a body with nobody that near before the step, plus its own move,
     * touches nobody after it. It is 0 if steering has left no `closeness` to tell by. Returns the
     * square of the longest move. */
    float (*start_contacts)(const Storage *storage, float safe_distance, Range places);
} IsaKernels;

#define DECLARE_KERNELS(name, ...)                                                                 \
    extern const IsaKernels drove_kernels_2d_##name, drove_kernels_3d_##name;
FOR_EACH_ISA(DECLARE_KERNELS)

/* NULL if `*isa` cannot run here. DROVE_ISA_BEST is replaced with the set that was chosen. */
const IsaKernels *drove_kernels_for(drove_isa *isa, uint32_t dimensions);

#endif
