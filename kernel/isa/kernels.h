/* The functions that are compiled once for each instruction set, other than the pair rules. */
#ifndef DROVE_ISA_KERNELS_H
#define DROVE_ISA_KERNELS_H

#include "budget/quadtree.h"
#include "forces/jobs.h"
#include "grid/bin.h"
#include "simd/isa_list.h"

typedef struct IsaKernels {
    uint32_t lanes; /* 0 if the instruction set is for another processor */
    BinKernels bin;
    SeparateLeaf separate_leaf;
    void (*listen)(const ListenJob *job, Range places);
    /* Turns the accelerations into the next state, in the back. */
    void (*integrate)(const IntegrateJob *job, Range places);
} IsaKernels;

#define DECLARE_KERNELS(name, ...) extern const IsaKernels drove_kernels_##name;
FOR_EACH_ISA(DECLARE_KERNELS)

/* NULL if `*isa` cannot run here. DROVE_ISA_BEST is replaced with the set that was chosen. */
const IsaKernels *drove_kernels_for(drove_isa *isa);

#endif
