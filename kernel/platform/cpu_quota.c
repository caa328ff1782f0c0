#include "platform/cpu_quota.h"

#ifdef __linux__
#include "base/numbers.h"
#include "platform/read_text.h"

#include <stdlib.h>

/* Version 2 writes "max" for no limit and version 1 writes -1; neither reads as positive. */
static uint32_t quota_of(const char *folder) {
    char text[64];
    char *rest = text;
    long long quota = 0;
    long long period = 0;
    if (read_text(folder, "cpu.max", text, sizeof text)) {
        quota = strtoll(text, &rest, 10);
        period = strtoll(rest, NULL, 10);
    } else if (read_text(folder, "cpu.cfs_quota_us", text, sizeof text)) {
        quota = strtoll(text, NULL, 10);
        if (read_text(folder, "cpu.cfs_period_us", text, sizeof text))
            period = strtoll(text, NULL, 10);
    }
    if (quota <= 0 || period <= 0 || quota / period >= NO_QUOTA) return NO_QUOTA;
    /* Rounded down: a worker that is throttled mid-step holds up all the others. */
    return max_u32((uint32_t)(quota / period), 1);
}

/* In a container the group's own folder is often missing, and the mount point stands for it. */
static uint32_t tightest_above(const char *root, const char *mount, const char *group) {
    char folder[PATH_BYTES];
    int length = snprintf(folder, sizeof folder, "%s%s%s", root, mount, group);
    if (length >= PATH_BYTES) return NO_QUOTA;
    uint32_t tightest = quota_of(folder);
    for (size_t at = (size_t)length, top = at - strlen(group); at-- > top;) {
        if (folder[at] != '/') continue;
        folder[at] = '\0';
        tightest = min_u32(tightest, quota_of(folder));
    }
    return tightest;
}

static bool names_cpu(char *controllers) {
    char *rest;
    for (char *name = strtok_r(controllers, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        if (!strcmp(name, "cpu")) return true;
    return false;
}

/* A line is "number:controllers:group", with no controllers in version 2. */
static uint32_t quota_from_line(const char *root, char *line) {
    char *controllers = strchr(line, ':');
    char *group = controllers ? strchr(++controllers, ':') : NULL;
    if (!group) return NO_QUOTA;
    *group++ = '\0';
    if (!*controllers) return tightest_above(root, "/sys/fs/cgroup", group);
    return names_cpu(controllers) ? tightest_above(root, "/sys/fs/cgroup/cpu", group) : NO_QUOTA;
}

uint32_t drove_cpu_quota(const char *root) {
    char text[4096], *rest;
    uint32_t tightest = NO_QUOTA;
    if (!read_text(root, "proc/self/cgroup", text, sizeof text)) return NO_QUOTA;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        tightest = min_u32(tightest, quota_from_line(root, line));
    return tightest;
}

#else

uint32_t drove_cpu_quota(const char *root) {
    (void)root;
    return NO_QUOTA;
}

#endif
