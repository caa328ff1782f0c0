#include "vector/scalar.h"

#include "lanes/lanes.h"

const Path drove_path_scalar = PATH_FROM_LANES(DROVE_ISA_SCALAR);
