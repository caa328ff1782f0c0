/* A program whose first word says what to do. */
#ifndef DROVE_CLI_SUBCOMMANDS_H
#define DROVE_CLI_SUBCOMMANDS_H

typedef struct Subcommand {
    const char *name, *summary; /* a NULL name ends a list */
    int (*run)(int count, char **args);
} Subcommand;

/* Also answers --help and --version. Returns the status to exit with. */
int run_subcommand(const Subcommand *commands, const char *example, int count, char **args);

#endif
