#include "base/float_mode.h"

#include <stdbool.h>

#if defined __x86_64__ || defined _M_X64
#include <xmmintrin.h>

enum { IEEE_MODE = 0x1f80, STICKY_FLAGS = 0x3f };
static FloatMode get_mode(void) { return _mm_getcsr(); }
static void set_mode(FloatMode mode) { _mm_setcsr((unsigned)mode); }

#elif defined __aarch64__

enum { IEEE_MODE = 0, STICKY_FLAGS = 0 };

static FloatMode get_mode(void) {
    FloatMode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void set_mode(FloatMode mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }

#else
#include <fenv.h>

/* Standard C reaches only the rounding direction. */
enum { IEEE_MODE = FE_TONEAREST, STICKY_FLAGS = 0 };
static FloatMode get_mode(void) { return (FloatMode)fegetround(); }
static void set_mode(FloatMode mode) { fesetround((int)mode); }

#endif

/* Writing the register stalls the processor, and most callers are in this mode already. */
static bool is_ieee(FloatMode mode) { return (mode & ~(FloatMode)STICKY_FLAGS) == IEEE_MODE; }

FloatMode drove_float_mode_enter(void) {
    FloatMode callers = get_mode();
    if (!is_ieee(callers)) set_mode(IEEE_MODE);
    return callers;
}

void drove_float_mode_leave(FloatMode callers) {
    if (!is_ieee(callers)) set_mode(callers);
}
