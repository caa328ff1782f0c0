/* Output is written to a draft beside the real file and renamed at the end, so that a failed or
 * interrupted run leaves earlier files whole. Drafts that are not kept are deleted on exit. */
#ifndef DROVE_CLI_DRAFTS_H
#define DROVE_CLI_DRAFTS_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct Draft {
    char target[PATH_MAX];
    char name[PATH_MAX + 32]; /* empty for a pipe, a device or a redirection: no draft */
    FILE *file;
    bool is_spoilt; /* a write failed, so it must never be kept */
} Draft;

/* Quits with status 2 if the path cannot be written. "-" is standard output. */
Draft *begin_draft(const char *path);

/* Quits with status 2 if the two are one file. Either may be NULL. */
void protect_input(const char *input, const char *output);

/* Closes it, and quits with status 1 if anything did not reach it. */
void finish_draft(Draft *draft);

/* Finishes it if need be, and puts it in its place. NULL is allowed in both. */
void keep_draft(Draft *draft);

/* The same without quitting, for a handler that runs on exit. Returns whether it is in place. */
bool try_to_keep_draft(Draft *draft);

/* Leaves any earlier file as it was. NULL is allowed. */
void discard_draft(Draft *draft);

#endif
