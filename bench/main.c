#include "cli/arguments.h"
#include "cli/atomic_file.h"
#include "cli/messages.h"
#include "context.h"
#include "harness.h"
#include "runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Google Benchmark keeps its flags to itself, so the few that matter here are read beforehand. */
typedef struct Formats {
    const char *display, *file, *path;
} Formats;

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

static void note_harness_flags(Settings *settings, int argc, char **argv) {
    const char *repetitions = "1";
    for (char **arg = argv + 1; arg < argv + argc; arg++) {
        repetitions = value_after(*arg, "--benchmark_repetitions=", repetitions);
        settings->is_filtered |= value_after(*arg, "--benchmark_filter=", NULL) != NULL;
        settings->only_lists = is_switched_on(*arg, "--benchmark_list_tests", settings->only_lists);
        settings->is_interleaved = is_switched_on(*arg, "--benchmark_enable_random_interleaving",
                                                  settings->is_interleaved);
    }
    /* It would time nothing for 0, and abort for less. */
    settings->repetitions =
        (uint32_t)parse_integer("--benchmark_repetitions", repetitions, 1, 1000000);
}

static Formats find_formats(int argc, char **argv) {
    const char *file_format = getenv("BENCHMARK_OUT_FORMAT");
    Formats formats = {getenv("BENCHMARK_FORMAT"), file_format ? file_format : "json",
                       getenv("BENCHMARK_OUT")};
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

/* Returns how many words are left for drove-bench in `args`, after the program's name. */
static int start_harness(int argc, char **argv, char **args, const Formats *formats,
                         Settings *settings) {
    /* Google Benchmark would empty the real file at once, and it ignores failed writes. */
    static char unused_file[] = "--benchmark_out=/dev/null";
    const char *min_time = getenv("BENCHMARK_MIN_TIME");
    if (!min_time) min_time = "0.25";
    int count = 0;
    args[count++] = argv[0];
    for (int at = 1; at < argc; at++) {
        if (!strcmp(argv[at], "--help")) {
            fputs(bench_help, stdout);
            exit(finish_program(EXIT_DONE));
        }
        const char *value = value_after(argv[at], "--benchmark_min_time=", NULL);
        if (value)
            min_time = value;
        else
            args[count++] = argv[at];
    }
    args[count++] = min_time_flag(min_time);
    settings->min_time = strchr(min_time, 'x') ? 0 : strtod(min_time, NULL);
    if (formats->file) args[count++] = unused_file;
    harness_start(&count, args);
    for (int at = 1; at < count; at++)
        if (value_after(args[at], "--benchmark_", NULL))
            fatal(EXIT_BAD_INPUT,
                  "Google Benchmark does not accept %s: check the name, and that the value follows "
                  "an =",
                  args[at]);
    return count - 1;
}

/* NULL for no path. */
static AtomicFile *open_output(const char *path, const Settings *settings) {
    if (!path) return NULL;
    protect_input(settings->file_path, path);
    for (size_t i = 0; settings->scene && drove_scene_file(settings->scene->scene, i); i++)
        protect_input(drove_scene_file(settings->scene->scene, i), path);
    return open_atomic_file(path);
}

int main(int argc, char **argv) {
    static Plan plan;
    static Settings settings;
    static Machine machine;

    start_program("drove-bench");
    if (argc == 2 && !strcmp(argv[1], "--version")) {
        printf("drove-bench %s\n", drove_version());
        return finish_program(EXIT_DONE);
    }
    Formats formats = find_formats(argc, argv);
    char **args = allocate((size_t)argc + 3, sizeof *args);
    note_harness_flags(&settings, argc, argv);
    read_settings(&settings, start_harness(argc, argv, args, &formats, &settings), args + 1);
    AtomicFile *results = open_output(formats.file ? formats.path : NULL, &settings);
    AtomicFile *timeline = open_output(settings.timeline_path, &settings);
    if (results && timeline && !strcmp(results->target, timeline->target))
        fatal(EXIT_BAD_INPUT, "--timeline and --benchmark_out name the same file");
    open_machine(&machine, settings.pinning);
    make_plan(&plan, &settings, &machine);
    describe_context(&machine, &plan, &settings);

    Outputs outputs = {formats.display, formats.file, results ? results->file : NULL,
                       timeline ? timeline->file : NULL};
    RunEnd end = run_plan(&plan, &settings, &machine, &outputs);
    if (end == RUN_DONE) {
        commit_atomic_file(results);
        commit_atomic_file(timeline);
    }
    close_machine(&machine);
    free(args);
    return finish_program(end == RUN_FAILED ? EXIT_FAILED : EXIT_DONE);
}
