/* The kernel, written once with one agent in each lane. Include a vector layer first. */
#ifndef DROVE_LANES_H
#define DROVE_LANES_H

#include "lanes/integrate.h"
#include "lanes/leaf.h"
#include "lanes/listen.h"
#include "lanes/merge.h"
#include "lanes/movers.h"
#include "lanes/steer.h"

#define COMPILED_KERNELS                                                                           \
    { LANES, find_movers, merge_part, steer_range, part_in_leaf, listen_range, integrate_range }

#endif
