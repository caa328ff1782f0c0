/* The simulation runs on the instruction set that its kernel chose. */
#include "isa/kernels.h"

const SimKernels *drove_sim_kernels_for(drove_isa isa) {
#define AS_ROW(name, constant, ...) [constant] = &drove_sim_kernels_##name,
    static const SimKernels *const kernels[] = {FOR_EACH_ISA(AS_ROW)};
    return kernels[isa];
}
