#include "vector/neon.h"

#include "sheep/lanes/lanes.h"

const SimPath drove_sim_path_neon = {decide_sheep, shorten_rays, move_sheep};
