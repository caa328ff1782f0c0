/* A text file in memory, whatever its encoding, and errors that point into it. */
#ifndef DROVE_IO_TEXT_SOURCE_H
#define DROVE_IO_TEXT_SOURCE_H

#include "io/text/buffer.h"

#include <drove/kernel.h>

#define MAX_FILE_BYTES ((size_t)2 << 30)

enum { MAX_TITLE_LINES = 100 }; /* above a header */

typedef struct Source {
    const char *name;
    Buffer text; /* no byte-order mark and no NUL; every line ends in '\n' alone */
    drove_error *error;
} Source;

/* UTF-16 becomes UTF-8, and other bytes stay as they are. Close it even after a failure. */
drove_status drove_source_open(Source *source, const char *path, drove_error *error);
/* Leaves the bytes as they are. */
drove_status drove_source_open_binary(Source *source, const char *path, drove_error *error);
/* For UTF-8 that is already in memory. */
drove_status drove_source_from_text(Source *source, const char *name, const char *text,
                                    drove_error *error);
/* The same for bytes in any encoding. The source has its name and error, and no text yet. */
drove_status drove_source_from_bytes(Source *source, const char *bytes, size_t length);
void drove_source_close(Source *source);

/* The path of a file that another names. It is from malloc, and NULL if there is no memory. */
char *drove_path_beside(const char *other, const char *name);

/* Where the line after the one at `at` starts. */
static inline size_t after_line(const Buffer *text, size_t at) {
    const char *end = (const char *)memchr(text->bytes + at, '\n', text->length - at);
    return (size_t)(end - text->bytes) + 1;
}

/* From 1. */
size_t drove_line_at(const char *text, const char *at);

/* Writes "name:line: cause", without the line if that is 0. Returns `source`. */
__attribute__((format(printf, 3, 4))) const Source *
drove_source_describe(const Source *source, size_t line, const char *format, ...);

/* Appends such a message to a list of drove_errors. */
__attribute__((format(printf, 4, 5))) void drove_source_warn(const Source *source, Buffer *warnings,
                                                             size_t line, const char *format, ...);

/* NULL past the last. */
static inline const char *warning_at(const Buffer *warnings, size_t index) {
    const drove_error *list = (const drove_error *)(const void *)warnings->bytes;
    return index < warnings->length / sizeof *list ? list[index].message : NULL;
}

static inline drove_status bad_input_in(const Source *source) {
    (void)source;
    return DROVE_BAD_INPUT;
}

/* Describes the fault and gives DROVE_BAD_INPUT. A macro, since a variadic function is not inlined
 * and the compiler would not see that it always fails. */
#define source_reject(source, line, ...)                                                           \
    bad_input_in(drove_source_describe(source, line, __VA_ARGS__))

static inline drove_status fault_in(const Source *source, drove_fault fault) {
    if (source->error) source->error->fault = fault;
    return DROVE_BAD_INPUT;
}

/* The same, where one of the reader's options would mend it. */
#define source_needs(fault, source, line, ...)                                                     \
    fault_in(drove_source_describe(source, line, __VA_ARGS__), fault)

static inline drove_status source_out_of_memory(const Source *source) {
    drove_source_describe(source, 0, "there is not enough memory to read it");
    return DROVE_OUT_OF_MEMORY;
}

#endif
