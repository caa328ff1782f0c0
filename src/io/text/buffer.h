/* A run of bytes that grows. */
#ifndef DROVE_IO_TEXT_BUFFER_H
#define DROVE_IO_TEXT_BUFFER_H

#include "base/huge_pages.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct Buffer {
    char *bytes;
    size_t length, capacity;
} Buffer;

/* Makes room for `more` bytes past the end. */
static inline bool buffer_reserve(Buffer *buffer, size_t more) {
    if (buffer->bytes && more <= buffer->capacity - buffer->length) return true;
    size_t capacity = buffer->length + buffer->length / 2 + more + 64;
    char *bytes = (char *)realloc(buffer->bytes, capacity);
    if (!bytes) return false;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

/* For an empty one that is about to get so many bytes. Small pages would take longer to map than
 * to fill. */
static inline bool buffer_expect(Buffer *buffer, size_t bytes) {
    if (!buffer_reserve(buffer, bytes)) return false;
    drove_advise_huge_pages(buffer->bytes, buffer->capacity);
    return true;
}

static inline bool buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (!buffer_reserve(buffer, length)) return false;
    if (length) memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    return true;
}

#endif
