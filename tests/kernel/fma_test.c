/* The fused multiply-add of the paths that have no such instruction. */
#include "base/target.h"
#include "testing.h"

#if TARGET_X86_64
#include "simd/sse4.h"
#else
#include "simd/scalar.h"
#endif

#include "simd/vectors.h"

/* Each case takes its turn in each lane, beside lanes that need no care. */
static void check(float a, float b, float c, float want) {
    static uint32_t turn;
    uint32_t lane = turn++ % LANES;
    Mask own = i_equal(lane_numbers(), i_splat(lane));
    Floats got = v_fma(v_keep_if(own, v_splat(a)), v_splat(b), v_keep_if(own, v_splat(c)));
    assert_int_equal(bits_of_float(lane_of(got, lane)), bits_of_float(want));
    assert_int_equal(bits_of_float(fused_multiply_add(a, b, c)), bits_of_float(want));
}

/* In these a plain double sum lands exactly halfway between two floats, and rounds again. */
TEST(a_tie_in_doubles_rounds_once) {
    volatile float a = 1 + 0x1p-12f;
    for (int lane = 0; lane < LANES; lane++) {
        check(a, a, 0x1p-80f, 1 + 0x1p-11f + 0x1p-23f);
        check(a, a, -0x1p-80f, 1 + 0x1p-11f);
        check(-a, a, -0x1p-80f, -1 - 0x1p-11f - 0x1p-23f);
    }
}

/* The product is 2^-150 - 2^-196: just under half of a subnormal's last bit. */
TEST(a_subnormal_tie_rounds_once) {
    volatile float odd = 0x1p-130f + 0x1p-149f;
    for (int lane = 0; lane < LANES; lane++)
        check(0x1p-75f + 0x1p-98f, 0x1p-75f - 0x1p-98f, odd, odd);
}

/* Short factors make many ties. */
TEST(random_operands_match_libm) {
    uint64_t random = 1;
    for (int i = 0; i < 300000; i++) {
        float x[3];
        for (int k = 0; k < 3; k++)
            x[k] = ldexpf((float)floor(16384 * next_random(&random)) - 8192,
                          (int)(next_random(&random) * 100) - (k == 2 ? 150 : 90));
        check(x[0], x[1], x[2], fmaf(x[0], x[1], x[2]));
    }
}

RUN_TESTS(T(a_tie_in_doubles_rounds_once), T(a_subnormal_tie_rounds_once),
          T(random_operands_match_libm))
