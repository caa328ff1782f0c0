/* The parts of the simulation that are compiled once per instruction set, from sheep/lanes/. */
#ifndef DROVE_SIM_KERNELS_H
#define DROVE_SIM_KERNELS_H

#include "sheep/mind.h"
#include "simd/isa_list.h"

struct SimKernels {
    drove_task eat; /* over a Moment */
    void (*decide)(const Moment *moment, Range range, Tally *tally);
    /* Cuts each ray's free length to the first of the listed walls that it meets. */
    void (*shorten_rays)(const Mind *mind, const WallsInView *view, float *free_length);
    /* Turns the kernel's new velocities into moves that a sheep can make. */
    void (*move)(const Moment *moment, Range range, Tally *tally);
    /* `hints` are the triangles where they were last found, or any numbers. */
    void (*find_surfaces)(const Mesh *mesh, Footprints *feet, uint32_t *hints, uint32_t count);
};

#define DECLARE_KERNELS(name, ...) extern const SimKernels drove_sim_kernels_##name;
FOR_EACH_ISA(DECLARE_KERNELS)

/* For an instruction set that the kernel has found to run here. */
const SimKernels *drove_sim_kernels_for(drove_isa isa);

#endif
