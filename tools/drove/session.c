#include "session.h"

#include "cli/messages.h"
#include "outputs/outputs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

void parse_set_flag(void *session, const char *flag, const char *value) {
    (void)flag;
    Session *own = session;
    own->changes[own->change_count++] = value;
}

void parse_seed_flag(void *session, const char *flag, const char *value) {
    ((Session *)session)->seed = (int64_t)parse_seed(flag, value);
}

void parse_duration_flag(void *session, const char *flag, const char *value) {
    ((Session *)session)->duration_was_given = true;
    ((Session *)session)->duration = parse_real(flag, value, 0, 1e9);
}

void parse_threads_flag(void *session, const char *flag, const char *value) {
    ((Session *)session)->kernel.threads =
        (uint32_t)parse_integer(flag, value, 1, DROVE_MAX_THREADS);
}

void parse_isa_flag(void *session, const char *flag, const char *value) {
    ((Session *)session)->kernel.isa = parse_isa(flag, value);
}

void parse_policy_flag(void *session, const char *flag, const char *value) {
    ((Session *)session)->policy = parse_policy(flag, value);
}

void parse_weights_flag(void *session, const char *flag, const char *value) {
    (void)flag;
    Session *own = session;
    drove_error error;
    drove_weights_destroy(own->weights);
    require(drove_weights_read(own->weights_path = value, &own->weights, &error), &error);
}

/* A terminal shows every percent. A log gets a line at each tenth, if the bake is a long one. */
static int show_bake(void *context, size_t done, size_t total) {
    enum { LONG_BAKE = 10000 }; /* tiles */
    (void)context;
    if (100 * done / total == 100 * (done - 1) / total) return 0;
    show_progress("baking the level: %zu%% of %zu tiles", 100 * done / total, total);
    if (total >= LONG_BAKE && 100 * done / total % 10 == 0 && !isatty(STDERR_FILENO))
        log_message("baking the level: %zu%% of %zu tiles", 100 * done / total, total);
    if (done == total) clear_progress();
    return 0;
}

static void read_scene(Session *session, const char *path) {
    drove_error error;
    const drove_scene_read_options options = {.size = sizeof options,
                                              .changes = session->changes,
                                              .change_count = session->change_count,
                                              .progress = show_bake};
    session->path = path;
    require(drove_scene_read(path, &options, &session->scene, &error), &error);
    for (size_t w = 0; drove_scene_warning(session->scene, w); w++)
        log_message("warning: %s", drove_scene_warning(session->scene, w));
    drove_scene_options(session->scene, &session->options, sizeof session->options);
    if (!session->duration_was_given) session->duration = drove_scene_duration(session->scene);
}

void open_session(Session *session, int count, char **args, const Flag *flags, const char *help) {
    session->seed = -1;
    session->share = 1;
    drove_options_init(&session->kernel, sizeof session->kernel);
    drove_sim_options_init(&session->options, sizeof session->options);
    session->changes = (const char **)allocate((size_t)count + 1, sizeof *session->changes);
    int scenes = parse_flags(count, args, flags, session, help);
    if (scenes > 1 || (scenes == 0 && !session->scene_is_optional))
        fatal(EXIT_BAD_INPUT, "give one scene file; see %s --help", program_name());
    if (!scenes && session->change_count) fatal(EXIT_BAD_INPUT, "--set needs a scene to change");
    if (scenes) read_scene(session, args[0]);
    session->options.kernel = &session->kernel;
    if (session->seed >= 0) session->options.seed = (uint64_t)session->seed;
}

void close_session(Session *session) {
    free((void *)session->changes);
    drove_weights_destroy(session->weights);
    drove_scene_destroy(session->scene);
}

void protect_inputs(const Session *session, const char *output) {
    protect_from_frames(session->weights_path, output);
    for (size_t i = 0; drove_scene_file(session->scene, i); i++)
        protect_from_frames(drove_scene_file(session->scene, i), output);
}

const char *parse_policy(const char *flag, const char *text) {
    char known[200] = "";
    for (uint32_t p = 0; drove_policy_name(p); p++) {
        if (!strcmp(drove_policy_name(p), "patrol")) continue;
        if (!strcmp(drove_policy_name(p), text)) return drove_policy_name(p);
        snprintf(known + strlen(known), sizeof known - strlen(known), " %s", drove_policy_name(p));
    }
    fatal(EXIT_BAD_INPUT, "%s is '%s'; the policies are:%s", flag, text, known);
}

static drove_status apply_policy(const Session *session, drove_sim *sim, drove_error *error) {
    snprintf(error->message, sizeof error->message, "%s has no dog to give --policy to",
             session->path);
    drove_status status = DROVE_BAD_INPUT;
    drove_dog dog;
    for (uint32_t d = 0; status != DROVE_OUT_OF_MEMORY && drove_sim_dog(sim, d, &dog, sizeof dog);
         d++)
        if (strcmp(dog.policy, "patrol") != 0)
            status = drove_sim_set_policy(sim, dog.id, session->policy, error);
    return status;
}

static drove_status apply_weights(const Session *session, drove_sim *sim, drove_error *error) {
    snprintf(error->message, sizeof error->message,
             "%s has no learned dog to give --weights to; add --policy learned", session->path);
    drove_status status = DROVE_BAD_INPUT;
    drove_dog dog;
    for (uint32_t d = 0; status != DROVE_OUT_OF_MEMORY && drove_sim_dog(sim, d, &dog, sizeof dog);
         d++)
        if (!strcmp(dog.policy, "learned"))
            status = drove_sim_teach_dog(sim, dog.id, session->weights, error);
    return status;
}

drove_status start_simulation(const Session *session, drove_sim **sim, drove_error *error) {
    drove_status status = drove_scene_start(session->scene, &session->options, sim, error);
    if (status == DROVE_OK && session->policy) status = apply_policy(session, *sim, error);
    if (status == DROVE_OK && session->weights) status = apply_weights(session, *sim, error);
    if (status != DROVE_OK) drove_sim_destroy(*sim);
    return status;
}

static void print_warning(void *context, const char *message) {
    (void)context;
    log_message("warning: %s", message);
}

drove_goal *check_reachability(const drove_scene *scene, drove_sim *sim) {
    drove_goal *to_pen;
    drove_error error;
    require(drove_scene_check_routes(scene, sim, print_warning, NULL, &to_pen, &error), &error);
    return to_pen;
}

drove_sim_stats sim_stats(const drove_sim *sim) {
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    return stats;
}

bool is_won(const Session *session, drove_sim *sim) {
    return drove_scene_is_won(session->scene, sim, session->share);
}

bool is_over(const Session *session, drove_sim *sim) {
    drove_sim_stats stats = sim_stats(sim);
    return stats.seconds + stats.step_seconds / 2 > session->duration || is_won(session, sim);
}

void take_step(const Session *session, drove_sim *sim) {
    drove_error error;
    require(drove_scene_step(session->scene, sim, &error), &error);
}

Score score_of(drove_sim *sim) {
    drove_sim_stats stats = sim_stats(sim);
    char penned[40] = "";
    char sheep[80] = "";
    char people[120] = "";
    double x, y;
    if (drove_sim_pen_corner(sim, 0, &x, &y))
        snprintf(penned, sizeof penned, "%zu penned of ", drove_sim_penned(sim));
    if (drove_sim_count(sim) || !stats.people_added)
        snprintf(sheep, sizeof sheep, "%s%zu sheep%s", penned, drove_sim_count(sim),
                 stats.people_added ? " and " : "");
    if (stats.people_added)
        snprintf(people, sizeof people, "%" PRIu64 " arrived of %" PRIu64 " people", stats.arrived,
                 stats.people_added - stats.idle);
    if (stats.idle)
        snprintf(people + strlen(people), sizeof people - strlen(people),
                 " (and %" PRIu64 " with no goal)", stats.idle);
    Score score;
    snprintf(score.text, sizeof score.text, "%s%s", sheep, people);
    const struct {
        uint64_t count;
        const char *words;
    } others[] = {{stats.paused, "waiting to go on"},
                  {stats.without_route, "with no route"},
                  {stats.waiting, "waiting for room at a full goal"},
                  {stats.stuck, "stuck"}};
    for (size_t n = 0; n < sizeof others / sizeof others[0]; n++) {
        const size_t length = strlen(score.text);
        if (others[n].count)
            snprintf(score.text + length, sizeof score.text - length, "%s %" PRIu64 " %s,",
                     score.text[length - 1] == ',' ? "" : ",", others[n].count, others[n].words);
    }
    return score;
}

void print_result(drove_sim *sim, double took, FILE *to) {
    drove_sim_stats stats = sim_stats(sim);
    fprintf(to, "%s after %.1f s (%" PRIu64 " steps, run in %.2f s), hash %016" PRIx64 "\n",
            score_of(sim).text, stats.seconds, stats.steps, took, drove_sim_hash(sim));
}

double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
