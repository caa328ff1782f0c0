#include "plan.h"

#include "cli/messages.h"

#include <stdio.h>
#include <string.h>

static const List standard_sizes = {{1, 10, 100, 1000, 10000, 100000}, 6};

static drove_isa best_isa(void) {
    drove_flock *flock;
    drove_error error;
    drove_stats stats;
    require(drove_flock_create(NULL, &flock, &error), &error);
    drove_flock_stats(flock, &stats, sizeof stats);
    drove_flock_destroy(flock);
    return stats.isa;
}

static void name_point(Point *point) {
    char engine[48];
    char density[32] = "";
    if (point->peer)
        snprintf(engine, sizeof engine, "peer:%s", point->peer->name);
    else
        snprintf(engine, sizeof engine, "isa:%s", drove_isa_name(point->isa));
    if (point->scenario->has_density)
        snprintf(density, sizeof density, "/neighbours:%g", point->neighbours);
    snprintf(point->name, sizeof point->name, "%s/sheep:%u/threads:%u/%s%s%s",
             point->scenario->name, point->sheep, point->threads, engine, density,
             point->paced ? "/paced" : "");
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
    List scenarios, sheep, threads, isas, neighbours;
    bool weak, paced;
    const drove_agent_file *file;
    const Scenario *file_scenario;
} Sweep;

/* Reads one digit of a number whose digits index the lists. */
static double pick(const List *list, size_t *combination) {
    double value = list->value[*combination % list->count];
    *combination /= list->count;
    return value;
}

static void add_sweep(Plan *plan, Sweep sweep) {
    size_t combinations = sweep.scenarios.count * sweep.sheep.count * sweep.threads.count *
                          sweep.isas.count * sweep.neighbours.count;
    for (size_t combination = 0; combination < combinations; combination++) {
        size_t digits = combination;
        Point point = {.paced = sweep.paced, .file = sweep.file};
        double sheep = pick(&sweep.sheep, &digits);
        point.threads = (uint32_t)pick(&sweep.threads, &digits);
        point.isa = (drove_isa)pick(&sweep.isas, &digits);
        point.neighbours = pick(&sweep.neighbours, &digits);
        point.scenario =
            sweep.file ? sweep.file_scenario : &scenarios[(int)pick(&sweep.scenarios, &digits)];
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

static List doubling_up_to(uint32_t max) {
    List list = {0};
    for (uint32_t threads = 1; threads < max; threads *= 2) list.value[list.count++] = threads;
    list.value[list.count++] = max;
    return list;
}

static List available_isas(void) {
    List list = {0};
    for (drove_isa isa = DROVE_ISA_SCALAR; drove_isa_name(isa); isa++)
        if (drove_isa_available(isa)) list.value[list.count++] = isa;
    return list;
}

/* One thing at a time varies from the standard workload. The slow sweeps use 10,000 sheep. */
static void add_survey(Plan *plan, Sweep sizes, uint32_t all_threads) {
    List every_scenario = {0};
    while (scenarios[every_scenario.count].name) {
        every_scenario.value[every_scenario.count] = (double)every_scenario.count;
        every_scenario.count++;
    }
    Sweep single_thread = sizes;
    Sweep strong = sizes;
    Sweep paced = sizes;
    single_thread.threads = only(1);
    strong.sheep = only(100000);
    strong.threads = doubling_up_to(all_threads);
    paced.sheep = (List){{10000, 100000}, 2};
    paced.paced = true;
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
    const Sweep *sweeps[] = {&single_thread, &strong, &weak, &paced, &isas, &densities, &kinds};
    for (size_t s = 0; s < sizeof sweeps / sizeof sweeps[0]; s++) add_sweep(plan, *sweeps[s]);
}

static void add_peer(Plan *plan, Point point, const Engine *peer) {
    if (point.paced || (point.scenario->is_volume && !peer->takes_volumes)) return;
    if (peer->max_agents && point.sheep > peer->max_agents) return;
    if (peer->max_threads && point.threads > peer->max_threads) point.threads = peer->max_threads;
    point.peer = peer;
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

void make_plan(Plan *plan, const Settings *settings, uint32_t all_threads) {
    Sweep sweep = {
        .scenarios = given_or(settings->scenarios, only(0)),
        .sheep = given_or(settings->sheep, standard_sizes),
        .threads = given_or(settings->threads,
                            settings->weak ? doubling_up_to(all_threads) : only(all_threads)),
        .isas = given_or(settings->isas, only(DROVE_ISA_BEST)),
        .neighbours = given_or(settings->neighbours, only(STANDARD_NEIGHBOURS)),
        .weak = settings->weak,
        .paced = settings->paced,
        .file = settings->file,
        .file_scenario = settings->dimensions == 3 ? &volume_file_scenario : &file_scenario,
    };
    plan->count = 0;
    add_sweep(plan, sweep);
    size_t headline = plan->count;
    for (size_t p = 0; p < headline; p++) plan->points[p].headline = true;
    if (settings->survey) add_survey(plan, sweep, all_threads);
    size_t own = plan->count;
    if (settings->peers) add_peers(plan, headline);
    if (settings->peers && plan->count == own)
        log_message(
            "warning: no peer runs, since none has a counterpart to these scenarios or to --paced");
}
