/* Linked ahead of the kernel, so that it believes in the emulated AVX-512. It hides AVX2, which the
 * ordinary tests cover. */
#include "platform/cpu_features.h"

/* SIMDe fuses a multiply-add only where the processor does. */
CpuFeatures drove_cpu_features(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? CPU_AVX512 : 0;
}
