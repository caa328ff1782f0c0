/* Error messages, and the checks that every entry point shares. */
#ifndef DROVE_ERRORS_H
#define DROVE_ERRORS_H

#include "base/compiler.h"

#include <drove/kernel.h>

PRINTF_LIKE(2, 3) void drove_describe(drove_error *error, const char *format, ...);

/* Writes the message and yields `status`. A macro, so that analysers can see which. */
#define drove_fail(error, status, ...) (drove_describe(error, __VA_ARGS__), (status))

/* The message begins with `what` and its number, unless that is SIZE_MAX. */
PRINTF_LIKE(4, 5)
void drove_describe_item(drove_error *error, const char *what, size_t number, const char *format,
                         ...);

#define drove_refuse_item(error, what, number, ...)                                                \
    (drove_describe_item(error, what, number, __VA_ARGS__), DROVE_BAD_INPUT)

/* If `status` is bad input, notes what its message is about. Yields `status`. */
static inline drove_status blame(drove_status status, drove_error *error, drove_fault fault,
                                 size_t index) {
    if (status != DROVE_BAD_INPUT || !error) return status;
    error->fault = fault;
    error->index = index;
    return status;
}

static inline drove_status drove_fail_null(drove_error *error, const char *argument) {
    return drove_fail(error, DROVE_BAD_INPUT, "%s is NULL", argument);
}

#endif
