/* The part of a step that resident flocks and drove_steer share. */
#ifndef DROVE_STEP_H
#define DROVE_STEP_H

#include "isa/kernels.h"

/* What to do with a range of agents as soon as it is steered, while it is still in the cache. */
typedef struct Sequel {
    void (*run)(const drove_flock *flock, const void *context, Range range, uint32_t worker,
                const Terms *terms);
    const void *context;
    Phase phase;      /* that its time counts towards */
    bool wants_terms; /* they are NULL otherwise */
} Sequel;

/* Steers a binned flock. `sequel` may be NULL. */
void drove_steer_all(drove_flock *flock, const Sequel *sequel);

#endif
