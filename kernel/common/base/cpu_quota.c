#include "base/cpu_quota.h"

#ifdef __linux__
#include "base/numbers.h"
#include "base/read_text.h"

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
static void visit_upwards(const char *root, const char *mount, const char *group,
                          CgroupVisitor visit, void *context) {
    char folder[PATH_BYTES];
    int length = snprintf(folder, sizeof folder, "%s%s%s", root, mount, group);
    if (length >= PATH_BYTES) return;
    visit(context, folder);
    for (size_t at = (size_t)length, top = at - strlen(group); at-- > top;) {
        if (folder[at] != '/') continue;
        folder[at] = '\0';
        visit(context, folder);
    }
}

static bool names_cpu(char *controllers) {
    char *rest;
    for (char *name = strtok_r(controllers, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        if (!strcmp(name, "cpu")) return true;
    return false;
}

/* A line is "number:controllers:group", with no controllers in version 2. */
static void visit_line(const char *root, char *line, CgroupVisitor visit, void *context) {
    char *controllers = strchr(line, ':');
    char *group = controllers ? strchr(++controllers, ':') : NULL;
    if (!group) return;
    *group++ = '\0';
    if (!*controllers)
        visit_upwards(root, "/sys/fs/cgroup", group, visit, context);
    else if (names_cpu(controllers))
        visit_upwards(root, "/sys/fs/cgroup/cpu", group, visit, context);
}

void drove_visit_cpu_cgroups(const char *root, CgroupVisitor visit, void *context) {
    char text[4096], *rest;
    if (!read_text(root, "proc/self/cgroup", text, sizeof text)) return;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        visit_line(root, line, visit, context);
}

static void keep_tightest(void *tightest, const char *folder) {
    *(uint32_t *)tightest = min_u32(*(uint32_t *)tightest, quota_of(folder));
}

uint32_t drove_cpu_quota(const char *root) {
    uint32_t tightest = NO_QUOTA;
    drove_visit_cpu_cgroups(root, keep_tightest, &tightest);
    return tightest;
}

#else

void drove_visit_cpu_cgroups(const char *root, CgroupVisitor visit, void *context) {
    (void)root;
    (void)visit;
    (void)context;
}

uint32_t drove_cpu_quota(const char *root) {
    (void)root;
    return NO_QUOTA;
}

#endif
