#include "cli/atomic_file.h"
#include "cli/messages.h"
#include "context.h"
#include "runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    char **args = allocate((size_t)argc + 3, sizeof *args);
    const HarnessFlags *flags = &settings.harness;
    read_settings(&settings, start_harness(&settings.harness, argc, argv, args, bench_help),
                  args + 1);
    AtomicFile *results = open_output(flags->file ? flags->path : NULL, &settings);
    AtomicFile *timeline = open_output(settings.timeline_path, &settings);
    if (results && timeline && !strcmp(results->target, timeline->target))
        fatal(EXIT_BAD_INPUT, "--timeline and --benchmark_out name the same file");
    open_machine(&machine, settings.pinning);
    make_plan(&plan, &settings, &machine);
    describe_context(&machine, &plan, &settings);

    Outputs outputs = {flags->display, flags->file, results ? results->file : NULL,
                       timeline ? timeline->file : NULL};
    RunEnd end = run_plan(&plan, &settings, &machine, &outputs);
    if (end == RUN_DONE) {
        commit_atomic_file(results);
        commit_atomic_file(timeline);
    }
    close_devices();
    close_machine(&machine);
    free(args);
    return finish_program(end == RUN_FAILED ? EXIT_FAILED : EXIT_DONE);
}
