#include "trials/trials.h"

#include "cli/messages.h"
#include "commands.h"
#include "stranded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: drove trials SCENE.yaml [FLAGS]\n"
    "\n"
    "Runs a scene from many seeds, side by side, and prints how often and how soon the sheep were\n"
    "penned and the people had arrived. The interval is Wilson's, at 95%. Times are of the runs\n"
    "that succeeded.\n"
    "\n"
    "  --seeds N           how many, counting up from the scene's seed (default 20)\n"
    "  --policy NAME,...   try each on every dog that is not on patrol (default: the scene's "
    "own)\n" WEIGHTS_HELP
    "  --share FRACTION    of the sheep that must be in the pen at once (default 1)\n"
    "  --json              print JSON, with every run\n" SESSION_HELP "\n"
    "Example:\n"
    "  drove trials course.yaml --seeds 100 --policy standoff,collect-drive,shepherd\n";

static void parse_seeds_flag(void *trials, const char *flag, const char *value) {
    ((Trials *)trials)->seeds = (uint32_t)parse_integer(flag, value, 1, 1000000);
}
static void parse_share_flag(void *trials, const char *flag, const char *value) {
    ((Trials *)trials)->session.share = parse_real(flag, value, 0.001, 1);
}

static void parse_policies_flag(void *settings, const char *flag, const char *value) {
    Trials *trials = settings;
    for (const char *rest = value;; rest++) {
        char name[64];
        size_t length = strcspn(rest, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        if (trials->policy_count == MAX_POLICIES)
            fatal(EXIT_BAD_INPUT, "%s takes at most %d names", flag, MAX_POLICIES);
        trials->policies[trials->policy_count++] = parse_policy(flag, name);
        rest += length;
        if (!*rest) return;
    }
}

static drove_status run_one(const Trials *trials, const char *policy, uint32_t number,
                            Outcome *outcome, drove_error *error) {
    Session session = trials->session;
    session.kernel.threads = trials->seeds * trials->policy_count > 1 ? 1 : session.kernel.threads;
    session.options.kernel = &session.kernel;
    session.options.seed += number;
    session.policy = policy;
    if (policy && strcmp(policy, "learned") != 0) session.weights = NULL;
    drove_sim *sim;
    drove_status status = start_simulation(&session, &sim, error);
    if (status != DROVE_OK) return status;
    while (!is_over(&session, sim)) take_step(&session, sim);
    *outcome = (Outcome){is_won(&session, sim) && !sim_stats(sim).waiting,
                         sim_stats(sim).seconds,
                         drove_sim_penned(sim),
                         drove_sim_count(sim),
                         sim_stats(sim).arrived,
                         drove_scene_count_people(session.scene)};
    drove_sim_destroy(sim);
    return DROVE_OK;
}

/* Also says, before any time is spent, what is wrong with the scene. */
static uint32_t threads_to_use(const Session *session) {
    drove_sim *sim;
    drove_error error;
    require(start_simulation(session, &sim, &error), &error);
    drove_goal *goal = check_reachability(session->scene, sim);
    bool has_people = drove_scene_count_people(session->scene) > 0;
    check_routes_of_people(session->scene, sim);
    if (!goal && (drove_sim_count(sim) || !has_people))
        fatal(EXIT_BAD_INPUT, "%s has no pen, so a trial cannot succeed or fail", session->path);
    if (!drove_sim_count(sim) && !has_people)
        fatal(EXIT_BAD_INPUT, "%s has no sheep", session->path);
    drove_stats kernel;
    drove_flock_stats(drove_sim_flock(sim), &kernel, sizeof kernel);
    drove_goal_destroy(goal);
    drove_sim_destroy(sim);
    return kernel.threads;
}

static void run_all(const Trials *trials, Outcome *outcomes, uint32_t threads) {
    int total = (int)(trials->seeds * trials->policy_count);
    int done = 0;
    drove_status failure = DROVE_OK;
    drove_error first_error;
    (void)threads;
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (total > 1)
#endif
    for (int n = 0; n < total; n++) {
        drove_error error;
        drove_status status = run_one(trials, trials->policies[n / trials->seeds],
                                      n % trials->seeds, &outcomes[n], &error);
#ifdef _OPENMP
#pragma omp critical
#endif
        {
            if (status != DROVE_OK && failure == DROVE_OK) {
                failure = status;
                first_error = error;
            }
            show_progress("%d of %d runs", ++done, total);
        }
    }
    clear_progress();
    require(failure, &first_error);
}

int trials_command(int count, char **args) {
    static const Flag flags[] = {
        {"--seeds", parse_seeds_flag, 0},
        {"--policy", parse_policies_flag, 0},
        {"--share", parse_share_flag, 0},
        {"--json", NULL, offsetof(Trials, json)},
        {"--weights", parse_weights_flag, 0},
        SESSION_FLAGS,
        {0},
    };
    Trials trials = {.seeds = 20};
    open_session(&trials.session, count, args, flags, help);
    if (!trials.policy_count) trials.policy_count = 1;
    trials.session.policy = trials.policies[0];
    for (uint32_t p = 1; p < trials.policy_count; p++) /* so that --weights has a taker */
        if (!strcmp(trials.policies[p], "learned")) trials.session.policy = trials.policies[p];
    Outcome *outcomes = allocate((size_t)trials.seeds * trials.policy_count, sizeof *outcomes);
    run_all(&trials, outcomes, threads_to_use(&trials.session));
    print_outcomes(&trials, outcomes);
    free(outcomes);
    close_session(&trials.session);
    return EXIT_DONE;
}
