/* Reads flags and their values. Anything wrong quits with status 2 and names the flag. */
#ifndef DROVE_CLI_ARGUMENTS_H
#define DROVE_CLI_ARGUMENTS_H

#include <drove/kernel.h>
#include <stdbool.h>

typedef struct Flag {
    const char *name; /* with its dashes; NULL ends a list */
    void (*take)(void *settings, const char *flag, const char *value);
    size_t switch_at; /* without `take` there is no value: the offset of a bool to set */
} Flag;

/* Takes "--flag value" and "--flag=value". Returns how many other words there were, and leaves
 * them at the start of `words`. --help prints `help` and exits. */
int parse_flags(int count, char **words, const Flag *flags, void *settings, const char *help);

uint64_t parse_whole(const char *flag, const char *text, uint64_t least, uint64_t most);
/* Below 2^53, so that JSON holds it exactly. */
uint64_t parse_seed(const char *flag, const char *text);
double parse_real(const char *flag, const char *text, double least, double most);

enum { MOST_VALUES = 64 };

typedef struct List {
    double value[MOST_VALUES];
    size_t count;
} List;

/* Appends values that are set apart by commas. */
typedef double (*Parser)(const char *flag, const char *text);
void parse_list(List *list, const char *flag, const char *text, Parser parse);

/* Quits too if this machine cannot run it. */
drove_isa parse_isa(const char *flag, const char *text);

#endif
