#include "vector/avx2.h"

#include "sheep/lanes/lanes.h"

const SimPath drove_sim_path_avx2 = SIM_PATH_FROM_LANES;
