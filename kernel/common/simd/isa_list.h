/* The one list of instruction sets, best first. The dispatch of both libraries expands it, and
 * CMake reads it to compile their vectorised code once for each line, over simd/NAME.h.
 *
 * The columns are: the name; the public constant; the target that it is built for, from
 * base/target.h; the features that the processor must have, from platform/cpu_features.h; the
 * flags for gcc and clang; and the flags for MSVC and clang-cl. */
#ifndef DROVE_ISA_LIST_H
#define DROVE_ISA_LIST_H

/* clang-format off */
#define FOR_EACH_ISA(ISA)                                                                          \
    ISA(avx512, DROVE_ISA_AVX512, TARGET_X86_64,  CPU_AVX512, "-mavx512f -mfma", "/arch:AVX512")   \
    ISA(avx2,   DROVE_ISA_AVX2,   TARGET_X86_64,  CPU_AVX2,   "-mavx2 -mfma",    "/arch:AVX2")     \
    ISA(sse4,   DROVE_ISA_SSE4,   TARGET_X86_64,  CPU_SSE4,   "-msse4.1",        "")               \
    ISA(neon,   DROVE_ISA_NEON,   TARGET_AARCH64, 0,          "",                "")               \
    ISA(scalar, DROVE_ISA_SCALAR, TARGET_ANY,     0,          "",                "")
/* clang-format on */

#endif
