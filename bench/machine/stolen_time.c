#include "machine/stolen_time.h"

#include "base/clock.h"
#include "base/cpu_quota.h"
#include "base/read_text.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

typedef struct ThreadTimes {
    double wall, on_cpu, queued; /* ns */
    long sleeps;                 /* -1 where the system does not count them */
} ThreadTimes;

static _Thread_local ThreadTimes at_start;

static ThreadTimes thread_times(void) {
    ThreadTimes times = {.sleeps = -1};
    char text[96];
    if (read_text("/proc/thread-self", "schedstat", text, sizeof text))
        times.queued = strtod(text + strcspn(text, " "), NULL);
#ifdef RUSAGE_THREAD
    struct rusage usage;
    if (getrusage(RUSAGE_THREAD, &usage) == 0) times.sleeps = usage.ru_nvcsw;
#endif
    times.on_cpu = (double)drove_thread_nanoseconds();
    times.wall = (double)drove_nanoseconds();
    return times;
}

void begin_stretch(const StolenTime *stolen) {
    (void)stolen; /* clang-tidy does not see into the pragma */
#pragma omp parallel num_threads((int)stolen->workers)
    at_start = thread_times();
}

/* A thread that never slept wanted a processor throughout, so all its time off one counts, even
 * that which a hypervisor took. For one that slept, only the run queue can tell. */
static double stolen_since_start(void) {
    ThreadTimes now = thread_times();
    if (now.sleeps < 0 || now.sleeps != at_start.sleeps || at_start.wall == 0)
        return now.queued - at_start.queued;
    return fmax((now.wall - at_start.wall) - (now.on_cpu - at_start.on_cpu), 0);
}

void end_stretch(StolenTime *stolen) {
#pragma omp parallel num_threads((int)stolen->workers)
    stolen->of_worker[omp_get_thread_num()] += stolen_since_start();
}

double worst_stolen_ns(const StolenTime *stolen) {
    double worst = 0;
    for (uint32_t w = 0; w < stolen->workers; w++) worst = fmax(worst, stolen->of_worker[w]);
    return worst;
}

static double number_after(const char *text, const char *key) {
    const char *found = strstr(text, key);
    return found ? strtod(found + strlen(key), NULL) : 0;
}

static void keep_most_throttled(void *context, const char *folder) {
    QuotaPeriods *most = context;
    char text[1024];
    if (!read_text(folder, "cpu.stat", text, sizeof text)) return;
    QuotaPeriods own = {number_after(text, "nr_periods "), number_after(text, "nr_throttled ")};
    if (own.throttled > most->throttled || most->all == 0) *most = own;
}

QuotaPeriods count_quota_periods(const char *root) {
    QuotaPeriods most = {0, 0};
    drove_visit_cpu_cgroups(root, keep_most_throttled, &most);
    return most;
}

uint32_t quota_cpus(void) {
    uint32_t quota = drove_cpu_quota("");
    return quota == NO_QUOTA ? 0 : quota;
}
