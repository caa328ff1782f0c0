#include "machine/ceiling.h"

#include "cli/messages.h"
#include "machine/clock.h"
#include "machine/pages.h"

#include <math.h>

/* Eight multiplies and six adds that do not wait for each other, which is enough to fill every
 * floating-point unit of current processors. In assembly, since a compiler would fold them. */
enum { OPERATIONS_PER_ROUND = 14, ROUNDS = 200000 };
/* clang-format off */
#define ROUND(MULTIPLY, ADD)                                                                       \
    MULTIPLY(0) ADD(8) MULTIPLY(1) ADD(9) MULTIPLY(2) ADD(10) MULTIPLY(3)                          \
    MULTIPLY(4) ADD(11) MULTIPLY(5) ADD(12) MULTIPLY(6) ADD(13) MULTIPLY(7)
/* clang-format on */
#define PEAK_FLOPS_LOOP(name, before, MULTIPLY, ADD, after)                                        \
    static void name(void) {                                                                       \
        long left = ROUNDS;                                                                        \
        __asm__ volatile(before "1:\n" ROUND(MULTIPLY, ADD) LOOP_BACK after                        \
                         : "+r"(left)                                                              \
                         :                                                                         \
                         : "cc", REGISTERS);                                                       \
    }

enum { MAX_ISAS = 16 }; /* one with no peak-FLOPS loop has no ceiling */

typedef struct PeakFlopsLoop {
    void (*run)(void);
    int lanes;
} PeakFlopsLoop;

#if defined __x86_64__
#define LOOP_BACK "dec %0\n jnz 1b\n"
#define REGISTERS                                                                                  \
    "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10",       \
        "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"
#define CLEAR(n) "xorps %%xmm" #n ", %%xmm" #n "\n"
#define MULTIPLY_1(n) "mulss %%xmm15, %%xmm" #n "\n"
#define ADD_1(n) "addss %%xmm15, %%xmm" #n "\n"
#define MULTIPLY_4(n) "mulps %%xmm15, %%xmm" #n "\n"
#define ADD_4(n) "addps %%xmm15, %%xmm" #n "\n"
#define MULTIPLY_8(n) "vmulps %%ymm15, %%ymm14, %%ymm" #n "\n"
#define ADD_8(n) "vaddps %%ymm15, %%ymm14, %%ymm" #n "\n"
#define MULTIPLY_16(n) "vmulps %%zmm15, %%zmm14, %%zmm" #n "\n"
#define ADD_16(n) "vaddps %%zmm15, %%zmm14, %%zmm" #n "\n"
PEAK_FLOPS_LOOP(peak_flops_scalar, ROUND(CLEAR, CLEAR) CLEAR(15), MULTIPLY_1, ADD_1, "")
PEAK_FLOPS_LOOP(peak_flops_sse4, ROUND(CLEAR, CLEAR) CLEAR(15), MULTIPLY_4, ADD_4, "")
PEAK_FLOPS_LOOP(peak_flops_avx2, "vzeroall\n", MULTIPLY_8, ADD_8, "vzeroupper")
PEAK_FLOPS_LOOP(peak_flops_avx512, "vzeroall\n", MULTIPLY_16, ADD_16, "vzeroupper")
static const PeakFlopsLoop peak_flops_loops[MAX_ISAS] = {
    [DROVE_ISA_SCALAR] = {peak_flops_scalar, 1},
    [DROVE_ISA_SSE4] = {peak_flops_sse4, 4},
    [DROVE_ISA_AVX2] = {peak_flops_avx2, 8},
    [DROVE_ISA_AVX512] = {peak_flops_avx512, 16},
};

#elif defined __aarch64__
#define LOOP_BACK "subs %0, %0, 1\n b.ne 1b\n"
#define REGISTERS                                                                                  \
    "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12", "v13", "v15"
#define MULTIPLY_1(n) "fmul s" #n ", s15, s15\n"
#define ADD_1(n) "fadd s" #n ", s15, s15\n"
#define MULTIPLY_4(n) "fmul v" #n ".4s, v15.4s, v15.4s\n"
#define ADD_4(n) "fadd v" #n ".4s, v15.4s, v15.4s\n"
PEAK_FLOPS_LOOP(peak_flops_scalar, "movi v15.4s, 0\n", MULTIPLY_1, ADD_1, "")
PEAK_FLOPS_LOOP(peak_flops_neon, "movi v15.4s, 0\n", MULTIPLY_4, ADD_4, "")
static const PeakFlopsLoop peak_flops_loops[MAX_ISAS] = {
    [DROVE_ISA_SCALAR] = {peak_flops_scalar, 1},
    [DROVE_ISA_NEON] = {peak_flops_neon, 4},
};

#else
static const PeakFlopsLoop peak_flops_loops[MAX_ISAS];
#endif

/* The best of many short tries, with more at every call: a shared machine only ever slows one
 * down, but can do so for seconds on end. */
double peak_lane_operations(drove_isa isa, uint32_t workers) {
    enum { TRIES = 30 };
    static double known[MAX_ISAS][DROVE_MAX_THREADS + 1];
    double *peak = &known[isa][workers];
    const PeakFlopsLoop *loop = &peak_flops_loops[isa];
    if (!loop->run) return 0;
    double operations = (double)ROUNDS * OPERATIONS_PER_ROUND * loop->lanes * workers;
    for (int try = 0; try < TRIES; try++) {
        int64_t began = nanoseconds_now();
#pragma omp parallel num_threads((int)workers)
        loop->run();
        *peak = fmax(*peak, operations / (double)(nanoseconds_now() - began));
    }
    return *peak;
}

static double copy_rate(double array_bytes, uint32_t workers, int tries) {
    size_t words = (size_t)array_bytes / sizeof(uint32_t);
    size_t bytes = 2 * words * sizeof(uint32_t);
    uint32_t *from = map_pages(NULL, bytes);
    if (!from) fatal(EXIT_FAILED, "no memory for the %zu MB that measure bandwidth", bytes >> 20);
    uint32_t *to = from + words;
    double peak = 0;
#pragma omp parallel for num_threads((int)workers) schedule(static)
    for (size_t i = 0; i < words; i++) from[i] = to[i] = 1;
    for (int try = 0; try < tries; try++) {
        int64_t began = nanoseconds_now();
        /* Not memcpy, which would bypass the cache as the kernel's stores do not. */
#pragma omp parallel for simd num_threads((int)workers) schedule(static)
        for (size_t i = 0; i < words; i++) to[i] = from[i] + 1;
        peak = fmax(peak, (double)bytes / (double)(nanoseconds_now() - began));
    }
    unmap_pages(NULL, from, bytes);
    return peak;
}

double peak_bandwidth(const Machine *machine, uint32_t workers) {
    enum { TRIES = 4, MIN_ARRAY_BYTES = 64 << 20, MAX_ARRAY_BYTES = 1 << 30 };
    static double known[DROVE_MAX_THREADS + 1];
    double caches = (double)last_cache_bytes(machine, workers);
    if (known[workers] == 0)
        known[workers] =
            copy_rate(fmin(fmax(2 * caches, MIN_ARRAY_BYTES), MAX_ARRAY_BYTES), workers, TRIES);
    return known[workers];
}

double peak_cache_bandwidth(const Machine *machine, uint32_t workers) {
    enum { TRIES = 30 };
    static double known[DROVE_MAX_THREADS + 1];
    double caches = (double)last_cache_bytes(machine, workers);
    if (known[workers] == 0)
        known[workers] = caches > 0 ? copy_rate(caches / 8, workers, TRIES) : NAN;
    return known[workers];
}
