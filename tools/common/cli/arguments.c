/* Not getopt_long: it accepts abbreviations, which any later flag could make ambiguous. */
#include "cli/arguments.h"

#include "cli/messages.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Flag *find_flag(const Flag *flags, const char *arg) {
    size_t length = strcspn(arg, "=");
    for (const Flag *flag = flags; flag->name; flag++)
        if (strlen(flag->name) == length && !strncmp(flag->name, arg, length)) return flag;
    fatal(EXIT_BAD_INPUT, "there is no flag %.*s; see %s --help", (int)length, arg, program_name());
}

/* Returns 1 if the value was the next word, else 0. */
static int apply_flag(const Flag *flag, void *settings, const char *equals, const char *next) {
    if (!flag->parse) {
        if (equals) fatal(EXIT_BAD_INPUT, "%s takes no value", flag->name);
        *(bool *)((char *)settings + flag->bool_offset) = true;
        return 0;
    }
    if (!equals && !next) fatal(EXIT_BAD_INPUT, "%s needs a value", flag->name);
    flag->parse(settings, flag->name, equals ? equals + 1 : next);
    return !equals;
}

int parse_flags(int count, char **args, const Flag *flags, void *settings, const char *help) {
    int others = 0;
    bool flags_ended = false;
    for (int at = 0; at < count; at++) {
        char *arg = args[at];
        if (flags_ended || arg[0] != '-' || !arg[1]) {
            args[others++] = arg;
        } else if (!strcmp(arg, "--")) {
            flags_ended = true;
        } else if (!strcmp(arg, "--help") || !strcmp(arg, "-h")) {
            fputs(help, stdout);
            exit(finish_program(EXIT_DONE));
        } else {
            at += apply_flag(find_flag(flags, arg), settings, strchr(arg, '='),
                             at + 1 < count ? args[at + 1] : NULL);
        }
    }
    return others;
}

static double parse_number(const char *text) {
    char *rest;
    double number = strtod(text, &rest);
    return rest == text || *rest || strpbrk(text, "xX") ? NAN : number;
}

uint64_t parse_integer(const char *flag, const char *text, uint64_t min, uint64_t max) {
    double number = parse_number(text);
    if (number >= (double)min && number <= (double)max && number == floor(number))
        return (uint64_t)number;
    fatal(EXIT_BAD_INPUT, "%s is '%s'; it must be a whole number from %" PRIu64 " to %" PRIu64,
          flag, text, min, max);
}

uint64_t parse_seed(const char *flag, const char *text) {
    return parse_integer(flag, text, 0, (UINT64_C(1) << 53) - 1);
}

double parse_real(const char *flag, const char *text, double min, double max) {
    double number = parse_number(text);
    if (number >= min && number <= max) return number;
    fatal(EXIT_BAD_INPUT, "%s is '%s'; it must be a number from %.10g to %.10g", flag, text, min,
          max);
}

drove_isa parse_isa(const char *flag, const char *text) {
    char available[64] = "";
    bool known = false;
    for (drove_isa isa = DROVE_ISA_BEST; drove_isa_name(isa); isa++) {
        bool named = !strcmp(text, drove_isa_name(isa));
        known |= named;
        if (!drove_isa_available(isa)) continue;
        if (named) return isa;
        size_t used = strlen(available);
        if (isa != DROVE_ISA_BEST)
            snprintf(available + used, sizeof available - used, " %s", drove_isa_name(isa));
    }
    fatal(EXIT_BAD_INPUT, "%s is '%s', which %s; this machine has:%s", flag, text,
          known ? "this machine cannot run" : "is not an instruction set", available);
}

void parse_list(List *list, const char *flag, const char *text, Parser parse) {
    for (;; text++) {
        char item[64];
        size_t length = strcspn(text, ",");
        if (length >= sizeof item) fatal(EXIT_BAD_INPUT, "%s has a value that is too long", flag);
        if (list->count == MAX_VALUES)
            fatal(EXIT_BAD_INPUT, "%s takes at most %d values", flag, MAX_VALUES);
        snprintf(item, sizeof item, "%.*s", (int)length, text);
        list->value[list->count++] = parse(flag, item);
        text += length;
        if (!*text) return;
    }
}
