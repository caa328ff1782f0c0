/* Made-up files of /proc and /sys. */
#ifndef DROVE_TESTS_FAKE_CGROUPS_H
#define DROVE_TESTS_FAKE_CGROUPS_H

#include "testing.h"

#include <stdio.h>
#include <sys/stat.h>

/* Writes `text` to a file under cgroups/NAME in the working directory. */
static inline void put(const char *name, const char *file, const char *text) {
    char path[256];
    snprintf(path, sizeof path, "cgroups/%s/%s", name, file);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    FILE *out = fopen(path, "w");
    assert_true(out && fputs(text, out) >= 0 && fclose(out) == 0);
}

#endif
