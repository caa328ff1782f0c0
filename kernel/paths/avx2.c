#include "vector/avx2.h"

#include "lanes/lanes.h"

const Path drove_path_avx2 = PATH_FROM_LANES(DROVE_ISA_AVX2);
