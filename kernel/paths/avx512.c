#include "vector/avx512.h"

#include "lanes/lanes.h"

const Path drove_path_avx512 = PATH_FROM_LANES(DROVE_ISA_AVX512);
