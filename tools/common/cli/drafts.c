#include "cli/drafts.h"

#include "cli/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DRAFTS = 8 };
static Draft drafts[MOST_DRAFTS];

static void discard_drafts(void) {
    for (int d = 0; d < MOST_DRAFTS; d++)
        if (*drafts[d].name) unlink(drafts[d].name);
}

static void discard_and_die(int number) {
    discard_drafts();
    signal(number, SIG_DFL);
    raise(number);
}

static void discard_drafts_on_any_exit(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    static bool arranged;
    if (arranged) return;
    arranged = true;
    atexit(discard_drafts);
    /* Not signal(), which may reset the handler on entry and let a second signal in first. */
    struct sigaction tidy = {.sa_handler = discard_and_die}, before;
    for (size_t s = 0; s < sizeof signals / sizeof signals[0]; s++)
        if (sigaction(signals[s], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[s], &tidy, NULL);
}

static _Noreturn void cannot_write(int status, const char *path, int cause) {
    quit(status, "%s: cannot write it: %s", path, cause ? strerror(cause) : "the write failed");
}

static bool are_one_file(const char *a, const char *b) {
    struct stat of_a, of_b;
    return stat(a, &of_a) == 0 && stat(b, &of_b) == 0 && S_ISREG(of_a.st_mode) &&
           of_a.st_dev == of_b.st_dev && of_a.st_ino == of_b.st_ino;
}

/* A name may be taken by the draft of a run that was killed, since process ids come round. */
static FILE *open_beside(Draft *draft, const char *path, const struct stat *existing) {
    if (!realpath(path, draft->target)) snprintf(draft->target, sizeof draft->target, "%s", path);
    discard_drafts_on_any_exit();
    char name[sizeof draft->name];
    int file;
    long number = getpid();
    do {
        snprintf(name, sizeof name, "%s.%ld.draft", draft->target, number++);
        for (int d = 0; d < MOST_DRAFTS; d++)
            if (are_one_file(name, drafts[d].name))
                quit(EXIT_BAD_INPUT, "%s is named for two outputs", path);
        file = open(name, O_WRONLY | O_CREAT | O_EXCL, existing ? 0600 : 0666);
    } while (file < 0 && errno == EEXIST);
    if (file < 0) return NULL;
    memcpy(draft->name, name, sizeof name);
    if (existing) fchmod(file, existing->st_mode & 0777);
    return fdopen(file, "wb");
}

Draft *begin_draft(const char *path) {
    Draft *draft = drafts;
    while (*draft->target)
        if (++draft == drafts + MOST_DRAFTS)
            quit(EXIT_FAILED, "over %d outputs at once", MOST_DRAFTS);
    if (!*path) quit(EXIT_BAD_INPUT, "the name of an output file is empty");
    snprintf(draft->target, sizeof draft->target, "%s", path);
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (!strcmp(path, "-"))
        draft->file = stdout;
    else if (!exists)
        draft->file = open_beside(draft, path, NULL);
    else if (!S_ISREG(existing.st_mode))
        draft->file = fopen(path, "wb");
    else if (access(path, W_OK) == 0)
        draft->file = open_beside(draft, path, &existing);
    if (!draft->file) cannot_write(EXIT_BAD_INPUT, path, errno);
    return draft;
}

void finish_draft(Draft *draft) {
    if (!draft || !draft->file) return;
    if (fflush(draft->file) != 0 || ferror(draft->file) ||
        (draft->file != stdout && fclose(draft->file) != 0))
        cannot_write(EXIT_FAILED, draft->target, errno);
    draft->file = NULL;
}

void keep_draft(Draft *draft) {
    if (!draft) return;
    finish_draft(draft);
    if (*draft->name && rename(draft->name, draft->target) != 0)
        cannot_write(EXIT_FAILED, draft->target, errno);
    *draft->name = *draft->target = '\0';
}

void protect_input(const char *input, const char *output) {
    if (input && output && are_one_file(input, output))
        quit(EXIT_BAD_INPUT, "%s is an input of this run, and would be overwritten", output);
}
