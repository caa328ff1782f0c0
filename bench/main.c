#include "cli/arguments.h"
#include "cli/messages.h"
#include "context.h"
#include "harness.h"
#include "results_file.h"
#include "runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Google Benchmark keeps its flags to itself, so the few that matter here are read beforehand. */
typedef struct Formats {
    const char *display, *file, *path;
} Formats;

static const char *value_after(const char *word, const char *prefix, const char *otherwise) {
    return strncmp(word, prefix, strlen(prefix)) != 0 ? otherwise : word + strlen(prefix);
}

static Formats find_formats(int argc, char **argv) {
    const char *file_format = getenv("BENCHMARK_OUT_FORMAT");
    Formats formats = {getenv("BENCHMARK_FORMAT"), file_format ? file_format : "json",
                       getenv("BENCHMARK_OUT")};
    for (char **word = argv + 1; word < argv + argc; word++) {
        formats.display = value_after(*word, "--benchmark_format=", formats.display);
        formats.file = value_after(*word, "--benchmark_out_format=", formats.file);
        formats.path = value_after(*word, "--benchmark_out=", formats.path);
        /* It would time nothing for 0, and abort for less. */
        parse_whole("--benchmark_repetitions", value_after(*word, "--benchmark_repetitions=", "1"),
                    1, 1000000);
    }
    if (!formats.path || !*formats.path) formats.file = NULL;
    return formats;
}

static void refuse_google_flag(void) {
    quit(EXIT_BAD_INPUT, "a --benchmark_ flag has a bad value: formats are json, csv or console, "
                         "and time units ns, us, ms or s");
}

/* Returns how many words are left for drove-bench in `words`, after the program's name. */
static int start_harness(int argc, char **argv, char **words, const Formats *formats) {
    static char shorter_time[] = "--benchmark_min_time=0.25";
    int count = 0;
    words[count++] = argv[0];
    if (!getenv("BENCHMARK_MIN_TIME")) words[count++] = shorter_time; /* the user's comes later */
    for (int at = 1; at < argc; at++) {
        if (!strcmp(argv[at], "--help")) {
            fputs(bench_help, stdout);
            exit(finish_program(EXIT_DONE));
        }
        words[count++] = argv[at];
    }
    if (formats->file) words[count++] = begin_results_file(formats->path);
    harness_start(&count, words, refuse_google_flag);
    for (int at = 1; at < count; at++)
        if (value_after(words[at], "--benchmark_", NULL))
            quit(EXIT_BAD_INPUT,
                 "Google Benchmark does not accept %s: check the name, and that the value follows "
                 "an = with no unit",
                 words[at]);
    return count - 1;
}

static bool same_file(const char *one, const char *other) {
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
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
    char **words = allocate((size_t)argc + 3, sizeof *words);
    read_settings(&settings, start_harness(argc, argv, words, &formats), words + 1);
    if (formats.file && settings.file && same_file(formats.path, settings.file_path))
        quit(EXIT_BAD_INPUT, "%s: --benchmark_out would overwrite the agents", formats.path);
    open_machine(&machine, settings.pinning);
    make_plan(&plan, &settings, machine.all_threads);
    describe_context(&machine, &plan, &settings);

    RunEnd end = run_plan(&plan, &settings, &machine, formats.display, formats.file);
    if (end == RUN_DONE) keep_results_file(formats.file);
    close_machine(&machine);
    free(words);
    return finish_program(end == RUN_FAILED ? EXIT_FAILED : EXIT_DONE);
}
