#include "vector/avx512.h"

#include "sheep/lanes/lanes.h"

const SimPath drove_sim_path_avx512 = SIM_PATH_FROM_LANES;
