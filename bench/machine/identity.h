/* What tells one machine's results from another's. */
#ifndef DROVE_BENCH_IDENTITY_H
#define DROVE_BENCH_IDENTITY_H

#include "machine/machine.h"

typedef struct Identity {
    /* Each is "unknown" where the system does not say. */
    const char *name, *family, *model, *stepping;
    char governor[64];
    char hypervisor[64]; /* "none" on bare metal */
} Identity;

/* Of the first worker's CPU. The texts last as long as the machine. */
Identity identify(const Machine *machine);

#endif
