/* The table of vectorised functions for each instruction set. */
#ifndef DROVE_ISA_KERNELS_H
#define DROVE_ISA_KERNELS_H

#include "sheep/kernels.h"
#include "simd/isa_list.h"

#define DECLARE_KERNELS(name, ...) extern const SimKernels drove_sim_kernels_##name;
FOR_EACH_ISA(DECLARE_KERNELS)

/* For an instruction set that the kernel has found to run here. */
const SimKernels *drove_sim_kernels_for(drove_isa isa);

#endif
