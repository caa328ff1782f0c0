/* Splits the time of a step by phase. While it is off, no clock is read. */
#ifndef DROVE_STOPWATCH_H
#define DROVE_STOPWATCH_H

#include "base/clock.h"

#include <stdbool.h>

typedef enum Phase {
    PHASE_COPY,
    PHASE_BIN,
    PHASE_FORCES,
    PHASE_INTEGRATE,
    PHASE_HOST,
    PHASE_COUNT
} Phase;

/* Nanoseconds, since the step began. */
typedef struct Times {
    uint64_t wall, serial;      /* serial is the part outside parallel loops */
    uint64_t busy[PHASE_COUNT]; /* summed over the workers */
    uint64_t slowest, in_loops; /* over all loops: the busiest worker's time, and all workers' */
    uint32_t workers;
} Times;

typedef struct Stopwatch {
    bool on, running;
    Phase phase;
    uint64_t lap_began, lap_in_loops;
    Times times;
} Stopwatch;

/* Ends the lap that is running, if any. */
void drove_stopwatch_end_lap(Stopwatch *watch);

/* Counts a parallel loop that took `wall`, in which workers were `busy` in all. */
void drove_stopwatch_count_loop(Stopwatch *watch, uint64_t wall, uint64_t busy, uint64_t slowest);

const char *drove_stopwatch_phase_name(const Stopwatch *watch);

static inline void stopwatch_reset(Stopwatch *watch) {
    if (watch->on) watch->times = (Times){0};
}

static inline void stopwatch_stop(Stopwatch *watch) {
    if (watch->running) drove_stopwatch_end_lap(watch);
}

static inline void stopwatch_enter(Stopwatch *watch, Phase phase) {
    if (!watch->on) return;
    drove_stopwatch_end_lap(watch);
    watch->phase = phase;
    watch->running = true;
}

#endif
