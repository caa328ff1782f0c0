/* drove-mpi bench. The first rank runs the harness, and orders each window. */
#include "cli/atomic_file.h"
#include "cli/messages.h"
#include "commands.h"
#include "context.h"
#include "harness.h"
#include "ranks.h"
#include "ranks/table.h"
#include "ranks/window.h"
#include "samples.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: mpirun -n RANKS drove-mpi bench --sheep N [FLAGS]\n"
    "\n"
    "Times the standard flock across the ranks, with the time of the exchange apart.\n"
    "\n"
    "  --sheep N,...     how many sheep in all (default 1000000)\n"
    "  --weak            that many for each rank\n"
    "  --ranks N,...     time it on so many of the ranks, while the rest sleep (default: all)\n"
    "  --threads N       for each rank (default 1)\n"
    "  --neighbours K    how many each has within sight (default 20)\n"
    "  --steps N         timed in each window (default 20, as in drove-bench)\n"
    "  --isa NAME        an instruction set, such as avx2 (default: the best here)\n"
    "\n"
    "Google Benchmark's flags work too, such as --benchmark_format=json,\n"
    "--benchmark_out=FILE, --benchmark_repetitions=N and --benchmark_min_time=SECONDS.\n"
    "\n"
    "Example:\n"
    "  mpirun -n 4 drove-mpi bench --ranks 1,2,4 --benchmark_out=strong.json\n";

typedef struct Sweep {
    List sheep, ranks;
    RanksWindow window; /* what all share */
    bool weak;
} Sweep;

static double parse_sheep_count(const char *flag, const char *text) {
    return (double)parse_integer(flag, text, 1, UINT32_MAX);
}

static double parse_rank_count(const char *flag, const char *text) {
    uint64_t ranks = parse_integer(flag, text, 1, INT32_MAX);
    if (ranks > (uint64_t)rank_count())
        fatal(EXIT_BAD_INPUT, "%s asks for %s, but mpirun started %d", flag, text, rank_count());
    return (double)ranks;
}

static void parse_sheep_flag(void *sweep, const char *flag, const char *value) {
    parse_list(&((Sweep *)sweep)->sheep, flag, value, parse_sheep_count);
}

static void parse_ranks_flag(void *sweep, const char *flag, const char *value) {
    parse_list(&((Sweep *)sweep)->ranks, flag, value, parse_rank_count);
}

static void parse_threads_flag(void *sweep, const char *flag, const char *value) {
    ((Sweep *)sweep)->window.threads = (uint32_t)parse_integer(flag, value, 1, DROVE_MAX_THREADS);
}

static void parse_neighbours_flag(void *sweep, const char *flag, const char *value) {
    ((Sweep *)sweep)->window.neighbours = parse_real(flag, value, 0.01, 100000);
}

static void parse_steps_flag(void *sweep, const char *flag, const char *value) {
    ((Sweep *)sweep)->window.steps = (uint32_t)parse_integer(flag, value, 1, 1000000);
}

static void parse_isa_flag(void *sweep, const char *flag, const char *value) {
    ((Sweep *)sweep)->window.isa = parse_isa(flag, value);
}

static const Flag flags[] = {
    {"--sheep", .parse = parse_sheep_flag},
    {"--weak", .bool_offset = offsetof(Sweep, weak)},
    {"--ranks", .parse = parse_ranks_flag},
    {"--threads", .parse = parse_threads_flag},
    {"--neighbours", .parse = parse_neighbours_flag},
    {"--steps", .parse = parse_steps_flag},
    {"--isa", .parse = parse_isa_flag},
    {.name = NULL},
};

/* docs/mpi.md says what each means. */
/* clang-format off */
#define EACH_COUNTER(X) \
    X(sheep) X(ranks) X(workers) X(ns_per_sheep_step) X(exchange_ns) X(waiting_ns) X(ns_low) \
    X(ns_high) X(mean_seen) X(stolen_share) X(messages) X(bytes_sent) X(collectives) \
    X(neighbour_ranks) X(ghosts) X(most_sheep) X(handed_over)
/* clang-format on */

static void measure(HarnessRun *run, void *context) {
    static Samples windows;
    RanksWindow *window = context;
    const Greatest *last = &window->greatest;
    Greatest sum = {0};
    windows.taken = 0;
    while (harness_next(run)) {
        time_ranks_window(window);
        harness_set_time(run, last->seconds);
        keep_sample(&windows, last->seconds);
        sum.seconds += last->seconds;
        sum.stolen_seconds += last->stolen_seconds;
        sum.exchange_seconds += last->exchange_seconds;
        sum.waiting_seconds += last->waiting_seconds;
    }
    const double to_ns = 1e9 / window->sheep / window->steps;
    const double mean_ns = to_ns / (double)windows.taken;
#define AS_FIELD(name) double name;
    const struct {
        EACH_COUNTER(AS_FIELD)
    } counters = {.sheep = window->sheep,
                  .ranks = window->ranks,
                  .workers = (double)window->totals.workers,
                  .ns_per_sheep_step = sum.seconds * mean_ns,
                  .exchange_ns = sum.exchange_seconds * mean_ns,
                  .waiting_ns = sum.waiting_seconds * mean_ns,
                  .ns_low = percentile(&windows, 10) * to_ns,
                  .ns_high = percentile(&windows, 90) * to_ns,
                  .mean_seen = (double)window->totals.seen / window->sheep,
                  .stolen_share = fmin(sum.stolen_seconds / sum.seconds, 1),
                  .messages = last->messages / window->steps,
                  .bytes_sent = last->bytes / window->steps,
                  .collectives = last->collectives / window->steps,
                  .neighbour_ranks = last->neighbour_ranks,
                  .ghosts = last->ghosts,
                  .most_sheep = last->sheep,
                  .handed_over = (double)window->totals.handed_over / window->steps};
#define PUBLISH(name) harness_count(run, #name, counters.name);
    EACH_COUNTER(PUBLISH)
    char label[32];
    snprintf(label, sizeof label, "hash:%016" PRIx64, window->totals.state_hash);
    harness_label(run, label);
}

static void add_benchmark(const Sweep *sweep, RanksWindow *window, double sheep, double ranks) {
    double total = sweep->weak ? sheep * ranks : sheep;
    if (total > UINT32_MAX)
        fatal(EXIT_BAD_INPUT,
              "%.0f sheep on each of %.0f ranks are more than the %u that ids can tell apart",
              sheep, ranks, UINT32_MAX);
    *window = sweep->window;
    window->sheep = (uint32_t)total;
    window->ranks = (uint32_t)ranks;
    char steps[24] = "";
    if (window->steps != TIMED_STEPS) snprintf(steps, sizeof steps, "/steps:%u", window->steps);
    char name[160];
    snprintf(name, sizeof name, "uniform/sheep:%u/ranks:%u/threads:%u/isa:%s/neighbours:%g%s%s",
             window->sheep, window->ranks, window->threads,
             drove_isa_name(window->isa ? window->isa : best_isa()), window->neighbours, steps,
             sweep->weak ? "/weak" : "");
    harness_add(name, measure, window, 0, 0);
}

static void describe_run(void) {
    static Machine machine;
    open_machine(&machine, PIN_NONE);
    describe_build_and_machine(&machine);
    close_machine(&machine);
    char library[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(library, &length);
    library[strcspn(library, ",\n")] = 0;
    harness_describe("mpi", library);
    harness_describe("placement", "left to mpirun");
}

int bench_command(int count, char **args) {
    static Sweep sweep = {
        .window = {.threads = 1, .steps = TIMED_STEPS, .neighbours = STANDARD_NEIGHBOURS}};
    HarnessFlags harness;
    char **words = allocate((size_t)count + 4, sizeof *words);
    /* The command's own name stands where the harness expects the program's. */
    int left = start_harness(&harness, count + 1, args - 1, words, help);
    if (parse_flags(left, words + 1, flags, &sweep, help))
        fatal(EXIT_BAD_INPUT, "'%s' is not a flag; see %s --help", words[1], program_name());
    if (!sweep.sheep.count) sweep.sheep = (List){{1000000}, 1};
    if (!sweep.ranks.count) sweep.ranks = (List){{rank_count()}, 1};
    AtomicFile *results = harness.file ? open_atomic_file(harness.path) : NULL;
    RanksWindow *windows = allocate(sweep.sheep.count * sweep.ranks.count, sizeof *windows);
    for (size_t s = 0; s < sweep.sheep.count; s++)
        for (size_t r = 0; r < sweep.ranks.count; r++)
            add_benchmark(&sweep, &windows[s * sweep.ranks.count + r], sweep.sheep.value[s],
                          sweep.ranks.value[r]);
    describe_run();
#define AS_NAME(name) #name,
    static const char *const counters[] = {EACH_COUNTER(AS_NAME) NULL};
    begin_ranks_table(!harness.display);
    if (!harness_run(&(HarnessOutput){harness.display, harness.file, results ? results->file : NULL,
                                      counters, note_ranks_repetition}))
        fatal(EXIT_BAD_INPUT, "the filter matches nothing; try --benchmark_list_tests");
    if (end_ranks_table()) commit_atomic_file(results);
    free(windows);
    free((void *)words);
    return EXIT_DONE;
}
