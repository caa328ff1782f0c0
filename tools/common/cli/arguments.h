/* Reads flags and their values. Anything wrong quits with status 2 and names the flag. */
#ifndef DROVE_CLI_ARGUMENTS_H
#define DROVE_CLI_ARGUMENTS_H

#include <drove/kernel.h>
#include <stdbool.h>

typedef struct Flag {
    const char *name; /* with its dashes; NULL ends a list */
    void (*parse)(void *settings, const char *flag, const char *value);
    size_t bool_offset; /* without `parse` there is no value: the offset of a bool to set */
} Flag;

/* Takes "--flag value" and "--flag=value". Returns how many other words there were, and leaves
 * them at the start of `args`. --help prints `help` and exits. */
int parse_flags(int count, char **args, const Flag *flags, void *settings, const char *help);

uint64_t parse_integer(const char *flag, const char *text, uint64_t min, uint64_t max);
/* Below 2^53, so that JSON holds it exactly. */
uint64_t parse_seed(const char *flag, const char *text);
double parse_real(const char *flag, const char *text, double min, double max);

enum { MAX_VALUES = 64 };

typedef struct List {
    double value[MAX_VALUES];
    size_t count;
} List;

/* Appends values that are set apart by commas. */
typedef double (*Parser)(const char *flag, const char *text);
void parse_list(List *list, const char *flag, const char *text, Parser parse);

/* Quits too if this machine cannot run it. */
drove_isa parse_isa(const char *flag, const char *text);

#endif
