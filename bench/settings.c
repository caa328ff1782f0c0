#include "settings.h"

#include "cli/agent_flags.h"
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
    "  --device NAME,...    cpu (default), gpu, or opencl:N from drove devices\n"
    "  --scenario NAME,...  uniform (default), settled, scattered, pile, host, pasture,\n"
    "                       all-round, mixed, volume, torus, streams, crowd, errands, chase,\n"
    "                       rollback, horde, paths, routes or walls\n"
    "  --neighbours K,...   density: how many sheep start within sight (default 20)\n"
    "  --agents FILE.csv    time your own crowd: x,y and optionally id,vx,vy\n"
    "  --dimensions 3       that crowd is in a volume, and has z and optionally "
    "vz\n" AGENT_FLAGS_HELP "  --sight M            how far that crowd sees (default 5)\n"
    "  --scene SCENE.yaml   time your own scene, with its sheep, dogs and people\n"
    "  --at SECONDS         how far into that scene to time it (default 10)\n"
    "  --largest-at HZ      find the largest flock whose 99th-percentile step holds that rate\n"
    "  --timeline OUT.json  write each worker's phases, for ui.perfetto.dev\n"
    "  --weak               weak scaling: --sheep is per thread\n"
    "  --paced              step at 60 Hz with idle gaps, as a game does\n"
    "  --survey             also vary size across the caches, threads across the topology,\n"
    "                       instruction set, density and scenario\n"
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

static double parse_sheep_count(const char *flag, const char *text) {
    if (text[0] == '0' && text[1])
        fatal(EXIT_BAD_INPUT, "%s is a list, so write 100000 and not 100,000", flag);
    return (double)parse_integer(flag, text, 1, MAX_SHEEP);
}

static double parse_thread_count(const char *flag, const char *text) {
    return (double)parse_integer(flag, text, 1, DROVE_MAX_THREADS);
}

static double parse_isa_item(const char *flag, const char *text) { return parse_isa(flag, text); }

static double parse_device(const char *flag, const char *text) {
    (void)flag;
    return number_of_device(text);
}

static double parse_neighbours(const char *flag, const char *text) {
    return parse_real(flag, text, 0.01, 100000);
}

static double parse_scenario(const char *flag, const char *text) {
    char names[256] = "";
    for (int s = 0; scenarios[s].name; s++) {
        if (!strcmp(text, scenarios[s].name)) return s;
        snprintf(names + strlen(names), sizeof names - strlen(names), " %s", scenarios[s].name);
    }
    fatal(EXIT_BAD_INPUT, "%s is '%s'; the scenarios are:%s", flag, text, names);
}

static void parse_sheep_flag(void *settings, const char *flag, const char *value) {
    parse_list(&((Settings *)settings)->sheep, flag, value, parse_sheep_count);
}

static void parse_threads_flag(void *settings, const char *flag, const char *value) {
    parse_list(&((Settings *)settings)->threads, flag, value, parse_thread_count);
}

static void parse_isas_flag(void *settings, const char *flag, const char *value) {
    parse_list(&((Settings *)settings)->isas, flag, value, parse_isa_item);
}

static void parse_devices_flag(void *settings, const char *flag, const char *value) {
    parse_list(&((Settings *)settings)->devices, flag, value, parse_device);
}

static void parse_scenarios_flag(void *settings, const char *flag, const char *value) {
    parse_list(&((Settings *)settings)->scenarios, flag, value, parse_scenario);
}

static void parse_neighbours_flag(void *settings, const char *flag, const char *value) {
    parse_list(&((Settings *)settings)->neighbours, flag, value, parse_neighbours);
}

static void parse_agents_flag(void *context, const char *flag, const char *path) {
    Settings *settings = context;
    if (settings->file_path) fatal(EXIT_BAD_INPUT, "%s takes one file", flag);
    settings->file_path = path;
}

static void parse_scene_flag(void *context, const char *flag, const char *path) {
    Settings *settings = context;
    if (settings->scene_path) fatal(EXIT_BAD_INPUT, "%s takes one file", flag);
    settings->scene_path = path;
}

static void parse_at_flag(void *settings, const char *flag, const char *value) {
    ((Settings *)settings)->scene_seconds = parse_real(flag, value, 0, 1e9);
}

static void parse_sight_flag(void *settings, const char *flag, const char *value) {
    ((Settings *)settings)->sight = parse_real(flag, value, 1e-3, DROVE_MAX_MAGNITUDE);
}

static void parse_largest_at_flag(void *settings, const char *flag, const char *value) {
    ((Settings *)settings)->largest_at = parse_real(flag, value, 0.1, 1e9);
}

static void parse_timeline_flag(void *settings, const char *flag, const char *path) {
    if (!strcmp(path, "-"))
        fatal(EXIT_BAD_INPUT, "%s needs a file, since the results go to standard output", flag);
    ((Settings *)settings)->timeline_path = path;
}

static void parse_dimensions_flag(void *settings, const char *flag, const char *value) {
    ((Settings *)settings)->dimensions = (uint32_t)parse_integer(flag, value, 2, 3);
}

static void parse_pin_flag(void *settings, const char *flag, const char *value) {
    for (Pinning pinning = 0; pinning < PINNING_COUNT; pinning++) {
        if (strcmp(value, pinning_names[pinning]) != 0) continue;
        ((Settings *)settings)->pinning = pinning;
        return;
    }
    fatal(EXIT_BAD_INPUT, "%s is '%s'; it must be cores, smt, spread or none", flag, value);
}

static const Flag flags[] = {
    {"--sheep", .parse = parse_sheep_flag},
    {"--threads", .parse = parse_threads_flag},
    {"--isa", .parse = parse_isas_flag},
    {"--device", .parse = parse_devices_flag},
    {"--scenario", .parse = parse_scenarios_flag},
    {"--neighbours", .parse = parse_neighbours_flag},
    {"--agents", .parse = parse_agents_flag},
    {"--dimensions", .parse = parse_dimensions_flag},
    {"--sight", .parse = parse_sight_flag},
    {"--scene", .parse = parse_scene_flag},
    {"--at", .parse = parse_at_flag},
    {"--largest-at", .parse = parse_largest_at_flag},
    {"--timeline", .parse = parse_timeline_flag},
    {"--pin", .parse = parse_pin_flag},
    {"--weak", .bool_offset = offsetof(Settings, weak)},
    {"--paced", .bool_offset = offsetof(Settings, paced)},
    {"--survey", .bool_offset = offsetof(Settings, survey)},
    {"--peers", .bool_offset = offsetof(Settings, peers)},
    {"--ceiling", .bool_offset = offsetof(Settings, ceiling)},
    {"--brief", .bool_offset = offsetof(Settings, brief)},
    AGENT_FLAGS,
    {.name = NULL},
};

static void refuse_pair(bool both, const char *flag, const char *others) {
    if (both) fatal(EXIT_BAD_INPUT, "%s does not go with %s", flag, others);
}

static void refuse_conflicts(const Settings *settings) {
    if (settings->dimensions && !settings->file_path)
        fatal(EXIT_BAD_INPUT, "--dimensions goes with --agents; --scenario volume times a cube");
    const drove_agent_file_options *reading = &settings->reading;
    if ((reading->columns || reading->frame || reading->units || reading->scale != 1) &&
        !settings->file_path)
        fatal(EXIT_BAD_INPUT, "--columns, --frame, --units and --scale go with --agents");
    if (settings->sight > 0 && !settings->file_path)
        fatal(EXIT_BAD_INPUT, "--sight goes with --agents; a scene sets its own, and --neighbours "
                              "sets the density of a scenario");
    if (settings->scene_seconds >= 0 && !settings->scene_path)
        fatal(EXIT_BAD_INPUT, "--at goes with --scene");
    bool shapes_flock = settings->scenarios.count || settings->neighbours.count || settings->weak;
    bool sizes_flock = settings->sheep.count || settings->survey || settings->largest_at > 0;
    refuse_pair(settings->file_path && settings->scene_path, "--agents", "--scene");
    refuse_pair((settings->file_path || settings->scene_path) && (shapes_flock || sizes_flock),
                settings->file_path ? "--agents" : "--scene",
                "--sheep, --scenario, --neighbours, --weak, --survey or --largest-at");
    refuse_pair(settings->survey &&
                    (shapes_flock || settings->paced || settings->threads.count > 1),
                "--survey", "--scenario, --neighbours, --weak, --paced or a list of --threads");
    refuse_pair(settings->largest_at > 0 && settings->harness.is_filtered, "--largest-at",
                "--benchmark_filter");
}

static void load_file(Settings *settings) {
    if (settings->dimensions) settings->reading.dimensions = settings->dimensions;
    settings->file = load_agents(settings->file_path, &settings->reading);
    drove_agents agents;
    drove_agent_file_agents(settings->file, &agents, sizeof agents);
    if (!agents.count)
        fatal(EXIT_BAD_INPUT, "%s: there are no agents in it to time", settings->file_path);
    settings->sheep = (List){{(double)agents.count}, 1};
}

void read_settings(Settings *settings, int count, char **args) {
    drove_agent_file_options_init(&settings->reading, sizeof settings->reading);
    settings->pinning = PIN_CORES;
    settings->scene_seconds = -1;
    if (parse_flags(count, args, flags, settings, bench_help))
        fatal(EXIT_BAD_INPUT,
              "'%s' is not a flag; to time a file, use --agents FILE.csv or --scene SCENE.yaml",
              args[0]);
    refuse_conflicts(settings);
    if (settings->file_path) load_file(settings);
    if (!settings->scene_path) return;
    settings->scene = load_user_scene(settings->scene_path, settings->scene_seconds);
    settings->sheep = (List){{settings->scene->agents}, 1};
}
