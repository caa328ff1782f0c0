#include "machine/counters.h"

#include <errno.h>
#include <math.h>
#include <omp.h>
#include <string.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/perf_event.h>
#include <sys/syscall.h>

const EventCode hardware_events[EVENT_COUNT] = {
    [CYCLES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    [INSTRUCTIONS] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    [CACHE_MISSES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
    [BRANCH_MISSES] = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
};

static int open_event(EventCode event) {
    struct perf_event_attr attributes = {
        .size = sizeof attributes,
        .type = event.type,
        .config = event.config,
        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    return (int)syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}
#else
const EventCode hardware_events[EVENT_COUNT];

static int open_event(EventCode event) {
    (void)event;
    errno = ENOSYS;
    return -1;
}
#endif

const char *why_no_counters(void) {
    int file = open_event(hardware_events[CYCLES]);
    if (file >= 0) {
        close(file);
        return NULL;
    }
    if (errno == EACCES || errno == EPERM)
        return "the system forbids them; kernel.perf_event_paranoid must be 2 or less, and a "
               "container must allow perf_event_open";
    if (errno == ENOENT || errno == EOPNOTSUPP || errno == ENODEV)
        return "the processor shows none to this system, as is usual in a virtual machine";
    return errno == ENOSYS ? "this system has no perf_event_open" : strerror(errno);
}

void open_counters(Counters *counters, uint32_t workers, const EventCode events[EVENT_COUNT]) {
    counters->workers = workers;
#pragma omp parallel num_threads((int)workers)
    for (Event event = 0; event < EVENT_COUNT; event++)
        counters->files[omp_get_thread_num()][event] = open_event(events[event]);
}

/* Events take turns when the counters are few, so each is scaled up to the whole time. */
static double read_event(int file) {
    struct {
        uint64_t count, enabled, running;
    } got;
    if (file < 0 || read(file, &got, sizeof got) != (ssize_t)sizeof got) return NAN;
    if (got.running == 0) return got.enabled ? NAN : 0;
    return (double)got.count * (double)got.enabled / (double)got.running;
}

void read_counters(const Counters *counters, double totals[EVENT_COUNT]) {
    for (Event event = 0; event < EVENT_COUNT; event++) {
        totals[event] = 0;
        for (uint32_t w = 0; w < counters->workers; w++)
            totals[event] += read_event(counters->files[w][event]);
    }
}

void close_counters(const Counters *counters) {
    for (uint32_t w = 0; w < counters->workers; w++)
        for (Event event = 0; event < EVENT_COUNT; event++)
            if (counters->files[w][event] >= 0) close(counters->files[w][event]);
}
