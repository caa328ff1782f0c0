/* A clock that never goes back, for timing phases. */
#ifndef DROVE_CLOCK_H
#define DROVE_CLOCK_H

#include <stdint.h>

uint64_t drove_nanoseconds(void);

#endif
