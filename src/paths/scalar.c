#include "vector/scalar.h"

#include "sheep/lanes/lanes.h"

const SimPath drove_sim_path_scalar = {decide_sheep, shorten_rays, move_sheep};
