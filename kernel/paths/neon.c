#include "vector/neon.h"

#include "lanes/lanes.h"

const Path drove_path_neon = PATH_FROM_LANES(DROVE_ISA_NEON);
