/* cmocka, and helpers for tests of flocks. */
#ifndef DROVE_TESTING_H
#define DROVE_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "cli/messages.h"
#include "reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Pass it to the call inside `succeeds` or `fails`. */
extern drove_error last_error;

#define succeeds(call) expect_status(call, DROVE_OK, "", __FILE__, __LINE__)
#define fails(call, status, words) expect_status(call, status, words, __FILE__, __LINE__)
#define assert_near(got, want, within) expect_near(got, want, within, #got, __FILE__, __LINE__)
#define assert_below(low, high) expect_below(low, high, #low " < " #high, __FILE__, __LINE__)

void expect_status(drove_status got, drove_status want, const char *words, const char *file,
                   int line);
void expect_below(double low, double high, const char *what, const char *file, int line);
void expect_near(double got, double want, double within, const char *what, const char *file,
                 int line);

/* The next instruction set that runs here, or DROVE_ISA_BEST after the last. */
drove_isa next_isa(drove_isa after);
#define for_each_isa(isa)                                                                          \
    for (drove_isa isa = next_isa(DROVE_ISA_BEST); (isa); (isa) = next_isa(isa))

/* An open-plane scene over the test's own array. */
#define scene_of(array) ((Scene){.agents = (array), .count = sizeof(array) / sizeof(array)[0]})

/* Agents spread over a box from the origin, which is a plane if its depth is negative. Bit n of
 * `wraps` joins the ends of axis n. */
typedef struct Box {
    float extent[3]; /* m */
    uint32_t wraps;
} Box;
#define PLANE (-1.0f)
Scene box_scene(Box box, uint32_t count, uint64_t seed);

drove_agents batch_of(size_t count);
drove_flock *empty_flock(drove_isa isa, uint32_t threads, uint32_t budget);
/* With the scene's world and budget, and no agents. */
drove_flock *empty_flock_like(const Scene *scene, drove_isa isa, uint32_t threads);
drove_flock *flock_of(const Scene *scene, drove_isa isa, uint32_t threads);
void use_profile(drove_flock *flock, drove_profile profile);
void take_steps(drove_flock *flock, int steps);
drove_stats stats_of(const drove_flock *flock);
drove_arrays arrays_of(drove_flock *flock);

/* An agent as the library reports it. On a plane every z is 0. */
typedef struct AgentSnapshot {
    double at[3];
    float velocity[3], heading[3];
    uint32_t seen;
    drove_handle handle;
} AgentSnapshot;

/* In host order, for the caller to free. */
AgentSnapshot *read_all(drove_flock *flock);
AgentSnapshot read_one(drove_flock *flock, drove_handle handle);
drove_handle add_one(drove_flock *flock, double x, double y, float vx, float vy);

typedef struct SteeringResult {
    float acceleration[3], cohesion[3], alignment[3], separation[3];
    uint32_t seen;
} SteeringResult;

/* drove_steer with every output, for the caller to free. */
SteeringResult *steer(drove_flock *flock, const drove_agents *agents);
SteeringResult *steer_scene(const Scene *scene, drove_profile profile, drove_isa isa,
                            uint32_t threads);

/* Compares one agent with the reference. Returns false if it was too borderline to tell. */
bool agrees_with_reference(const Scene *scene, uint32_t agent, const drove_profile *profile,
                           const uint32_t *groups, const SteeringResult *got, double slack);

/* Steers the scene on every instruction set, wants the same bits from each, and compares every
 * `spacing`-th agent with the reference. */
void check_against_reference(const Scene *scene, drove_profile profile, uint32_t spacing,
                             double slack);

/* Ends a test that cannot run here. CTest then shows its whole program as skipped. */
void skip_because(const char *reason);
/* For tests of many seeds or many agents, which an emulator or a sanitizer makes too slow. */
void skip_if_brief(void);
int exit_status_of_tests(int failed);

/* The program takes one optional argument: a pattern for the names of the tests to run. */
#define RUN_TESTS(...)                                                                             \
    int main(int argc, char **argv) {                                                              \
        if (argc > 1) cmocka_set_test_filter(argv[1]);                                             \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return exit_status_of_tests(cmocka_run_group_tests(tests, NULL, NULL));                    \
    }

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define T(name) cmocka_unit_test(name)

#endif
