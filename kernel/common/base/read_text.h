/* Reads a small file of the system's. Not stdio, which would allocate behind the back of the
 * host's allocator. */
#ifndef DROVE_READ_TEXT_H
#define DROVE_READ_TEXT_H

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

enum { PATH_BYTES = 1024 };

static inline bool read_text(const char *folder, const char *name, char *text, size_t size) {
    char path[PATH_BYTES];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_BYTES) return false;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    ssize_t length = read(file, text, size - 1);
    close(file);
    if (length > 0) text[length] = '\0';
    return length > 0;
}

#endif
