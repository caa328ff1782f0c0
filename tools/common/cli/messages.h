/* How the programs speak on standard error, and how they end. */
#ifndef DROVE_CLI_MESSAGES_H
#define DROVE_CLI_MESSAGES_H

#include <drove/io.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_BAD_INPUT = 2 };

/* Call first. `name` starts every message. */
void start_program(const char *name);
const char *program_name(void);

/* Prints one line. */
__attribute__((format(printf, 1, 2))) void log_message(const char *format, ...);

/* Prints one line and exits with `status`. */
__attribute__((format(printf, 2, 3))) _Noreturn void fatal(int status, const char *format, ...);

/* Shows what is going on in a line that the next one replaces. Only on a terminal. */
__attribute__((format(printf, 1, 2))) void show_progress(const char *format, ...);
void clear_progress(void);

/* Quits with the library's message unless `status` is DROVE_OK. */
void require(drove_status status, const drove_error *error);

/* Zeroed memory; quits if there is none. */
void *allocate(size_t count, size_t size);

/* Returns `status`, or EXIT_FAILED if the results did not all reach standard output. */
int finish_program(int status);

#endif
