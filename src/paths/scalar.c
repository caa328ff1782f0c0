#include "vector/scalar.h"

#include "sheep/lanes/lanes.h"

const SimPath drove_sim_path_scalar = SIM_PATH_FROM_LANES;
