/* The processor's own event counters, summed over a team. */
#ifndef DROVE_BENCH_COUNTERS_H
#define DROVE_BENCH_COUNTERS_H

#include <drove/kernel.h>

typedef enum Event { CYCLES, INSTRUCTIONS, CACHE_MISSES, BRANCH_MISSES, EVENT_COUNT } Event;

/* As perf_event_open takes them. */
typedef struct EventCode {
    uint32_t type;
    uint64_t config;
} EventCode;

extern const EventCode hardware_events[EVENT_COUNT];

typedef struct Counters {
    uint32_t workers;
    int files[DROVE_MAX_THREADS][EVENT_COUNT]; /* -1 for an event that cannot be counted */
} Counters;

/* Why this system cannot count cycles, in plain words; NULL if it can. */
const char *why_no_counters(void);

/* Each worker counts its own thread from now on, outside the operating system. */
void open_counters(Counters *counters, uint32_t workers, const EventCode events[EVENT_COUNT]);

/* NaN for an event that was not counted on every worker. */
void read_counters(const Counters *counters, double totals[EVENT_COUNT]);
void close_counters(const Counters *counters);

#endif
