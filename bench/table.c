#include "table.h"

#include "machine/counters.h"
#include "machine/identity.h"

#include <math.h>
#include <stdio.h>

typedef struct Text {
    char text[32];
} Text;

static Text with_commas(double number) {
    char digits[24];
    Text out;
    int length = snprintf(digits, sizeof digits, "%.0f", number);
    int used = 0;
    for (int d = 0; d < length && digits[d]; d++) {
        if (d > 0 && (length - d) % 3 == 0) out.text[used++] = ',';
        out.text[used++] = digits[d];
    }
    out.text[used] = '\0';
    return out;
}

static double to_three_figures(double number) {
    double unit = pow(10, floor(log10(number)) - 2);
    return round(number / unit) * unit;
}

static Text duration(double ns) {
    static const char *const units[] = {"ns", "us", "ms", "s "};
    double value = to_three_figures(ns);
    int unit = 0;
    for (; value >= 1000 && unit < 3; unit++) value /= 1000;
    Text out;
    snprintf(out.text, sizeof out.text, "%.*f %s", (value < 10) + (value < 100), value,
             units[unit]);
    return out;
}

static bool same_heading(const Point *a, const Point *b) {
    return a->scenario == b->scenario && a->peer == b->peer && a->isa == b->isa &&
           a->device == b->device && a->neighbours == b->neighbours && a->paced == b->paced;
}

static void print_kind(const Point *point) {
    printf("%s", point->scenario->name);
    if (point->scenario->has_density) printf(", %g sheep within sight", point->neighbours);
    if (point->sight > 0) printf(", a sight of %g m", point->sight);
    if (point->user_scene) printf(", %g s in", point->user_scene->seconds);
    if (point->device)
        printf(", %s (%s)", point->device->name, point->device->info.name);
    else
        printf(", %s", point->peer ? point->peer->name : drove_isa_name(point->isa));
    if (point->paced) printf(", paced at 60 Hz");
}

static void print_heading(const Point *point) {
    putchar('\n');
    print_kind(point);
    printf("\n%11s %8s %14s %18s %15s %7s", "sheep", "threads", "time per step",
           "ns per sheep-step", "sheep at 60 Hz", "spread");
    if (point->device) printf(" %8s %13s", "sorting", "reading back");
    putchar('\n');
}

static void print_row(const Point *point, const Outcome *outcome) {
    const Metrics *best = &outcome->best;
    double ns = best->ns_per_sheep_step;
    printf("%11s %8.0f %14s %18.*f %15s %6.0f%%", with_commas(point->sheep).text, best->workers,
           duration(ns * point->sheep).text, ns < 1 ? 3 : 1, ns,
           with_commas(to_three_figures(1e9 / 60 / ns)).text,
           100 * (fmax(best->ns_high, outcome->slowest_ns) - best->ns_low) / ns);
    if (point->device) printf(" %7.0f%%", 100 * best->bin_ns / (best->bin_ns + best->forces_ns));
    if (!isnan(best->read_ns)) printf(" %13s", duration(best->read_ns * point->sheep).text);
    if (is_spoiled(outcome)) printf("  (%.0f%% stolen)", 100 * best->stolen_share);
    putchar('\n');
}

static void print_capacity(const Point *point, const Outcome *outcome) {
    const Metrics *best = &outcome->best;
    printf(
        "\nThe largest flock that holds %g Hz is %s sheep%s, with a 99th-percentile step of %s\n(",
        point->holds_hz, with_commas(point->sheep).text, is_spoiled(outcome) ? " or more" : "",
        duration(best->step_p99_ns).text);
    print_kind(point);
    printf(", %.0f thread%s).\n", best->workers, best->workers > 1 ? "s" : "");
}

/* The same flock on one worker, or NULL. */
static const Outcome *alone(const Plan *plan, const Outcome *outcomes, const Point *point) {
    for (size_t p = 0; p < plan->count; p++) {
        const Point *other = &plan->points[p];
        if (outcomes[p].repetitions && outcomes[p].best.workers == 1 &&
            other->sheep == point->sheep && same_heading(other, point) && other->holds_hz == 0)
            return &outcomes[p];
    }
    return NULL;
}

static void print_losses(const Point *point, const Outcome *many, const Outcome *one) {
    const Metrics *best = &many->best;
    double percent = 100 / best->ns_per_sheep_step;
    double ideal = one->best.working_ns / best->workers;
    printf("%11s %8.0f %8.2f", with_commas(point->sheep).text, best->workers,
           one->best.ns_per_sheep_step / best->ns_per_sheep_step);
    if (is_spoiled(many) || is_spoiled(one))
        puts("   not split, since too much time was stolen");
    else
        printf(" %6.1f%% %6.1f%% %8.1f%% %7.1f%% %6.1f%% %7.1f%%\n", ideal * percent,
               best->lost_serial_ns * percent, best->lost_imbalance_ns * percent,
               best->lost_barrier_ns * percent, best->lost_stolen_ns * percent,
               (best->working_ns - ideal) * percent);
}

static void print_all_losses(const Plan *plan, const Outcome *outcomes, bool brief) {
    const Point *heading = NULL;
    for (size_t p = 0; p < plan->count; p++) {
        const Point *point = &plan->points[p];
        const Outcome *one = alone(plan, outcomes, point);
        if (!one || !outcomes[p].repetitions || outcomes[p].best.workers == 1 ||
            isnan(outcomes[p].best.working_ns) || (brief && !point->headline))
            continue;
        if (!heading || !same_heading(point, heading)) {
            printf("\nWhere a step goes on several threads: ");
            print_kind(point);
            printf("\n%11s %8s %8s %7s %7s %9s %8s %7s %8s\n", "sheep", "threads", "speed-up",
                   "ideal", "serial", "imbalance", "barriers", "stolen", "company");
        }
        heading = point;
        print_losses(point, &outcomes[p], one);
    }
    if (heading)
        puts("\"Ideal\" is one thread's work, shared out. \"Company\" is how much slower it runs "
             "beside other threads.");
}

static void print_machine(const Machine *machine) {
    Identity identity = identify(machine);
    printf("drove %s on %s (family %s, model %s, stepping %s), %u of %zu CPUs by default\n",
           drove_version(), identity.name, identity.family, identity.model, identity.stepping,
           machine->all_threads, machine->cpus);
    const char *why = why_no_counters();
    if (why) printf("No hardware counters: %s.\n", why);
}

void print_tables(const Plan *plan, const Outcome *outcomes, const Machine *machine, bool brief) {
    const Point *heading = NULL;
    bool has_any = false;
    for (size_t p = 0; p < plan->count; p++) has_any |= outcomes[p].repetitions > 0;
    if (has_any) print_machine(machine);
    for (size_t p = 0; p < plan->count; p++) {
        const Point *point = &plan->points[p];
        if (!outcomes[p].repetitions || point->holds_hz > 0 || (brief && !point->headline))
            continue;
        if (!heading || !same_heading(point, heading)) print_heading(point);
        heading = point;
        print_row(point, &outcomes[p]);
    }
    if (heading)
        puts("\n\"Sheep at 60 Hz\" is only scaled from that row's cost; --largest-at 60 measures "
             "it.\n"
             "Small flocks use fewer threads by themselves.");
    print_all_losses(plan, outcomes, brief);
    for (size_t p = 0; p < plan->count; p++)
        if (outcomes[p].repetitions && plan->points[p].holds_hz > 0)
            print_capacity(&plan->points[p], &outcomes[p]);
    fflush(stdout);
}
