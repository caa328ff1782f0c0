/* Runs the kernel in IEEE arithmetic (round to nearest, subnormals kept, no traps) whatever the
 * caller has set. Flush-to-zero is no alternative: x86 and Arm flush different results. */
#ifndef DROVE_FLOAT_MODE_H
#define DROVE_FLOAT_MODE_H

#include <stdint.h>

typedef uint64_t FloatMode;

/* Returns the caller's mode, for drove_float_mode_leave. */
FloatMode drove_float_mode_enter(void);
void drove_float_mode_leave(FloatMode callers);

#endif
