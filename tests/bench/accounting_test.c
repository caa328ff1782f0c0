/* The sums behind the benchmark's explanations, on times that are made up. */
#include "accounting.h"
#include "capacity.h"
#include "fake_cgroups.h"
#include "machine/counters.h"

#ifdef __linux__
#include <linux/perf_event.h>
#endif

/* Of a team of two. A `second` of 0 is a worker that took no part. */
static void add_loop(Account *account, uint64_t wall, uint64_t first, uint64_t second,
                     uint32_t wanted) {
    uint32_t workers = second ? 2 : 1;
    for (uint32_t w = 0; w < workers; w++)
        add_to_account(account, &(drove_loop_part){"forces", 0, wall, 0, wall, w ? second : first,
                                                   w, workers, wanted});
}

static void expect_split(Split got, Split wanted) {
    assert_near(got.working, wanted.working, 1e-9);
    assert_near(got.serial, wanted.serial, 1e-9);
    assert_near(got.imbalance, wanted.imbalance, 1e-9);
    assert_near(got.barrier, wanted.barrier, 1e-9);
    assert_near(got.stolen, wanted.stolen, 1e-9);
}

TEST(each_way_of_losing_time_goes_to_its_own_part) {
    Account account = {.workers = 2};
    add_loop(&account, 500, 400, 200, 2); /* 100 of imbalance, and 100 at the barrier */
    add_loop(&account, 100, 100, 0, 1);   /* serial, as are 100 more outside the loops */
    add_loop(&account, 300, 300, 0, 2);   /* backed off */
    expect_split(split_of(&account, 1000, 0), (Split){0.55, 0.1, 0.1, 0.1, 0.15});
    expect_split(split_of(&account, 1000, 60), (Split){0.55, 0.1, 0.1, 0.04, 0.21});
    expect_split(split_of(&(Account){.workers = 1}, 1000, 250),
                 (Split){.working = 0.75, .stolen = 0.25});
}

TEST(stolen_time_explains_only_what_it_can) {
    Metrics robbed = {.ns_per_sheep_step = 20, .stolen_share = 0.25};
    share_out(&robbed, (Split){0.8, 0.2}, 10);
    assert_near(robbed.lost_stolen_ns, 5, 1e-9);
    assert_near(robbed.working_ns, 12, 1e-9);
    assert_near(robbed.lost_serial_ns, 3, 1e-9);
    Metrics unharmed = {.ns_per_sheep_step = 10, .stolen_share = 0.25};
    share_out(&unharmed, (Split){0.8, 0.2}, 10);
    assert_near(unharmed.lost_stolen_ns, 0, 1e-9);
}

typedef struct Model {
    double fixed, each, cliff; /* a step is three times as slow past the cliff */
    int probes;
} Model;

static double step_of(void *context, uint32_t sheep) {
    Model *model = context;
    model->probes++;
    return (model->fixed + model->each * sheep) * (sheep > model->cliff ? 3 : 1);
}

TEST(the_search_finds_the_largest_flock_to_within_5_percent) {
    const struct {
        Model model;
        double largest;
    } cases[] = {{{0, 1e-6, 1e9}, 1e6}, {{0.9, 1e-7, 1e9}, 1e6},   {{0, 1e-6, 5e5}, 5e5},
                 {{0, 0.3, 1e9}, 3},    {{0.999, 1e-5, 1e9}, 100}, {{0, 1e-9, 1e9}, 1e7},
                 {{2, 0, 1e9}, 0}};
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        Model model = cases[c].model;
        double found = search_for_largest(step_of, &model, 1, 10000000);
        assert_true(found <= cases[c].largest && found >= floor(cases[c].largest / 1.05));
        assert_below(model.probes, c == 0 ? 6 : 25);
    }
}

#ifdef __linux__
TEST(throttling_is_read_from_the_group_that_has_the_quota) {
    put("throttled", "proc/self/cgroup", "0::/pod/job\n");
    put("throttled", "sys/fs/cgroup/pod/job/cpu.stat",
        "usage_usec 5\nnr_periods 0\nnr_throttled 0\n");
    put("throttled", "sys/fs/cgroup/pod/cpu.stat",
        "nr_periods 40\nnr_throttled 30\nthrottled_usec 9\n");
    QuotaPeriods periods = count_quota_periods("cgroups/throttled");
    assert_true(periods.all == 40 && periods.throttled == 30);
}

/* The system's own events stand in for the processor's, which a virtual machine seldom has. */
TEST(counters_count_the_events_that_exist) {
    enum { PAGES = 64, PAGE = 65536 };
    const EventCode faults = {PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS};
    static Counters counters;
    static volatile char untouched[PAGES * PAGE];
    double totals[EVENT_COUNT];
    open_counters(&counters, 2, (EventCode[]){faults, faults, faults, {PERF_TYPE_SOFTWARE, 999}});
    for (size_t page = 0; page < PAGES; page++) untouched[page * PAGE] = 1;
    read_counters(&counters, totals);
    close_counters(&counters);
    if (counters.files[0][0] < 0) skip_because("this machine has no hardware counters");
    assert_true(totals[0] >= untouched[0] && isnan(totals[3]));
}
#define LINUX_TESTS                                                                                \
    , T(throttling_is_read_from_the_group_that_has_the_quota),                                     \
        T(counters_count_the_events_that_exist)
#else
#define LINUX_TESTS
#endif

RUN_TESTS(T(each_way_of_losing_time_goes_to_its_own_part), T(stolen_time_explains_only_what_it_can),
          T(the_search_finds_the_largest_flock_to_within_5_percent) LINUX_TESTS)
