/* Numbered files. */
#include "outputs/outputs.h"

#include <inttypes.h>
#include <string.h>

/* Not in a folder's name. */
static const char *first_mark(const char *name) {
    const char *slash = strrchr(name, '/');
    return strchr(slash ? slash : name, '#');
}

bool is_sequence(const char *name) { return name && first_mark(name); }

Draft *begin_numbered_draft(const char *name, uint64_t number) {
    const char *marks = first_mark(name);
    int digits = (int)strspn(marks, "#");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%0*" PRIu64 "%s", (int)(marks - name), name, digits, number,
             marks + digits);
    return begin_draft(path);
}
