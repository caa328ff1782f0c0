#include "play.h"

#include "cli/messages.h"

#include <time.h>

void take_seed(void *play, const char *flag, const char *value) {
    ((Play *)play)->seed = (int64_t)parse_whole(flag, value, 0, (UINT64_C(1) << 53) - 1);
}

void take_duration(void *play, const char *flag, const char *value) {
    ((Play *)play)->duration = parse_real(flag, value, 0, 1e9);
}

void take_threads(void *play, const char *flag, const char *value) {
    ((Play *)play)->kernel.threads = (uint32_t)parse_whole(flag, value, 1, DROVE_MAX_THREADS);
}

void take_isa(void *play, const char *flag, const char *value) {
    ((Play *)play)->kernel.isa = parse_isa(flag, value);
}

void open_play(Play *play, int count, char **words, const Flag *flags, const char *help) {
    *play = (Play){.seed = -1, .duration = -1};
    drove_options_init(&play->kernel, sizeof play->kernel);
    if (parse_flags(count, words, flags, play, help) != 1)
        quit(EXIT_BAD_INPUT, "give one scene file; see %s --help", program_name());
    play->path = words[0];
    drove_error error;
    require(drove_scene_read(play->path, &play->scene, &error), &error);
    for (size_t w = 0; drove_scene_warning(play->scene, w); w++)
        say("warning: %s", drove_scene_warning(play->scene, w));
    drove_scene_options(play->scene, &play->options, sizeof play->options);
    play->options.kernel = &play->kernel;
    if (play->seed >= 0) play->options.seed = (uint64_t)play->seed;
    if (play->duration < 0) play->duration = drove_scene_duration(play->scene);
}

drove_sim_stats figures_of(const drove_sim *sim) {
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    return stats;
}

bool is_over(const Play *play, drove_sim *sim) {
    drove_sim_stats stats = figures_of(sim);
    size_t sheep = drove_sim_count(sim);
    return stats.seconds + stats.step_seconds / 2 > play->duration ||
           (sheep && drove_sim_penned(sim) == sheep);
}

void take_step(const Play *play, drove_sim *sim) {
    drove_scene_work_gates(play->scene, sim);
    drove_sim_step(sim);
}

double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
