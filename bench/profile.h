/* Where a trial's time goes. All of this would disturb the timing, so it has windows of its own. */
#ifndef DROVE_BENCH_PROFILE_H
#define DROVE_BENCH_PROFILE_H

#include "trial.h"

/* Fills in the phases, the split of the time, the pairs and the processor's counts. */
void profile_trial(Trial *trial);

/* Adds the machine's peak rates and the kernel's share of them. */
void compare_with_ceiling(Trial *trial, const Machine *machine);

#endif
