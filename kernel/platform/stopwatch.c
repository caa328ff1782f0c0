#include "platform/stopwatch.h"

void drove_stopwatch_end_lap(Stopwatch *watch) {
    uint64_t now = drove_nanoseconds();
    if (watch->running) {
        uint64_t lap = now - watch->lap_began;
        uint64_t serial = lap - watch->lap_in_loops;
        watch->times.wall += lap;
        watch->times.serial += serial;
        watch->times.busy[watch->phase] += serial;
    }
    watch->lap_began = now;
    watch->lap_in_loops = 0;
    watch->running = false;
}

void drove_stopwatch_count_loop(Stopwatch *watch, uint64_t wall, uint64_t busy, uint64_t slowest) {
    watch->lap_in_loops += wall;
    watch->times.busy[watch->phase] += busy;
    watch->times.in_loops += busy;
    watch->times.slowest += slowest;
}

const char *drove_stopwatch_phase_name(const Stopwatch *watch) {
    static const char *const names[PHASE_COUNT] = {"copy", "bin", "forces", "integrate", "host"};
    return watch->running ? names[watch->phase] : "other";
}
