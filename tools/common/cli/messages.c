#include "cli/messages.h"

#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *name_of_program = "drove";
static bool progress_is_showing;

void start_program(const char *name) { name_of_program = name; }
const char *program_name(void) { return name_of_program; }

void clear_progress(void) {
    if (progress_is_showing) fputs("\r\033[K", stderr);
    progress_is_showing = false;
}

void show_progress(const char *format, ...) {
    if (!isatty(STDERR_FILENO)) return;
    clear_progress();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    progress_is_showing = true;
}

static void vlog_message(const char *format, va_list arguments) {
    clear_progress();
    fprintf(stderr, "%s: ", name_of_program);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void log_message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vlog_message(format, arguments);
    va_end(arguments);
}

void fatal(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vlog_message(format, arguments);
    va_end(arguments);
    exit(status);
}

void require(drove_status status, const drove_error *error) {
    bool is_the_machines = status == DROVE_OUT_OF_MEMORY || status == DROVE_DEVICE_FAILED;
    if (status != DROVE_OK)
        fatal(is_the_machines ? EXIT_FAILED : EXIT_BAD_INPUT, "%s", error->message);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) fatal(EXIT_FAILED, "no memory for %zu items of %zu bytes", count, size);
    return memory;
}

int finish_program(int status) {
    clear_progress();
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    log_message("cannot write the results: %s", errno ? strerror(errno) : "standard output failed");
    return EXIT_FAILED;
}
