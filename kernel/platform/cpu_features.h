/* What the processor and the operating system together can run. */
#ifndef DROVE_CPU_FEATURES_H
#define DROVE_CPU_FEATURES_H

#include <stdint.h>

typedef uint32_t CpuFeatures;
enum {
    CPU_AVX2 = 1 << 0,   /* with FMA */
    CPU_AVX512 = 1 << 1, /* F, CD, BW, DQ and VL, all of which MSVC's /arch:AVX512 may use */
    CPU_SSE4 = 1 << 2    /* SSE4.1 and SSSE3 */
};

CpuFeatures drove_cpu_features(void);

#endif
