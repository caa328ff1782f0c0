/* A clock that never goes back, for timing phases. */
#ifndef DROVE_CLOCK_H
#define DROVE_CLOCK_H

#include <stdint.h>

uint64_t drove_nanoseconds(void);

/* The processor time of the calling thread. Where that is too coarse, it is the time above. */
uint64_t drove_thread_nanoseconds(void);

#endif
