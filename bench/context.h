/* Records the machine and the build in the results' context. */
#ifndef DROVE_BENCH_CONTEXT_H
#define DROVE_BENCH_CONTEXT_H

#include "machine/machine.h"
#include "plan.h"

void describe_build_and_machine(const Machine *machine);

/* That, and what the plan adds. */
void describe_context(const Machine *machine, const Plan *plan, const Settings *settings);

#endif
