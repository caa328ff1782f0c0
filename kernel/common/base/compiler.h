/* The few things that C11 leaves to each compiler. */
#ifndef DROVE_COMPILER_H
#define DROVE_COMPILER_H

#include <stdbool.h>
#include <stdint.h>

#if defined _MSC_VER && !defined __clang__
#include <intrin.h>

#define ALWAYS_INLINE static __forceinline
#define NEVER_INLINE static __declspec(noinline)
#define PRINTF_LIKE(format_at, first_at)
#define PREFETCH(address) ((void)(address))
#define PREFETCH_NEAR(address) ((void)(address))
#define UNLIKELY(condition) (condition)
#define UNROLLED

static inline uint32_t lowest_set_bit(uint32_t bits) {
    unsigned long place;
    _BitScanForward(&place, bits);
    return place;
}

static inline uint32_t lowest_set_bit_of_64(uint64_t bits) {
    return (uint32_t)bits ? lowest_set_bit((uint32_t)bits)
                          : 32 + lowest_set_bit((uint32_t)(bits >> 32));
}

static inline uint32_t count_set_bits(uint32_t bits) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}

static inline uint32_t load_relaxed(const uint32_t *counter) {
    return *(const volatile uint32_t *)counter;
}

static inline void store_relaxed(uint32_t *word, uint32_t value) {
    *(volatile uint32_t *)word = value;
}

static inline uint64_t load_relaxed_long(const uint64_t *word) {
    return (uint64_t)__iso_volatile_load64((const volatile __int64 *)word);
}

static inline void store_relaxed_long(uint64_t *word, uint64_t value) {
    __iso_volatile_store64((volatile __int64 *)word, (__int64)value);
}

static inline uint32_t fetch_and_add(uint32_t *counter, uint32_t amount) {
    return (uint32_t)_InterlockedExchangeAdd((volatile long *)counter, (long)amount);
}

static inline bool compare_and_swap(uint32_t *word, uint32_t expected, uint32_t wanted) {
    return _InterlockedCompareExchange((volatile long *)word, (long)wanted, (long)expected) ==
           (long)expected;
}

static inline bool compare_and_swap_long(uint64_t *word, uint64_t expected, uint64_t wanted) {
    return _InterlockedCompareExchange64((volatile __int64 *)word, (__int64)wanted,
                                         (__int64)expected) == (__int64)expected;
}

#else

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline))
/* Without the empty statement, gcc drops a call to a function that only prefetches. */
#define PREFETCH_INTO(address, locality)                                                           \
    do {                                                                                           \
        __builtin_prefetch(address, 0, locality);                                                  \
        __asm__ volatile("");                                                                      \
    } while (0)
#define PREFETCH(address) PREFETCH_INTO(address, 2)
#define PREFETCH_NEAR(address) PREFETCH_INTO(address, 3) /* into the first cache */
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define UNROLLED _Pragma("GCC unroll 16")
#if defined __MINGW32__ && !defined __clang__ /* where plain printf means one without %zu */
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif

static inline uint32_t lowest_set_bit(uint32_t bits) { return (uint32_t)__builtin_ctz(bits); }
static inline uint32_t lowest_set_bit_of_64(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}
static inline uint32_t count_set_bits(uint32_t bits) { return (uint32_t)__builtin_popcount(bits); }

static inline uint32_t load_relaxed(const uint32_t *counter) {
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it */
static inline void store_relaxed(uint32_t *word, uint32_t value) {
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
}

static inline uint64_t load_relaxed_long(const uint64_t *word) {
    return __atomic_load_n(word, __ATOMIC_RELAXED);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it */
static inline void store_relaxed_long(uint64_t *word, uint64_t value) {
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it */
static inline uint32_t fetch_and_add(uint32_t *counter, uint32_t amount) {
    return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it */
static inline bool compare_and_swap(uint32_t *word, uint32_t expected, uint32_t wanted) {
    return __atomic_compare_exchange_n(word, &expected, wanted, false, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it */
static inline bool compare_and_swap_long(uint64_t *word, uint64_t expected, uint64_t wanted) {
    return __atomic_compare_exchange_n(word, &expected, wanted, false, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
}

#endif

/* Makes it at least `least`. */
static inline void raise_word(uint32_t *word, uint32_t least) {
    uint32_t old = load_relaxed(word);
    while (old < least && !compare_and_swap(word, old, least)) old = load_relaxed(word);
}

static inline void raise_long(uint64_t *word, uint64_t least) {
    uint64_t now = load_relaxed_long(word);
    while (now < least && !compare_and_swap_long(word, now, least)) now = load_relaxed_long(word);
}

#endif
