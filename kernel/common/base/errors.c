#include "base/errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void drove_describe(drove_error *error, const char *format, ...) {
    if (!error) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->fault = DROVE_FAULT_OTHER;
    error->after_name = 0;
    error->index = 0;
}

void drove_describe_item(drove_error *error, const char *what, size_t number, const char *format,
                         ...) {
    if (!error) return;
    if (number == SIZE_MAX)
        drove_describe(error, "%s", what);
    else
        drove_describe(error, "%s %zu", what, number);
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
    error->after_name = (uint32_t)used + (*format == ':');
}
