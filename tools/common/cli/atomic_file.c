#include "cli/atomic_file.h"

#include "cli/messages.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OUTPUTS = 8 };
static AtomicFile outputs[MAX_OUTPUTS];

static void remove_temp_files(void) {
    for (int d = 0; d < MAX_OUTPUTS; d++)
        if (*outputs[d].temp_path) unlink(outputs[d].temp_path);
}

static void clean_up_and_reraise(int number) {
    remove_temp_files();
    signal(number, SIG_DFL);
    raise(number);
}

static void install_cleanup_handlers(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    static bool installed;
    if (installed) return;
    installed = true;
    atexit(remove_temp_files);
    /* Not signal(), which may reset the handler on entry and let a second signal in first. */
    struct sigaction cleanup = {.sa_handler = clean_up_and_reraise};
    struct sigaction before;
    for (size_t s = 0; s < sizeof signals / sizeof signals[0]; s++)
        if (sigaction(signals[s], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[s], &cleanup, NULL);
}

static _Noreturn void cannot_write(int status, const char *path, int cause) {
    fatal(status, "%s: cannot write it: %s", path, cause ? strerror(cause) : "the write failed");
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
    struct stat link;
    bool is_alias =
        lstat(path, &link) == 0 && (S_ISLNK(link.st_mode) || !strncmp(path, "/dev/", 5));
    DIR *descriptors = is_alias ? opendir("/dev/fd") : NULL;
    if (!descriptors) return -1;
    int found = -1;
    for (const struct dirent *entry; found < 0 && (entry = readdir(descriptors));)
        if (*entry->d_name != '.' && writes_to(atoi(entry->d_name), file))
            found = atoi(entry->d_name);
    closedir(descriptors);
    return found;
}

/* A name may be taken by a file left by a run that was killed, since process ids come round. */
static FILE *open_temp_file(AtomicFile *output, const char *path, const struct stat *existing) {
    if (!realpath(path, output->target))
        snprintf(output->target, sizeof output->target, "%s", path);
    install_cleanup_handlers();
    char temp_path[sizeof output->temp_path];
    int file;
    long number = getpid();
    do {
        snprintf(temp_path, sizeof temp_path, "%s.%ld.draft", output->target, number++);
        for (int d = 0; d < MAX_OUTPUTS; d++)
            if (are_one_file(temp_path, outputs[d].temp_path))
                fatal(EXIT_BAD_INPUT, "%s is named for two outputs", path);
        file = open(temp_path, O_WRONLY | O_CREAT | O_EXCL, existing ? 0600 : 0666);
    } while (file < 0 && errno == EEXIST);
    if (file < 0) return NULL;
    memcpy(output->temp_path, temp_path, sizeof temp_path);
    if (existing) fchmod(file, existing->st_mode & 0777);
    return fdopen(file, "wb");
}

AtomicFile *open_atomic_file(const char *path) {
    AtomicFile *output = outputs;
    while (*output->target)
        if (++output == outputs + MAX_OUTPUTS)
            fatal(EXIT_FAILED, "over %d outputs at once", MAX_OUTPUTS);
    if (!*path) fatal(EXIT_BAD_INPUT, "the name of an output file is empty");
    snprintf(output->target, sizeof output->target, "%s", path);
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    int redirection = exists ? redirection_to(path, &existing) : -1;
    if (!strcmp(path, "-") || redirection == STDOUT_FILENO)
        output->file = stdout;
    else if (redirection >= 0)
        output->file = fdopen(dup(redirection), "wb");
    else if (!exists)
        output->file = open_temp_file(output, path, NULL);
    else if (!S_ISREG(existing.st_mode))
        output->file = fopen(path, "wb");
    else if (access(path, W_OK) == 0)
        output->file = open_temp_file(output, path, &existing);
    if (!output->file) cannot_write(EXIT_BAD_INPUT, path, errno);
    return output;
}

static bool flush_and_close(AtomicFile *output) {
    FILE *file = output->file;
    if (!file) return true;
    /* Without the sync, a power cut soon after the rename could leave neither file whole. */
    bool replaces = *output->temp_path && access(output->target, F_OK) == 0;
    if (fflush(file) != 0 || ferror(file)) return false;
    if (replaces && fsync(fileno(file)) != 0 && errno != EINVAL) return false;
    output->file = NULL;
    return file == stdout || fclose(file) == 0;
}

void close_atomic_file(AtomicFile *output) {
    if (!output || flush_and_close(output)) return;
    output->write_failed = true;
    cannot_write(EXIT_FAILED, output->target, errno);
}

bool try_commit_atomic_file(AtomicFile *output) {
    if (output->write_failed || !flush_and_close(output) ||
        (*output->temp_path && rename(output->temp_path, output->target) != 0)) {
        output->write_failed = true;
        return false;
    }
    *output->temp_path = *output->target = '\0';
    return true;
}

void commit_atomic_file(AtomicFile *output) {
    if (output && !try_commit_atomic_file(output)) cannot_write(EXIT_FAILED, output->target, errno);
}

void discard_atomic_file(AtomicFile *output) {
    if (!output) return;
    if (output->file && output->file != stdout) fclose(output->file);
    if (*output->temp_path) unlink(output->temp_path);
    *output = (AtomicFile){0};
}

void protect_input(const char *input, const char *output) {
    if (input && output && are_one_file(input, output))
        fatal(EXIT_BAD_INPUT, "%s is an input of this run, and would be overwritten", output);
}
