/* Numbered files. */
#include "outputs/outputs.h"

#include <glob.h>
#include <inttypes.h>
#include <string.h>

/* Not in a folder's name. */
static const char *first_mark(const char *name) {
    const char *slash = strrchr(name, '/');
    return strchr(slash ? slash : name, '#');
}

bool is_sequence(const char *name) { return name && first_mark(name); }

/* Only files that exist can be lost, so it tries those. */
void protect_from_frames(const char *input, const char *output) {
    protect_input(input, output);
    if (!is_sequence(output)) return;
    const char *marks = first_mark(output);
    size_t digits = strspn(marks, "#");
    size_t used = 0;
    char pattern[PATH_MAX];
    enum { RESERVE = 8 }; /* bytes: room for the longest piece below and its NUL */
    for (const char *at = output; *at && used + RESERVE < sizeof pattern; at++) {
        bool is_mark = at >= marks && at < marks + digits;
        if (is_mark)
            used += (size_t)sprintf(pattern + used, at == marks ? "[0-9]*" : "[0-9]");
        else
            used += (size_t)sprintf(pattern + used, strchr("*?[\\", *at) ? "\\%c" : "%c", *at);
    }
    glob_t found;
    if (glob(pattern, GLOB_NOSORT, NULL, &found) != 0) return;
    for (size_t f = 0; f < found.gl_pathc; f++) protect_input(input, found.gl_pathv[f]);
    globfree(&found);
}

AtomicFile *open_numbered_file(const char *name, uint64_t number) {
    const char *marks = first_mark(name);
    int digits = (int)strspn(marks, "#");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%0*" PRIu64 "%s", (int)(marks - name), name, digits, number,
             marks + digits);
    return open_atomic_file(path);
}
