/* Atomic output: a temporary file beside the real one is renamed at the end, so that a failed or
 * interrupted run leaves earlier files whole. Any that are not committed are deleted on exit. */
#ifndef DROVE_CLI_ATOMIC_FILE_H
#define DROVE_CLI_ATOMIC_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct AtomicFile {
    char target[PATH_MAX];
    char temp_path[PATH_MAX + 32]; /* empty for a pipe, a device or a redirection */
    FILE *file;
    bool write_failed; /* it must then never be committed */
} AtomicFile;

/* Quits with status 2 if the path cannot be written. "-" is standard output. */
AtomicFile *open_atomic_file(const char *path);

/* Quits with status 2 if the two are one file. Either may be NULL. */
void protect_input(const char *input, const char *output);

/* Closes it, and quits with status 1 if anything did not reach it. */
void close_atomic_file(AtomicFile *output);

/* Closes it if need be, and puts it in its place. NULL is allowed in both. */
void commit_atomic_file(AtomicFile *output);

/* The same without quitting, for a handler that runs on exit. Returns whether it is in place. */
bool try_commit_atomic_file(AtomicFile *output);

/* Leaves any earlier file as it was. NULL is allowed. */
void discard_atomic_file(AtomicFile *output);

#endif
