/* The vectorised parts of a sheep, written once. Include a vector layer first. */
#ifndef DROVE_SHEEP_LANES_H
#define DROVE_SHEEP_LANES_H

#include "isa/kernels.h"
#include "sheep/lanes/decide.h"
#include "sheep/lanes/eating.h"
#include "sheep/lanes/fan.h"
#include "sheep/lanes/motion.h"
#include "sheep/lanes/surfaces.h"

#define COMPILED_KERNELS                                                                           \
    { eat_grass, decide_sheep, shorten_rays, move_sheep, find_surfaces }

#endif
