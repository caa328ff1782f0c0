/* The vectorised parts of the simulation, written once. Include a vector layer first. */
#ifndef DROVE_ISA_COMPILED_H
#define DROVE_ISA_COMPILED_H

#include "body/move.h"
#include "ground/surfaces.h"
#include "isa/kernels.h"
#include "nav/near_walls.h"
#include "sheep/decide.h"
#include "sheep/eating.h"
#include "sheep/moved.h"
#include "sheep/raycast.h"

#define COMPILED_KERNELS                                                                           \
    {                                                                                              \
        eat_grass, decide_sheep, shorten_rays, move_bodies, check_moved, find_surfaces,            \
            list_moves_near_walls                                                                  \
    }

#endif
