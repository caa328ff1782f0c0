/* Linked ahead of the kernel, so that it believes in the emulated AVX-512. */
#include "platform/cpu_features.h"

/* SIMDe fuses a multiply-add only where the processor does. */
bool drove_cpu_has_avx512(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

/* The ordinary tests cover this path. */
bool drove_cpu_has_avx2(void) { return false; }
