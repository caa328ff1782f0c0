/* When a team shrinks on shared cores, on a clock of the test's own. */
#include "platform/backoff.h"
#include "testing.h"

#define MILLISECOND UINT64_C(1000000)

typedef struct Machine {
    uint32_t threads, free_cores;
    uint64_t now, loops;
    Backoff backoff;
} Machine;

/* Runs loops of 1 ms of work, and returns the mean time of one in ms. A thread that has no core of
 * its own holds up every other loop by a time slice. */
static double run_for(Machine *machine, uint64_t seconds) {
    const uint64_t time_slice = 4 * MILLISECOND;
    uint64_t began = machine->now;
    uint64_t loops_before = machine->loops;
    for (; machine->now < began + seconds * 1000 * MILLISECOND; machine->loops++) {
        uint32_t threads = drove_threads_to_wake(&machine->backoff, machine->threads, machine->now);
        assert_in_range(threads, 1, machine->threads);
        uint64_t wall = MILLISECOND / threads;
        if (threads > machine->free_cores && machine->loops % 2) wall += time_slice;
        machine->now += wall;
        if (threads > 1)
            drove_judge_loop(&machine->backoff, threads,
                             (LoopTimes){MILLISECOND, MILLISECOND / threads, wall}, machine->now);
    }
    return (double)(machine->now - began) / MILLISECOND / (double)(machine->loops - loops_before);
}

TEST(a_quiet_machine_keeps_every_thread) {
    for (uint32_t threads = 2; threads <= 64; threads *= 2)
        assert_near(run_for(&(Machine){.threads = threads, .free_cores = threads}, 2),
                    1.0 / threads, 1e-9);
}

TEST(one_interruption_costs_no_thread) {
    Machine machine = {.threads = 2, .free_cores = 2};
    run_for(&machine, 1);
    drove_judge_loop(&machine.backoff, 2,
                     (LoopTimes){MILLISECOND, MILLISECOND / 2, 10 * MILLISECOND}, machine.now);
    assert_near(run_for(&machine, 1), 0.5, 1e-9);
}

TEST(one_heavy_piece_is_not_taken_for_a_busy_core) {
    Backoff backoff = {0};
    LoopTimes uneven = {6 * MILLISECOND, 5 * MILLISECOND, 5 * MILLISECOND};
    for (uint64_t now = 0; now < 1000 * MILLISECOND; now += uneven.wall) {
        assert_int_equal(drove_threads_to_wake(&backoff, 8, now), 8);
        drove_judge_loop(&backoff, 8, uneven, now);
    }
}

TEST(a_busy_core_is_left_alone) {
    assert_near(run_for(&(Machine){.threads = 2, .free_cores = 1}, 10), 1, 0.02);
    assert_near(run_for(&(Machine){.threads = 8, .free_cores = 7}, 10), 1.0 / 6, 0.01);
    assert_near(run_for(&(Machine){.threads = 8, .free_cores = 4}, 10), 1.0 / 4, 0.01);
}

TEST(the_threads_come_back_when_the_core_does) {
    Machine machine = {.threads = 2, .free_cores = 1};
    run_for(&machine, 60);
    machine.free_cores = 2;
    run_for(&machine, 2);
    assert_near(run_for(&machine, 1), 0.5, 1e-9);
}

RUN_TESTS(T(a_quiet_machine_keeps_every_thread), T(one_interruption_costs_no_thread),
          T(one_heavy_piece_is_not_taken_for_a_busy_core), T(a_busy_core_is_left_alone),
          T(the_threads_come_back_when_the_core_does))
