/* For each byte, the numbers of its set bits, a byte each and the lowest first. */
#ifndef DROVE_SIMD_SET_BITS_H
#define DROVE_SIMD_SET_BITS_H

#include <stdint.h>

/* Each level lists those without its bit and then those with it, ahead of the higher bits. */
#define FROM_BIT_0(rest) (rest), (rest) << 8
#define FROM_BIT_1(rest) FROM_BIT_0(rest), FROM_BIT_0((rest) << 8 | 1)
#define FROM_BIT_2(rest) FROM_BIT_1(rest), FROM_BIT_1((rest) << 8 | 2)
#define FROM_BIT_3(rest) FROM_BIT_2(rest), FROM_BIT_2((rest) << 8 | 3)
#define FROM_BIT_4(rest) FROM_BIT_3(rest), FROM_BIT_3((rest) << 8 | 4)
#define FROM_BIT_5(rest) FROM_BIT_4(rest), FROM_BIT_4((rest) << 8 | 5)
#define FROM_BIT_6(rest) FROM_BIT_5(rest), FROM_BIT_5((rest) << 8 | 6)

static const uint64_t set_bits_of[256] = {FROM_BIT_6(UINT64_C(0)), FROM_BIT_6(UINT64_C(7))};

#endif
