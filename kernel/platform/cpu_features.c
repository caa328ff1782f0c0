#include "platform/cpu_features.h"

#include <stdint.h>

typedef struct Registers {
    uint32_t eax, ebx, ecx, edx;
} Registers;

#if defined _M_X64 && !defined __GNUC__
#include <intrin.h>

static Registers cpuid(uint32_t leaf) {
    int r[4];
    __cpuidex(r, (int)leaf, 0);
    return (Registers){(uint32_t)r[0], (uint32_t)r[1], (uint32_t)r[2], (uint32_t)r[3]};
}

static uint32_t saved_by_system(void) { return (uint32_t)_xgetbv(0); }

#elif defined __x86_64__
#include <cpuid.h>

static Registers cpuid(uint32_t leaf) {
    Registers r;
    __cpuid_count(leaf, 0, r.eax, r.ebx, r.ecx, r.edx);
    return r;
}

static uint32_t saved_by_system(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

#else

static Registers cpuid(uint32_t leaf) { return (Registers){0, 0, 0, leaf}; }
static uint32_t saved_by_system(void) { return 0; }

#endif

enum { FMA = 1 << 12, XGETBV = 1 << 27, AVX = 1 << 28 }; /* leaf 1, ecx */
enum { AVX2 = 1 << 5, AVX512F = 1 << 16 };               /* leaf 7, ebx */
enum { YMM_STATE = 0x06, ZMM_STATE = 0xe6 };

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

/* The instructions are no use unless the system saves their registers on a context switch. */
static bool supports(uint32_t instructions, uint32_t state) {
    return cpuid(0).eax >= 7 && has_all(cpuid(1).ecx, FMA | XGETBV | AVX) &&
           has_all(cpuid(7).ebx, instructions) && has_all(saved_by_system(), state);
}

bool drove_cpu_has_avx2(void) { return supports(AVX2, YMM_STATE); }
bool drove_cpu_has_avx512(void) { return supports(AVX2 | AVX512F, ZMM_STATE); }
