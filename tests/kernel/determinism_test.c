/* What else must leave the bits alone, beyond instruction set and thread count. */
#include "golden.h"
#include "testing.h"

#include <fenv.h>
#include <pthread.h>

static drove_options one_thread(void) { return options_for(&(Scene){0}, DROVE_ISA_BEST, 1); }

#ifdef __x86_64__
#include <xmmintrin.h>

TEST(flush_to_zero_is_ignored_and_given_back) {
    enum { FLUSH_RESULTS_AND_INPUTS = 0x8040, FLAGS = 0x3f };
    unsigned usual = _mm_getcsr();
    unsigned flushing = usual | FLUSH_RESULTS_AND_INPUTS;
    _mm_setcsr(flushing);
    uint64_t hash = golden_run(one_thread());
    unsigned after = _mm_getcsr();
    _mm_setcsr(usual);
    assert_int_equal(hash, GOLDEN_HASH);
    assert_int_equal(after & ~FLAGS, flushing & ~FLAGS);
}
#else
TEST(flush_to_zero_is_ignored_and_given_back) { skip_because("it needs x86"); }
#endif

/* Each job runs in a rounding mode of its own choosing, as a pool's thread might. */
static void run_backwards(void *calls, drove_job job, void *context, uint32_t count) {
    ++*(int *)calls;
    int usual = fegetround();
    fesetround(FE_UPWARD);
    while (count-- > 0) job(context, count);
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(usual);
}

TEST(an_executor_may_run_jobs_backwards) {
    skip_if_brief();
    int calls = 0;
    drove_options options = one_thread();
    options.threads = 5;
    options.executor = run_backwards;
    options.executor_context = &calls;
    assert_int_equal(golden_run(options), GOLDEN_HASH);
    assert_true(calls > 0);
}

static void *run_golden(void *hash) {
    *(uint64_t *)hash = golden_run(one_thread());
    return NULL;
}

TEST(flocks_on_two_threads_share_nothing) {
    skip_if_brief();
    uint64_t mine, theirs;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_golden, &theirs), 0);
    run_golden(&mine);
    pthread_join(thread, NULL);
    assert_int_equal(mine, GOLDEN_HASH);
    assert_int_equal(theirs, GOLDEN_HASH);
}

TEST(a_flock_rebuilt_from_its_read_out_carries_on_alike) {
    skip_if_brief();
    Scene scene = uniform_scene(4000, 30, 8);
    drove_flock *unbroken = flock_of(&scene, DROVE_ISA_BEST, 3);
    drove_agents agents = agents_of(&scene);
    take_steps(unbroken, 25);
    succeeds(drove_flock_read(unbroken, NULL, &agents, &last_error));
    drove_flock *rebuilt = flock_of(&scene, DROVE_ISA_BEST, 2);
    take_steps(unbroken, 25);
    take_steps(rebuilt, 25);
    assert_int_equal(drove_flock_hash(rebuilt), drove_flock_hash(unbroken));
    drove_flock_destroy(unbroken);
    drove_flock_destroy(rebuilt);
    free_scene(&scene);
}

RUN_TESTS(T(flush_to_zero_is_ignored_and_given_back), T(an_executor_may_run_jobs_backwards),
          T(flocks_on_two_threads_share_nothing),
          T(a_flock_rebuilt_from_its_read_out_carries_on_alike))
