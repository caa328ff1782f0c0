/* The parts of the simulation that are compiled once per instruction set, from sheep/lanes/. */
#ifndef DROVE_SIM_PATH_H
#define DROVE_SIM_PATH_H

#include "sheep/mind.h"

struct SimPath {
    drove_task eat; /* over a Moment */
    void (*decide)(const Moment *moment, Range range, Tally *tally);
    /* Cuts each ray's free length to the first of the listed walls that it meets. */
    void (*shorten_rays)(const Mind *mind, const WallsInView *view, float *free_length);
    /* Turns the kernel's new velocities into moves that a sheep can make. */
    void (*move)(const Moment *moment, Range range, Tally *tally);
    /* `hints` are the triangles where they were last found, or any numbers. */
    void (*find_surfaces)(const Mesh *mesh, Footprints *feet, uint32_t *hints, uint32_t count);
};

extern const SimPath drove_sim_path_scalar, drove_sim_path_avx2, drove_sim_path_avx512,
    drove_sim_path_neon;

#endif
