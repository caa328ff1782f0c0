#include "engines/engine.h"

const Engine *const peers[] = {NULL};
