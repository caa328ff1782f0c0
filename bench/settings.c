#include "settings.h"

#include "cli/arguments.h"
#include "cli/messages.h"
#include "scenarios.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char bench_help[] =
    "Usage: drove-bench [FLAGS] [--benchmark_* ...]\n"
    "\n"
    "Times the flocking kernel. With no flags it sweeps 1 to 100,000 sheep on the best\n"
    "instruction set and all cores. Lists run in every combination.\n"
    "\n"
    "  --sheep N,...        flock sizes (default 1,10,100,1000,10000,100000)\n"
    "  --threads N,...      the most threads to use (default: all that are allowed)\n"
    "  --isa NAME,...       an instruction set, such as avx2 (default: the best here)\n"
    "  --scenario NAME,...  uniform (default), settled, scattered, pile, host or pasture\n"
    "  --neighbours K,...   density: how many sheep start within sight (default 20)\n"
    "  --agents FILE.csv    time your own crowd: x,y and optionally id,vx,vy\n"
    "  --weak               weak scaling: --sheep is per thread\n"
    "  --paced              step at 60 Hz with idle gaps, as a game does\n"
    "  --survey             also vary threads, instruction set, density and scenario\n"
    "  --peers              also time nanoflann, DetourCrowd and all-pairs\n"
    "  --ceiling            measure the machine's peak rates (on in any sweep)\n"
    "  --pin HOW            cores (default), smt, spread or none\n"
    "  --brief              leave what --survey and --peers add out of the table\n"
    "\n"
    "Google Benchmark's own flags work, among them --benchmark_format=json|csv|console,\n"
    "--benchmark_out=FILE, --benchmark_repetitions=N, --benchmark_min_time=SECONDS,\n"
    "--benchmark_filter=REGEX and --benchmark_list_tests.\n"
    "\n"
    "Example:\n"
    "  drove-bench --sheep 100000 --threads 1,2 --benchmark_out=results.json\n";

static double sheep_in(const char *flag, const char *text) {
    if (text[0] == '0' && text[1])
        quit(EXIT_BAD_INPUT, "%s is a list, so write 100000 and not 100,000", flag);
    return (double)parse_whole(flag, text, 1, MOST_SHEEP);
}

static double threads_in(const char *flag, const char *text) {
    return (double)parse_whole(flag, text, 1, DROVE_MAX_THREADS);
}

static double isa_in(const char *flag, const char *text) { return parse_isa(flag, text); }

static double neighbours_in(const char *flag, const char *text) {
    return parse_real(flag, text, 0.01, 100000);
}

static double scenario_in(const char *flag, const char *text) {
    char names[128] = "";
    for (int s = 0; scenarios[s].name; s++) {
        if (!strcmp(text, scenarios[s].name)) return s;
        snprintf(names + strlen(names), sizeof names - strlen(names), " %s", scenarios[s].name);
    }
    quit(EXIT_BAD_INPUT, "%s is '%s'; the scenarios are:%s", flag, text, names);
}

static void take_sheep(void *settings, const char *flag, const char *value) {
    parse_list(&((Settings *)settings)->sheep, flag, value, sheep_in);
}

static void take_threads(void *settings, const char *flag, const char *value) {
    parse_list(&((Settings *)settings)->threads, flag, value, threads_in);
}

static void take_isas(void *settings, const char *flag, const char *value) {
    parse_list(&((Settings *)settings)->isas, flag, value, isa_in);
}

static void take_scenarios(void *settings, const char *flag, const char *value) {
    parse_list(&((Settings *)settings)->scenarios, flag, value, scenario_in);
}

static void take_neighbours(void *settings, const char *flag, const char *value) {
    parse_list(&((Settings *)settings)->neighbours, flag, value, neighbours_in);
}

static void take_agents(void *context, const char *flag, const char *path) {
    Settings *settings = context;
    if (settings->file) quit(EXIT_BAD_INPUT, "%s takes one file", flag);
    settings->file_path = path;
    settings->file = load_agents(path);
    if (!drove_agent_file_id(settings->file, 0))
        quit(EXIT_BAD_INPUT, "%s: there are no agents in it to time", path);
}

static void take_pin(void *settings, const char *flag, const char *value) {
    for (Pinning pinning = 0; pinning < PINNING_COUNT; pinning++) {
        if (strcmp(value, pinning_names[pinning]) != 0) continue;
        ((Settings *)settings)->pinning = pinning;
        return;
    }
    quit(EXIT_BAD_INPUT, "%s is '%s'; it must be cores, smt, spread or none", flag, value);
}

static const Flag flags[] = {
    {"--sheep", .take = take_sheep},
    {"--threads", .take = take_threads},
    {"--isa", .take = take_isas},
    {"--scenario", .take = take_scenarios},
    {"--neighbours", .take = take_neighbours},
    {"--agents", .take = take_agents},
    {"--pin", .take = take_pin},
    {"--weak", .switch_at = offsetof(Settings, weak)},
    {"--paced", .switch_at = offsetof(Settings, paced)},
    {"--survey", .switch_at = offsetof(Settings, survey)},
    {"--peers", .switch_at = offsetof(Settings, peers)},
    {"--ceiling", .switch_at = offsetof(Settings, ceiling)},
    {"--brief", .switch_at = offsetof(Settings, brief)},
    {.name = NULL},
};

static void refuse_pair(bool both, const char *flag, const char *others) {
    if (both) quit(EXIT_BAD_INPUT, "%s does not go with %s", flag, others);
}

void read_settings(Settings *settings, int count, char **words) {
    *settings = (Settings){.pinning = PIN_CORES};
    if (parse_flags(count, words, flags, settings, bench_help))
        quit(EXIT_BAD_INPUT, "'%s' is not a flag; to time a file, use --agents FILE.csv", words[0]);
    bool shapes_flock = settings->scenarios.count || settings->neighbours.count || settings->weak;
    refuse_pair(settings->file && (shapes_flock || settings->sheep.count || settings->survey),
                "--agents", "--sheep, --scenario, --neighbours, --weak or --survey");
    refuse_pair(settings->survey &&
                    (shapes_flock || settings->paced || settings->threads.count > 1),
                "--survey", "--scenario, --neighbours, --weak, --paced or a list of --threads");
    if (settings->file) {
        drove_agents agents;
        drove_agent_file_agents(settings->file, &agents, sizeof agents);
        settings->sheep = (List){{(double)agents.count}, 1};
    }
}
