#if !defined _WIN32 && !defined __APPLE__ && !defined _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L /* strict C11 hides clock_gettime */
#endif
#include "base/clock.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

uint64_t drove_nanoseconds(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (uint64_t)((double)ticks.QuadPart * 1e9 / (double)per_second.QuadPart);
}

#else
#include <time.h>

uint64_t drove_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

#endif

uint64_t drove_thread_nanoseconds(void) {
#if defined CLOCK_THREAD_CPUTIME_ID && !defined _WIN32
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (uint64_t)used.tv_sec * 1000000000 + (uint64_t)used.tv_nsec;
#else
    return drove_nanoseconds();
#endif
}
