/* Bounds the work per agent: decides whose candidates are thinned, and finds their separation. */
#ifndef DROVE_BUDGET_H
#define DROVE_BUDGET_H

#include "isa/kernels.h"

/* For a binned flock. Fills `crowding` and returns it, or returns NULL if nobody is cut short. */
const Crowding *drove_apply_budget(drove_flock *flock, Crowding *crowding);

#endif
