#include "vector/neon.h"

#include "sheep/lanes/lanes.h"

const SimPath drove_sim_path_neon = SIM_PATH_FROM_LANES;
