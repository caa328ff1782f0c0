#include "play.h"

#include "cli/messages.h"
#include "outputs/outputs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void take_seed(void *play, const char *flag, const char *value) {
    ((Play *)play)->seed = (int64_t)parse_seed(flag, value);
}

void take_duration(void *play, const char *flag, const char *value) {
    ((Play *)play)->duration_was_given = true;
    ((Play *)play)->duration = parse_real(flag, value, 0, 1e9);
}

void take_threads(void *play, const char *flag, const char *value) {
    ((Play *)play)->kernel.threads = (uint32_t)parse_whole(flag, value, 1, DROVE_MAX_THREADS);
}

void take_isa(void *play, const char *flag, const char *value) {
    ((Play *)play)->kernel.isa = parse_isa(flag, value);
}

void take_policy(void *play, const char *flag, const char *value) {
    ((Play *)play)->policy = parse_policy(flag, value);
}

void take_weights(void *play, const char *flag, const char *value) {
    (void)flag;
    Play *own = play;
    drove_error error;
    drove_weights_destroy(own->weights);
    require(drove_weights_read(own->weights_path = value, &own->weights, &error), &error);
}

static void read_scene(Play *play, const char *path) {
    drove_error error;
    require(drove_scene_read(play->path = path, &play->scene, &error), &error);
    for (size_t w = 0; drove_scene_warning(play->scene, w); w++)
        say("warning: %s", drove_scene_warning(play->scene, w));
    drove_scene_options(play->scene, &play->options, sizeof play->options);
    if (!play->duration_was_given) play->duration = drove_scene_duration(play->scene);
}

void open_play(Play *play, int count, char **words, const Flag *flags, const char *help) {
    play->seed = -1;
    play->share = 1;
    drove_options_init(&play->kernel, sizeof play->kernel);
    drove_sim_options_init(&play->options, sizeof play->options);
    int scenes = parse_flags(count, words, flags, play, help);
    if (scenes > 1 || (scenes == 0 && !play->scene_is_optional))
        quit(EXIT_BAD_INPUT, "give one scene file; see %s --help", program_name());
    if (scenes) read_scene(play, words[0]);
    play->options.kernel = &play->kernel;
    if (play->seed >= 0) play->options.seed = (uint64_t)play->seed;
}

void close_play(Play *play) {
    drove_weights_destroy(play->weights);
    drove_scene_destroy(play->scene);
}

void protect_inputs(const Play *play, const char *output) {
    protect_from_frames(play->weights_path, output);
    for (size_t i = 0; drove_scene_file(play->scene, i); i++)
        protect_from_frames(drove_scene_file(play->scene, i), output);
}

const char *parse_policy(const char *flag, const char *text) {
    char known[200] = "";
    for (uint32_t p = 0; drove_policy_name(p); p++) {
        if (!strcmp(drove_policy_name(p), "patrol")) continue;
        if (!strcmp(drove_policy_name(p), text)) return drove_policy_name(p);
        snprintf(known + strlen(known), sizeof known - strlen(known), " %s", drove_policy_name(p));
    }
    quit(EXIT_BAD_INPUT, "%s is '%s'; the policies are:%s", flag, text, known);
}

static drove_status give_policy(const Play *play, drove_sim *sim, drove_error *error) {
    snprintf(error->message, sizeof error->message, "%s has no dog to give --policy to",
             play->path);
    drove_status status = DROVE_BAD_INPUT;
    drove_dog dog;
    for (uint32_t d = 0; status != DROVE_OUT_OF_MEMORY && drove_sim_dog(sim, d, &dog, sizeof dog);
         d++)
        if (strcmp(dog.policy, "patrol") != 0)
            status = drove_sim_set_policy(sim, dog.id, play->policy, error);
    return status;
}

static drove_status give_weights(const Play *play, drove_sim *sim, drove_error *error) {
    snprintf(error->message, sizeof error->message,
             "%s has no learned dog to give --weights to; add --policy learned", play->path);
    drove_status status = DROVE_BAD_INPUT;
    drove_dog dog;
    for (uint32_t d = 0; status != DROVE_OUT_OF_MEMORY && drove_sim_dog(sim, d, &dog, sizeof dog);
         d++)
        if (!strcmp(dog.policy, "learned"))
            status = drove_sim_teach_dog(sim, dog.id, play->weights, error);
    return status;
}

drove_status start_play(const Play *play, drove_sim **sim, drove_error *error) {
    drove_status status = drove_scene_start(play->scene, &play->options, sim, error);
    if (status == DROVE_OK && play->policy) status = give_policy(play, *sim, error);
    if (status == DROVE_OK && play->weights) status = give_weights(play, *sim, error);
    if (status != DROVE_OK) drove_sim_destroy(*sim);
    return status;
}

drove_sim_stats figures_of(const drove_sim *sim) {
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    return stats;
}

bool is_won(const Play *play, drove_sim *sim) {
    const double rounding_tolerance = 1e-6; /* sheep: the product below may round upwards */
    double sheep = (double)drove_sim_count(sim);
    return sheep > 0 && (double)drove_sim_penned(sim) >= play->share * sheep - rounding_tolerance;
}

bool is_over(const Play *play, drove_sim *sim) {
    drove_sim_stats stats = figures_of(sim);
    return stats.seconds + stats.step_seconds / 2 > play->duration || is_won(play, sim);
}

void take_step(const Play *play, drove_sim *sim) {
    drove_scene_work_gates(play->scene, sim);
    drove_sim_step(sim);
}

void print_result(drove_sim *sim, double took, FILE *to) {
    drove_sim_stats stats = figures_of(sim);
    double x, y;
    if (drove_sim_pen_corner(sim, 0, &x, &y)) fprintf(to, "%zu penned of ", drove_sim_penned(sim));
    fprintf(to, "%zu sheep after %.1f s (%" PRIu64 " steps, run in %.2f s), hash %016" PRIx64 "\n",
            drove_sim_count(sim), stats.seconds, stats.steps, took, drove_sim_hash(sim));
}

double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
