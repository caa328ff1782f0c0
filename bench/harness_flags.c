#include "harness_flags.h"

#include "cli/arguments.h"
#include "cli/messages.h"
#include "harness.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *value_after(const char *arg, const char *prefix, const char *otherwise) {
    return strncmp(arg, prefix, strlen(prefix)) != 0 ? otherwise : arg + strlen(prefix);
}

/* `choices` is a list such as "json, csv". A NULL value means that none was given. */
static void check_choice(const char *flag, const char *value, const char *choices) {
    if (!value) return;
    for (const char *choice = choices; *choice; choice += strspn(choice, ", ")) {
        size_t length = strcspn(choice, ",");
        if (strlen(value) == length && !strncmp(choice, value, length)) return;
        choice += length;
    }
    fatal(EXIT_BAD_INPUT, "%s has the bad value '%s'; choose from %s", flag, value, choices);
}

/* As Google Benchmark reads it: given bare, or with any value but these. */
static bool is_switched_on(const char *arg, const char *flag, bool otherwise) {
    const char *rest = value_after(arg, flag, NULL);
    if (!rest || (*rest && *rest != '=')) return otherwise;
    static const char *const off[] = {"=0", "=f", "=n", "=false", "=no", "=off"};
    for (size_t n = 0; n < sizeof off / sizeof *off; n++)
        if (!strcasecmp(rest, off[n])) return false;
    return true;
}

static void note_switches(HarnessFlags *flags, int argc, char **argv) {
    const char *repetitions = "1";
    for (char **arg = argv + 1; arg < argv + argc; arg++) {
        repetitions = value_after(*arg, "--benchmark_repetitions=", repetitions);
        flags->is_filtered |= value_after(*arg, "--benchmark_filter=", NULL) != NULL;
        flags->only_lists = is_switched_on(*arg, "--benchmark_list_tests", flags->only_lists);
        flags->is_interleaved =
            is_switched_on(*arg, "--benchmark_enable_random_interleaving", flags->is_interleaved);
    }
    /* It would time nothing for 0, and abort for less. */
    flags->repetitions =
        (uint32_t)parse_integer("--benchmark_repetitions", repetitions, 1, 1000000);
}

static HarnessFlags find_formats(int argc, char **argv) {
    const char *file_format = getenv("BENCHMARK_OUT_FORMAT");
    HarnessFlags formats = {.display = getenv("BENCHMARK_FORMAT"),
                            .file = file_format ? file_format : "json",
                            .path = getenv("BENCHMARK_OUT")};
    for (char **arg = argv + 1; arg < argv + argc; arg++) {
        formats.display = value_after(*arg, "--benchmark_format=", formats.display);
        formats.file = value_after(*arg, "--benchmark_out_format=", formats.file);
        formats.path = value_after(*arg, "--benchmark_out=", formats.path);
        check_choice("--benchmark_time_unit", value_after(*arg, "--benchmark_time_unit=", NULL),
                     "ns, us, ms, s");
        if (!strcmp(*arg, "--benchmark_color=")) fatal(EXIT_BAD_INPUT, "%s needs a value", *arg);
    }
    check_choice("--benchmark_format", formats.display, "json, csv, console");
    check_choice("--benchmark_out_format", formats.file, "json, csv, console");
    if (!formats.path || !*formats.path) formats.file = NULL;
    return formats;
}

/* Seconds may be written 0.5 or 0.5s. Each version of Google Benchmark takes only one of those. */
static char *min_time_flag(const char *value) {
    static char flag[96];
    char *unit;
    double seconds = strtod(value, &unit);
    bool counts_iterations = !strcmp(unit, "x") && *harness_seconds_suffix();
    if (!(seconds >= 0) || unit == value || (*unit && strcmp(unit, "s") != 0 && !counts_iterations))
        fatal(EXIT_BAD_INPUT, "--benchmark_min_time is '%s'; it must be seconds, such as 0.5",
              value);
    snprintf(flag, sizeof flag, "--benchmark_min_time=%.12g%s", seconds,
             counts_iterations ? "x" : harness_seconds_suffix());
    return flag;
}

int start_harness(HarnessFlags *flags, int argc, char **argv, char **args, const char *help) {
    *flags = find_formats(argc, argv);
    note_switches(flags, argc, argv);
    /* Google Benchmark would empty the real file at once, and it ignores failed writes. */
    static char unused_file[] = "--benchmark_out=/dev/null";
    const char *min_time = getenv("BENCHMARK_MIN_TIME");
    if (!min_time) min_time = "0.25";
    int count = 0;
    args[count++] = argv[0];
    for (int at = 1; at < argc; at++) {
        if (!strcmp(argv[at], "--help")) {
            fputs(help, stdout);
            exit(finish_program(EXIT_DONE));
        }
        const char *value = value_after(argv[at], "--benchmark_min_time=", NULL);
        if (value)
            min_time = value;
        else
            args[count++] = argv[at];
    }
    args[count++] = min_time_flag(min_time);
    flags->min_time = strchr(min_time, 'x') ? 0 : strtod(min_time, NULL);
    if (flags->file) args[count++] = unused_file;
    harness_start(&count, args);
    for (int at = 1; at < count; at++)
        if (value_after(args[at], "--benchmark_", NULL))
            fatal(EXIT_BAD_INPUT,
                  "Google Benchmark does not accept %s: check the name, and that the value follows "
                  "an =",
                  args[at]);
    return count - 1;
}
