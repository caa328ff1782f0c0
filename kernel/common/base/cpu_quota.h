/* The CPU quota that a container imposes, which OpenMP does not look at. */
#ifndef DROVE_CPU_QUOTA_H
#define DROVE_CPU_QUOTA_H

#include <stdint.h>

#define NO_QUOTA UINT32_MAX

/* Visits the folder of each cgroup that can limit this process's CPU time, from its own upwards. */
typedef void (*CgroupVisitor)(void *context, const char *folder);
void drove_visit_cpu_cgroups(const char *root, CgroupVisitor visit, void *context);

/* Whole CPUs (at least 1) under the tightest cgroup above this process, or NO_QUOTA. `root` goes
 * before /proc and /sys: "" for the real ones. */
uint32_t drove_cpu_quota(const char *root);

/* What each of so many processes may use, if they share these CPUs and that quota. At least 1. */
static inline uint32_t share_of_cpus(const char *root, uint32_t cpus, uint32_t processes) {
    uint32_t quota = drove_cpu_quota(root);
    uint32_t share = (quota < cpus ? quota : cpus) / processes;
    return share ? share : 1;
}

#endif
