/* A run that uses every feature of the kernel, and the hash that it must give everywhere. It needs
 * only the kernel, so that it can be cross-compiled. */
#ifndef DROVE_GOLDEN_H
#define DROVE_GOLDEN_H

#include <drove/kernel.h>

/* Changes only when the arithmetic does, and then on every path at once. */
#define GOLDEN_HASH 0x0593a4e3f51841ecu

/* Enough for eight workers. */
enum { GOLDEN_AGENTS = 8500 };

/* Takes the instruction set, threads, executor and allocator from `options`. Aborts on an error. */
uint64_t golden_run(drove_options options);

/* The same flocks with exact neighbours, which a device can run too. */
#define GOLDEN_HASH_WITHOUT_BUDGETS 0x3677c593ec6a5370u
uint64_t golden_run_without_budgets(drove_options options);

#endif
