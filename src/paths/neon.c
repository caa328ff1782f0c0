#include "vector/neon.h"

#include "sheep/lanes/lanes.h"

const SimPath drove_sim_path_neon = {find_due, shorten_rays, move_sheep};
