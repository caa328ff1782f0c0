#include "vector/avx512.h"

#include "sheep/lanes/lanes.h"

const SimPath drove_sim_path_avx512 = {decide_sheep, shorten_rays, move_sheep};
