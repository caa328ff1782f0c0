/* What a person must know before trusting the times. */
#ifndef DROVE_BENCH_WARNINGS_H
#define DROVE_BENCH_WARNINGS_H

#include "outcome.h"
#include "plan.h"

/* Says it only once. */
void warn_of_oversubscription(const Machine *machine, uint32_t workers);

/* Of stolen time, or else of noise. */
void warn_of_disturbance(const Plan *plan, const Outcome *outcomes, const Machine *machine);

#endif
