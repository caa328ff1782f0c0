#include "results_file.h"

#include "cli/drafts.h"
#include "cli/messages.h"

#include <stdbool.h>
#include <string.h>

static Draft *draft;

char *begin_results_file(const char *path) {
    static char flag[PATH_MAX + 64];
    draft = begin_draft(path);
    snprintf(flag, sizeof flag, "--benchmark_out=%s", *draft->name ? draft->name : path);
    return flag;
}

/* Google Benchmark ignores failed writes, so a full disk shows only as a missing end. */
static bool draft_ends_with(const char *ending) {
    char last[8] = "";
    FILE *file = fopen(draft->name, "rb");
    if (!file) return false;
    bool whole = fseek(file, -(long)strlen(ending), SEEK_END) == 0 &&
                 fread(last, 1, strlen(ending), file) > 0 && !strcmp(last, ending);
    fclose(file);
    return whole;
}

void keep_results_file(const char *format) {
    if (draft && *draft->name && !draft_ends_with(strcmp(format, "json") != 0 ? "\n" : "\n}\n"))
        quit(EXIT_FAILED, "%s: the results were cut short; is the disk full?", draft->target);
    keep_draft(draft);
}
