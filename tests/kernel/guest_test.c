/* The kernel in someone else's process: their allocator, their threads, their container. */
#include "base/cpu_quota.h"
#include "fake_cgroups.h"
#include "testing.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Ledger {
    int calls, failing_call;
    size_t bytes_out;
} Ledger;

/* Only 8-byte alignment, and dirty memory. */
static void *lend(void *context, size_t bytes) {
    Ledger *ledger = context;
    if (++ledger->calls == ledger->failing_call) return NULL;
    ledger->bytes_out += bytes;
    return (char *)memset(allocate(bytes + 8, 1), 0xff, bytes + 8) + 8;
}

static void take_back(void *context, void *memory, size_t bytes) {
    ((Ledger *)context)->bytes_out -= bytes;
    free((char *)memory - 8);
}

static void run_in_turn(void *unused, drove_job job, void *context, uint32_t count) {
    (void)unused;
    for (uint32_t index = 0; index < count; index++) job(context, index);
}

static drove_options as_guest(Ledger *ledger) {
    drove_options options = options_for(&(Scene){.budget = 50}, DROVE_ISA_BEST, 4);
    options.executor = run_in_turn;
    options.allocate = lend;
    options.release = take_back;
    options.allocator_context = ledger;
    return options;
}

static int threads_in_process(void) {
    int count = -2;
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks) return -1;
    while (readdir(tasks)) count++;
    closedir(tasks);
    return count;
}

/* First in the file, before any test starts OpenMP's threads. */
TEST(no_thread_is_made_under_an_executor_or_for_a_small_flock) {
    int before = threads_in_process();
    if (before < 0) skip_because("threads cannot be counted here");
    Ledger ledger = {0};
    drove_options options = as_guest(&ledger);
    Scene large = uniform_scene(9000, 20, 1);
    Scene small = uniform_scene(200, 20, 1);
    drove_flock *hosted = flock_for(&large, &options);
    drove_flock *lone = flock_of(&small, DROVE_ISA_BEST, 8);
    take_steps(hosted, 3);
    take_steps(lone, 3);
    assert_int_equal(stats_of(hosted).workers, 4);
    assert_int_equal(stats_of(lone).workers, 1);
    assert_int_equal(threads_in_process(), before);
    drove_flock_destroy(hosted);
    drove_flock_destroy(lone);
    free_scene(&large);
    free_scene(&small);
}

TEST(a_frame_allocates_nothing) {
    skip_if_brief();
    Ledger ledger = {0};
    drove_options options = as_guest(&ledger);
    Scene scene = uniform_scene(5000, 40, 1);
    drove_flock *flock = flock_for(&scene, &options);
    drove_flock *steerer;
    succeeds(drove_flock_create(&options, &steerer, &last_error));
    drove_agents agents = agents_of(&scene);
    free(steer(steerer, &agents));
    assert_int_equal(stats_of(flock).bytes + stats_of(steerer).bytes, ledger.bytes_out);
    int calls = ledger.calls;
    for (int frame = 0; frame < 70; frame++) {
        size_t found;
        take_steps(flock, 1);
        succeeds(drove_flock_query(flock, 9, 9, 9, NULL, NULL, 0, &found, &last_error));
        succeeds(drove_flock_read(flock, NULL, &agents, &last_error));
        succeeds(drove_flock_write(flock, NULL, &agents, &last_error));
        use_profile(flock, standard_profile());
        free(steer(steerer, &agents));
    }
    assert_true(stats_of(flock).cut_short > 0);
    assert_int_equal(ledger.calls, calls);
    drove_flock_destroy(flock);
    drove_flock_destroy(steerer);
    assert_int_equal(ledger.bytes_out, 0);
    free_scene(&scene);
}

TEST(churn_within_the_capacity_allocates_nothing) {
    enum { CAPACITY = 1000 };
    Ledger ledger = {0};
    drove_options options = as_guest(&ledger);
    options.capacity = CAPACITY;
    drove_flock *flock;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    drove_handle handles[CAPACITY];
    int calls = ledger.calls;
    for (int turn = 0; turn < 5 * CAPACITY; turn++) {
        drove_handle *handle = &handles[turn % CAPACITY];
        if (turn >= CAPACITY) succeeds(drove_flock_remove(flock, handle, 1, &last_error));
        *handle = add_one(flock, turn % 97, turn % 89, 0, 0);
        if (turn % 300 == 0) take_steps(flock, 1);
    }
    assert_int_equal(drove_flock_count(flock), CAPACITY);
    assert_int_equal(ledger.calls, calls);
    drove_flock_destroy(flock);
}

static drove_status make_change(drove_flock *flock, int change, const Scene *scene) {
    static uint32_t zeros[900];
    drove_profile two[2] = {standard_profile(), standard_profile()};
    drove_agents agents = agents_of(scene);
    drove_agents grouped = batch_of(drove_flock_count(flock));
    grouped.group = drove_strided(zeros, 0);
    drove_steering nothing = {.size = sizeof nothing};
    if (change == 0) return drove_steer(flock, &agents, &nothing, &last_error);
    if (change == 2) return drove_flock_set_profiles(flock, two, 2, &last_error);
    if (change == 4) return drove_flock_write(flock, NULL, &grouped, &last_error);
    if (change != 5) return drove_flock_add(flock, &agents, &last_error);
    AgentSnapshot *all = read_all(flock);
    drove_status status = drove_flock_remove(flock, &all[7].handle, 1, &last_error);
    free(all);
    return status;
}

/* Makes each kind of change, and again if it fails. Returns the final hash. */
static uint64_t live_a_life(Ledger *ledger, int *failures) {
    drove_options options = as_guest(ledger);
    drove_flock *flock;
    if (drove_flock_create(&options, &flock, &last_error) == DROVE_OUT_OF_MEMORY) {
        assert_true(!flock && ledger->bytes_out == 0);
        ++*failures;
        succeeds(drove_flock_create(&options, &flock, &last_error));
    }
    for (int change = 0; change < 7; change++) {
        Scene scene = uniform_scene(200 + 50 * (uint32_t)change, 20, 1);
        uint64_t before = drove_flock_hash(flock);
        drove_status status = make_change(flock, change, &scene);
        if (status != DROVE_OK) {
            fails(status, DROVE_OUT_OF_MEMORY, "no memory");
            assert_int_equal(drove_flock_hash(flock), before);
            ++*failures;
            succeeds(make_change(flock, change, &scene));
        }
        take_steps(flock, 2);
        free_scene(&scene);
    }
    uint64_t hash = drove_flock_hash(flock);
    drove_flock_destroy(flock);
    assert_int_equal(ledger->bytes_out, 0);
    return hash;
}

TEST(every_allocation_may_fail) {
    Ledger untroubled = {0};
    int failures = 0;
    uint64_t hash = live_a_life(&untroubled, &failures);
    assert_true(untroubled.calls >= 14 && failures == 0);
    for (int call = 1; call <= untroubled.calls; call++) {
        assert_int_equal(live_a_life(&(Ledger){.failing_call = call}, &failures), hash);
        assert_int_equal(failures, call);
    }
}

TEST(a_forked_child_steps_old_and_new_flocks_on_threads) {
    skip_if_brief();
    Scene scene = uniform_scene(5000, 20, 1);
    drove_flock *old = flock_of(&scene, DROVE_ISA_BEST, 2);
    take_steps(old, 1);
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        drove_flock *fresh = flock_of(&scene, DROVE_ISA_BEST, 2);
        take_steps(old, 2);
        take_steps(fresh, 3);
        _exit(drove_flock_hash(old) != drove_flock_hash(fresh));
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    drove_flock_destroy(old);
    free_scene(&scene);
}

TEST(phase_times_add_up_and_are_off_at_first) {
    Scene scene = uniform_scene(5000, 20, 1);
    drove_flock *flock = flock_of(&scene, DROVE_ISA_BEST, 2);
    take_steps(flock, 1);
    assert_true(stats_of(flock).step_seconds == 0);
    drove_flock_time_phases(flock, 1);
    take_steps(flock, 2);
    drove_stats s = stats_of(flock);
    assert_true(s.bin_seconds > 0 && s.forces_seconds > 0 && s.integrate_seconds > 0);
    assert_true(s.copy_seconds == 0 && s.imbalance >= 0 && s.serial_seconds < s.step_seconds);
    assert_near(s.bin_seconds + s.forces_seconds + s.integrate_seconds + s.waiting_seconds,
                s.step_seconds, 1e-9);
    drove_flock_destroy(flock);
    free_scene(&scene);
}

TEST(quotas_of_both_cgroup_versions) {
#ifndef __linux__
    skip_because("it needs Linux");
#endif
    put("nested", "proc/self/cgroup", "0::/pod/job\n");
    put("nested", "sys/fs/cgroup/pod/job/cpu.max", "max 100000\n");
    put("nested", "sys/fs/cgroup/pod/cpu.max", "350000 100000\n");
    put("nested", "sys/fs/cgroup/cpu.max", "800000 100000\n");
    assert_int_equal(drove_cpu_quota("cgroups/nested"), 3);
    assert_int_equal(share_of_cpus("cgroups/nested", 64, 2), 1);
    assert_int_equal(share_of_cpus("cgroups/none", 64, 2), 32);
    assert_int_equal(share_of_cpus("cgroups/none", 2, 5), 1);
    put("old", "proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n0::/\n");
    put("old", "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
    put("old", "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(drove_cpu_quota("cgroups/old"), 1);
    put("old", "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(drove_cpu_quota("cgroups/old"), NO_QUOTA);
    assert_int_equal(drove_cpu_quota("cgroups/none"), NO_QUOTA);
}

RUN_TESTS(T(no_thread_is_made_under_an_executor_or_for_a_small_flock), T(a_frame_allocates_nothing),
          T(churn_within_the_capacity_allocates_nothing), T(every_allocation_may_fail),
          T(a_forked_child_steps_old_and_new_flocks_on_threads),
          T(phase_times_add_up_and_are_off_at_first), T(quotas_of_both_cgroup_versions))
