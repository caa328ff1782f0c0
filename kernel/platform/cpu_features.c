#include "platform/cpu_features.h"

#include "base/target.h"

#include <stdbool.h>

typedef struct Registers {
    uint32_t eax, ebx, ecx, edx;
} Registers;

#if TARGET_X86_64 && defined _MSC_VER && !defined __clang__
#include <intrin.h>

static Registers cpuid(uint32_t leaf) {
    int r[4];
    __cpuidex(r, (int)leaf, 0);
    return (Registers){(uint32_t)r[0], (uint32_t)r[1], (uint32_t)r[2], (uint32_t)r[3]};
}

static uint32_t os_saved_registers(void) { return (uint32_t)_xgetbv(0); }

#elif TARGET_X86_64
#include <cpuid.h>

static Registers cpuid(uint32_t leaf) {
    Registers r;
    __cpuid_count(leaf, 0, r.eax, r.ebx, r.ecx, r.edx);
    return r;
}

static uint32_t os_saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

#else

static Registers cpuid(uint32_t leaf) { return (Registers){0, 0, 0, leaf}; }
static uint32_t os_saved_registers(void) { return 0; }

#endif

/* Leaf 1, ecx. */
enum { SSSE3 = 1 << 9, FMA = 1 << 12, SSE4_1 = 1 << 19, XGETBV = 1 << 27, AVX = 1 << 28 };

/* Leaf 7, ebx. */
#define AVX2 (1u << 5)
#define AVX512_F_DQ_CD_BW_VL (1u << 16 | 1u << 17 | 1u << 28 | 1u << 30 | 1u << 31)

enum { YMM_STATE = 0x06, ZMM_STATE = 0xe6 };

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

CpuFeatures drove_cpu_features(void) {
    uint32_t basic = cpuid(1).ecx;
    CpuFeatures features = has_all(basic, SSSE3 | SSE4_1) ? CPU_SSE4 : 0;
    if (cpuid(0).eax < 7 || !has_all(basic, FMA | XGETBV | AVX)) return features;
    uint32_t instructions = cpuid(7).ebx;
    /* The instructions are no use unless the system saves their registers on a context switch. */
    uint32_t state = os_saved_registers();
    if (has_all(instructions, AVX2) && has_all(state, YMM_STATE)) features |= CPU_AVX2;
    if (has_all(instructions, AVX2 | AVX512_F_DQ_CD_BW_VL) && has_all(state, ZMM_STATE))
        features |= CPU_AVX512;
    return features;
}
