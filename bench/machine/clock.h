#ifndef DROVE_BENCH_CLOCK_H
#define DROVE_BENCH_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t nanoseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline double seconds_since(int64_t then) {
    return (double)(nanoseconds_now() - then) * 1e-9;
}

static inline void sleep_until(int64_t then) {
    int64_t left = then - nanoseconds_now();
    if (left > 0) nanosleep(&(struct timespec){left / 1000000000, left % 1000000000}, NULL);
}

#endif
