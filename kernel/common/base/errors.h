/* Error messages, and the checks that every entry point shares. */
#ifndef DROVE_ERRORS_H
#define DROVE_ERRORS_H

#include "base/compiler.h"

#include <drove/kernel.h>

PRINTF_LIKE(2, 3) void drove_describe(drove_error *error, const char *format, ...);

/* Writes the message and yields `status`. A macro, so that analysers can see which. */
#define drove_fail(error, status, ...) (drove_describe(error, __VA_ARGS__), (status))

static inline drove_status drove_fail_null(drove_error *error, const char *argument) {
    return drove_fail(error, DROVE_BAD_INPUT, "%s is NULL", argument);
}

#endif
