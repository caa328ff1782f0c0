#include "plan.h"

#include "cli/messages.h"
#include "machine/landmarks.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const List standard_sizes = {{1, 10, 100, 1000, 10000, 100000}, 6};

drove_isa best_isa(void) {
    drove_flock *flock;
    drove_error error;
    drove_stats stats;
    require(drove_flock_create(NULL, &flock, &error), &error);
    drove_flock_stats(flock, &stats, sizeof stats);
    drove_flock_destroy(flock);
    return stats.isa;
}

void name_point(Point *point) {
    char engine[48];
    char density[32] = "";
    if (point->peer)
        snprintf(engine, sizeof engine, "peer:%s", point->peer->name);
    else if (point->device)
        snprintf(engine, sizeof engine, "device:%s", point->device->name);
    else
        snprintf(engine, sizeof engine, "isa:%s", drove_isa_name(point->isa));
    if (point->scenario->has_density)
        snprintf(density, sizeof density, "/neighbours:%g", point->neighbours);
    if (point->sight > 0) snprintf(density, sizeof density, "/sight:%g", point->sight);
    char sheep[16] = "?";
    if (point->sheep) snprintf(sheep, sizeof sheep, "%u", point->sheep);
    char rate[32] = "";
    if (point->holds_hz > 0) snprintf(rate, sizeof rate, "/largest-at:%g", point->holds_hz);
    snprintf(point->name, sizeof point->name, "%.16s/sheep:%s/threads:%u/%.24s%s%s%s",
             point->scenario->name, sheep, point->threads, engine, density,
             point->paced ? "/paced" : "", rate);
}

/* A point that two sweeps share is measured once. */
static void add(Plan *plan, Point point) {
    name_point(&point);
    for (size_t p = 0; p < plan->count; p++)
        if (!strcmp(plan->points[p].name, point.name)) return;
    if (plan->count == MAX_POINTS)
        fatal(EXIT_BAD_INPUT, "these flags make more than %d benchmarks", MAX_POINTS);
    plan->points[plan->count++] = point;
}

/* Every combination of the lists. */
typedef struct Sweep {
    List scenarios, sheep, threads, isas, neighbours, devices;
    bool weak;
    Point common; /* with a scenario only if the flock is the user's */
} Sweep;

/* Reads one digit of a number whose digits index the lists. */
static double pick(const List *list, size_t *combination) {
    double value = list->value[*combination % list->count];
    *combination /= list->count;
    return value;
}

static void add_sweep(Plan *plan, Sweep sweep) {
    size_t combinations = sweep.scenarios.count * sweep.sheep.count * sweep.threads.count *
                          sweep.isas.count * sweep.neighbours.count * sweep.devices.count;
    for (size_t combination = 0; combination < combinations; combination++) {
        size_t digits = combination;
        Point point = sweep.common;
        double sheep = pick(&sweep.sheep, &digits);
        point.threads = (uint32_t)pick(&sweep.threads, &digits);
        point.isa = (drove_isa)pick(&sweep.isas, &digits);
        point.neighbours = pick(&sweep.neighbours, &digits);
        if (!point.scenario) point.scenario = &scenarios[(int)pick(&sweep.scenarios, &digits)];
        point.device = numbered_device((uint32_t)pick(&sweep.devices, &digits));
        if (point.device && point.scenario->needs_cpu)
            fatal(EXIT_BAD_INPUT, "--device has %s, but the scenario '%s' runs only on the CPU",
                  point.device->name, point.scenario->name);
        if (sweep.weak) sheep *= point.threads;
        if (sheep > MAX_SHEEP)
            fatal(EXIT_BAD_INPUT, "--weak makes %.0f sheep on %u threads; the limit is %d", sheep,
                  point.threads, MAX_SHEEP);
        point.sheep = (uint32_t)sheep;
        if (point.isa == DROVE_ISA_BEST) point.isa = best_isa();
        add(plan, point);
    }
}

static List only(double value) { return (List){{value}, 1}; }
static List given_or(List given, List otherwise) { return given.count ? given : otherwise; }

uint32_t most_sheep_for(const Machine *machine) {
    const double bytes_allowed_each = 500; /* under half the memory, in any scenario */
    double fitting = (double)memory_bytes(machine) / bytes_allowed_each;
    return fitting > 0 && fitting < MAX_SHEEP ? (uint32_t)fitting : MAX_SHEEP;
}

static List available_isas(void) {
    List list = {0};
    for (drove_isa isa = DROVE_ISA_SCALAR; drove_isa_name(isa); isa++)
        if (drove_isa_available(isa)) list.value[list.count++] = isa;
    return list;
}

/* Enough to keep every thread busy. */
static double sheep_to_share(uint32_t threads) {
    const double least_each = 4000;
    return pow(10, ceil(log10(fmax(100000, least_each * threads))));
}

/* One thing at a time varies from the standard workload. The slow sweeps use 10,000 sheep. On a
 * device, only the size varies. */
static void add_survey(Plan *plan, Sweep sizes, const Settings *settings, const Machine *machine) {
    uint32_t threads = (uint32_t)sizes.threads.value[0];
    List every_scenario = {0};
    while (scenarios[every_scenario.count].name) {
        every_scenario.value[every_scenario.count] = (double)every_scenario.count;
        every_scenario.count++;
    }
    Sweep single_thread = sizes;
    single_thread.devices = only(THE_CPU);
    Sweep strong = single_thread;
    Sweep paced = single_thread;
    single_thread.threads = only(1);
    if (!settings->sheep.count) {
        single_thread.sheep = sizes_across_caches(machine, 1, sizes.sheep, most_sheep_for(machine));
        sizes.sheep =
            sizes_across_caches(machine, threads, single_thread.sheep, most_sheep_for(machine));
    }
    strong.sheep = only(sheep_to_share(machine->all_threads));
    strong.threads = thread_counts_for(machine, machine->all_threads);
    paced.sheep = (List){{10000, 100000}, 2};
    paced.common.paced = true;
    Sweep weak = strong;
    Sweep small = single_thread;
    weak.sheep = small.sheep = only(10000);
    weak.weak = true;
    Sweep isas = small;
    Sweep densities = small;
    Sweep kinds = small;
    isas.isas = available_isas();
    densities.neighbours = (List){{5, 20, 80, 320}, 4};
    kinds.scenarios = every_scenario;
    const Sweep *sweeps[] = {&sizes, &single_thread, &strong,    &weak,
                             &paced, &isas,          &densities, &kinds};
    for (size_t s = 0; s < sizeof sweeps / sizeof sweeps[0]; s++) add_sweep(plan, *sweeps[s]);
}

static void add_peer(Plan *plan, Point point, const Engine *peer) {
    if (point.paced || (point.scenario->is_volume && !peer->takes_volumes)) return;
    if (peer->max_agents && point.sheep > peer->max_agents) return;
    if (peer->max_threads && point.threads > peer->max_threads) point.threads = peer->max_threads;
    point.peer = peer;
    point.device = NULL;
    point.headline = false;
    add(plan, point);
}

/* Beside each of the first `count` points that has a counterpart. */
static void add_peers(Plan *plan, size_t count) {
    for (const Engine *const *peer = peers; *peer; peer++)
        for (size_t p = 0; p < count; p++)
            if (plan->points[p].scenario->suits_peers) add_peer(plan, plan->points[p], *peer);
    for (size_t p = 0; p < count; p++)
        if (plan->points[p].scenario->own_peer)
            add_peer(plan, plan->points[p], plan->points[p].scenario->own_peer);
}

static const Scenario *own_scenario(const Settings *settings) {
    if (settings->scene) return &scene_file_scenario;
    if (!settings->file) return NULL;
    return settings->dimensions == 3 ? &volume_file_scenario : &file_scenario;
}

static void mark_as_headline(Plan *plan, size_t first) {
    for (size_t p = first; p < plan->count; p++) plan->points[p].headline = true;
}

static void add_searches(Plan *plan, Sweep sweep, double hz) {
    size_t first = plan->count;
    sweep.sheep = only(0);
    sweep.common.holds_hz = hz;
    add_sweep(plan, sweep);
    mark_as_headline(plan, first);
}

void make_plan(Plan *plan, const Settings *settings, const Machine *machine) {
    Sweep sweep = {
        .scenarios = given_or(settings->scenarios, only(0)),
        .sheep = given_or(settings->sheep, standard_sizes),
        .threads = given_or(settings->threads,
                            settings->weak ? thread_counts_for(machine, machine->all_threads)
                                           : only(machine->all_threads)),
        .isas = given_or(settings->isas, only(DROVE_ISA_BEST)),
        .neighbours = given_or(settings->neighbours, only(STANDARD_NEIGHBOURS)),
        .devices = given_or(settings->devices, only(THE_CPU)),
        .weak = settings->weak,
        .common = {.scenario = own_scenario(settings),
                   .file = settings->file,
                   .user_scene = settings->scene,
                   .sight = settings->sight,
                   .paced = settings->paced},
    };
    plan->count = 0;
    if (settings->largest_at == 0 || settings->sheep.count || settings->survey || settings->peers)
        add_sweep(plan, sweep);
    size_t headline = plan->count;
    mark_as_headline(plan, 0);
    if (settings->survey) add_survey(plan, sweep, settings, machine);
    size_t own = plan->count;
    if (settings->peers) add_peers(plan, headline);
    if (settings->peers && plan->count == own)
        log_message(
            "warning: no peer runs, since none has a counterpart to these scenarios or to --paced");
    if (settings->largest_at > 0) add_searches(plan, sweep, settings->largest_at);
}
