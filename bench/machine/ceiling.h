/* The most that a pinned team can do on this machine. Each figure is the best seen so far. */
#ifndef DROVE_BENCH_CEILING_H
#define DROVE_BENCH_CEILING_H

#include "machine/machine.h"

#include <drove/kernel.h>

/* Arithmetic instructions per nanosecond, times the lanes of `isa`, over the whole team. */
double peak_lane_operations(drove_isa isa, uint32_t workers);

/* Bytes read plus bytes written per nanosecond, copying arrays too large for the caches. */
double peak_bandwidth(const Machine *machine, uint32_t workers);

/* The same for arrays that fill a quarter of the last-level cache; NaN if its size is unknown. */
double peak_cache_bandwidth(const Machine *machine, uint32_t workers);

#endif
