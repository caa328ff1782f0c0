/* A run that uses every feature of the kernel, and the hash that it must give everywhere. It needs
 * only the kernel, so that it can be cross-compiled. */
#ifndef DROVE_GOLDEN_H
#define DROVE_GOLDEN_H

#include <drove/kernel.h>

/* Changes only when the arithmetic does, and then on every path at once. */
#define GOLDEN_HASH 0x1ffc55f189572453u

/* Enough for eight workers. */
enum { GOLDEN_AGENTS = 8500 };

/* Takes the instruction set, threads, executor and allocator from `options`. Aborts on an error. */
uint64_t golden_run(drove_options options);

/* The same flocks with exact neighbours, which a device can run too. */
#define GOLDEN_HASH_WITHOUT_BUDGETS 0xd53aa2f98303ee04u
uint64_t golden_run_without_budgets(drove_options options);

#endif
