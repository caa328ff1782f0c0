#include "cli/drafts.h"

#include "cli/messages.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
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
    struct sigaction tidy = {.sa_handler = discard_and_die};
    struct sigaction before;
    for (size_t s = 0; s < sizeof signals / sizeof signals[0]; s++)
        if (sigaction(signals[s], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[s], &tidy, NULL);
}

static _Noreturn void cannot_write(int status, const char *path, int cause) {
    quit(status, "%s: cannot write it: %s", path, cause ? strerror(cause) : "the write failed");
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return S_ISREG(a->st_mode) && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool are_one_file(const char *a, const char *b) {
    struct stat of_a, of_b;
    return stat(a, &of_a) == 0 && stat(b, &of_b) == 0 && is_same_file(&of_a, &of_b);
}

static bool writes_to(int descriptor, const struct stat *file) {
    struct stat open_file;
    return fstat(descriptor, &open_file) == 0 && is_same_file(&open_file, file) &&
           (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

/* The descriptor behind a name such as /dev/stdout or /dev/fd/3, or -1. Replacing a file that the
 * shell has redirected would lose what it held, and whatever is written to it afterwards. */
static int redirection_to(const char *path, const struct stat *file) {
    if (writes_to(STDOUT_FILENO, file)) return STDOUT_FILENO;
    if (writes_to(STDERR_FILENO, file)) return STDERR_FILENO;
    struct stat name;
    bool is_alias =
        lstat(path, &name) == 0 && (S_ISLNK(name.st_mode) || !strncmp(path, "/dev/", 5));
    DIR *descriptors = is_alias ? opendir("/dev/fd") : NULL;
    if (!descriptors) return -1;
    int found = -1;
    for (const struct dirent *entry; found < 0 && (entry = readdir(descriptors));)
        if (*entry->d_name != '.' && writes_to(atoi(entry->d_name), file))
            found = atoi(entry->d_name);
    closedir(descriptors);
    return found;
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
    int redirection = exists ? redirection_to(path, &existing) : -1;
    if (!strcmp(path, "-") || redirection == STDOUT_FILENO)
        draft->file = stdout;
    else if (redirection >= 0)
        draft->file = fdopen(dup(redirection), "wb");
    else if (!exists)
        draft->file = open_beside(draft, path, NULL);
    else if (!S_ISREG(existing.st_mode))
        draft->file = fopen(path, "wb");
    else if (access(path, W_OK) == 0)
        draft->file = open_beside(draft, path, &existing);
    if (!draft->file) cannot_write(EXIT_BAD_INPUT, path, errno);
    return draft;
}

static bool close_whole(Draft *draft) {
    FILE *file = draft->file;
    if (!file) return true;
    /* Without the sync, a power cut soon after the rename could leave neither file whole. */
    bool replaces = *draft->name && access(draft->target, F_OK) == 0;
    if (fflush(file) != 0 || ferror(file)) return false;
    if (replaces && fsync(fileno(file)) != 0 && errno != EINVAL) return false;
    draft->file = NULL;
    return file == stdout || fclose(file) == 0;
}

void finish_draft(Draft *draft) {
    if (!draft || close_whole(draft)) return;
    draft->is_spoilt = true;
    cannot_write(EXIT_FAILED, draft->target, errno);
}

bool try_to_keep_draft(Draft *draft) {
    if (draft->is_spoilt || !close_whole(draft) ||
        (*draft->name && rename(draft->name, draft->target) != 0)) {
        draft->is_spoilt = true;
        return false;
    }
    *draft->name = *draft->target = '\0';
    return true;
}

void keep_draft(Draft *draft) {
    if (draft && !try_to_keep_draft(draft)) cannot_write(EXIT_FAILED, draft->target, errno);
}

void discard_draft(Draft *draft) {
    if (!draft) return;
    if (draft->file && draft->file != stdout) fclose(draft->file);
    if (*draft->name) unlink(draft->name);
    *draft = (Draft){0};
}

void protect_input(const char *input, const char *output) {
    if (input && output && are_one_file(input, output))
        quit(EXIT_BAD_INPUT, "%s is an input of this run, and would be overwritten", output);
}
