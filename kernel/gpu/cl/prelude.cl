/* What the shared headers expect of C, and the vector layer: one work-item is one lane. See
 * common/simd/scalar.h for what each operation means. */
#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef int int32_t;
typedef uint uint32_t;
typedef ulong uint64_t;
#define INT32_MAX INT_MAX
#ifdef __NO_INLINE__ /* built unoptimised, for Oclgrind, which cannot run what inlining leaves */
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif
#define NEVER_INLINE static __attribute__((noinline))
#define UNLIKELY(condition) (condition)
#define bits_of_float as_uint
#define count_set_bits popcount
#define fused_multiply_add fma
#undef dot
#define dot fused_dot

enum { HAS_FMA = 1 };
typedef float Floats;
typedef uint Ints;
typedef bool Mask;

#if ROUNDS_CORRECTLY
static inline Floats v_div(Floats a, Floats b) { return a / b; }
static inline Floats v_sqrt(Floats a) { return sqrt(a); }
#else
/* Doubles are always rounded correctly, and have so many more bits that rounding again is harmless. */
static inline Floats v_div(Floats a, Floats b) { return (float)((double)a / (double)b); }
static inline Floats v_sqrt(Floats a) { return (float)sqrt((double)a); }
#endif

static inline Floats v_splat(float value) { return value; }
static inline Floats v_add(Floats a, Floats b) { return a + b; }
static inline Floats v_sub(Floats a, Floats b) { return a - b; }
static inline Floats v_mul(Floats a, Floats b) { return a * b; }
static inline Floats v_fma(Floats a, Floats b, Floats c) { return fma(a, b, c); }
static inline Floats v_abs(Floats a) { return fabs(a); }
static inline Floats v_min(Floats a, Floats b) { return a < b ? a : b; }
static inline Floats v_max(Floats a, Floats b) { return a > b ? a : b; }
static inline Floats v_positive_part(Floats a) { return a > 0 ? a : 0; }
static inline Floats v_select(Mask m, Floats yes, Floats no) { return m ? yes : no; }
static inline Floats v_keep_if(Mask m, Floats a) { return m ? a : 0; }
static inline Floats v_from_ints(Ints a) { return (float)(int)a; }
static inline Ints v_bits(Floats a) { return as_uint(a); }
static inline Mask v_less(Floats a, Floats b) { return a < b; }
static inline Floats v_add_if(Mask m, Floats sum, Floats a) { return m ? sum + a : sum; }
static inline Floats v_fused_add_if(Mask m, Floats sum, Floats a) { return v_add_if(m, sum, a); }
static inline Floats v_count_if(Mask m, Floats count) { return v_add_if(m, count, 1); }
static inline Mask v_at_most_if(Mask m, Floats a, Floats b) { return m & (a <= b); }

static inline Mask v_within(Floats root, Floats a, Floats high) {
    return (root * fabs(root) <= a) & (a < high);
}

static inline Ints i_splat(uint value) { return value; }
static inline Ints i_and(Ints a, Ints b) { return a & b; }
static inline Floats i_as_floats(Ints a) { return as_float(a); }
static inline Ints i_count_if(Mask m, Ints count) { return count + m; }
static inline Ints i_select(Mask m, Ints yes, Ints no) { return m ? yes : no; }
static inline Mask i_less(Ints a, Ints b) { return (int)a < (int)b; }
static inline Mask i_equal(Ints a, Ints b) { return a == b; }

static inline Mask m_and(Mask a, Mask b) { return a & b; }
static inline Mask m_without(Mask a, Mask b) { return a & !b; }
static inline bool m_any(Mask m) { return m; }
