#include "results_file.h"

#include "cli/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char target[PATH_MAX], draft[PATH_MAX + 32], flag[PATH_MAX + 64];

static void discard_draft(void) {
    if (*draft) unlink(draft);
}

static void discard_and_die(int number) {
    discard_draft();
    signal(number, SIG_DFL);
    raise(number);
}

static void discard_draft_on_any_exit(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    atexit(discard_draft);
    /* Not signal(), which may reset the handler on entry and let a second signal in first. */
    struct sigaction tidy = {.sa_handler = discard_and_die}, before;
    for (size_t s = 0; s < sizeof signals / sizeof signals[0]; s++)
        if (sigaction(signals[s], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[s], &tidy, NULL);
}

static _Noreturn void cannot_write(int status, const char *path, int cause) {
    quit(status, "%s: cannot write it: %s", path, strerror(cause));
}

char *begin_results_file(const char *path) {
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (exists && S_ISDIR(existing.st_mode)) cannot_write(EXIT_BAD_INPUT, path, EISDIR);
    if (exists && access(path, W_OK) != 0) cannot_write(EXIT_BAD_INPUT, path, errno);
    if (!exists || S_ISREG(existing.st_mode)) { /* a pipe or a device has nothing to lose */
        if (!realpath(path, target)) snprintf(target, sizeof target, "%s", path);
        snprintf(draft, sizeof draft, "%s.%ld.draft", target, (long)getpid());
        discard_draft_on_any_exit();
        int file =
            open(draft, O_WRONLY | O_CREAT | O_EXCL, exists ? existing.st_mode & 0777 : 0666);
        if (file < 0) cannot_write(EXIT_BAD_INPUT, path, errno);
        close(file);
    }
    snprintf(flag, sizeof flag, "--benchmark_out=%s", *draft ? draft : path);
    return flag;
}

/* Google Benchmark ignores failed writes, so a full disk shows only as a missing end. */
static bool draft_ends_with(const char *ending) {
    char last[8] = "";
    FILE *file = fopen(draft, "rb");
    if (!file) return false;
    bool whole = fseek(file, -(long)strlen(ending), SEEK_END) == 0 &&
                 fread(last, 1, strlen(ending), file) > 0 && !strcmp(last, ending);
    fclose(file);
    return whole;
}

void keep_results_file(const char *format) {
    if (!*draft) return;
    if (!draft_ends_with(strcmp(format, "json") != 0 ? "\n" : "\n}\n"))
        quit(EXIT_FAILED, "%s: the results were cut short; is the disk full?", target);
    if (rename(draft, target) != 0) cannot_write(EXIT_FAILED, target, errno);
    *draft = '\0';
}
