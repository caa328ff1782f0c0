/* The parts of the simulation that are compiled once for each instruction set. */
#ifndef DROVE_SHEEP_KERNELS_H
#define DROVE_SHEEP_KERNELS_H

#include "nav/clearance.h"
#include "sheep/senses.h"

/* Whether each holds for any sheep in a range. */
typedef struct MovedSheep {
    bool left_its_place, is_beside_other;
} MovedSheep;

struct SimKernels {
    drove_task eat; /* over a SheepStep */
    void (*decide)(const SheepStep *step, Range range, WorkerCounters *counters);
    /* Cuts each ray's free length to the first of the listed walls that it meets. */
    void (*shorten_rays)(const Sheep *sheep, const WallsInView *view, float *free_length);
    /* Turns the kernel's new velocities into moves that a body can make. */
    uint32_t (*move)(const Bodies *bodies, Range range);
    MovedSheep (*check_moved)(const drove_sim *sim, const drove_arrays *arrays, Range range);
    FindSurfaces find_surfaces;
    ListMovesNearWalls list_moves_near_walls;
};

#endif
