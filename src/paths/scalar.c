#include "vector/scalar.h"

#include "sheep/lanes/lanes.h"

const SimPath drove_sim_path_scalar = {find_due, shorten_rays, move_sheep};
