#include "play.h"

#include "cli/messages.h"

#include <stdlib.h>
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

static drove_goal *goal_at_pen(drove_sim *sim) {
    size_t count = 0;
    for (double x, y; drove_sim_pen_corner(sim, count, &x, &y);) count++;
    if (count == 0) return NULL;
    double(*corners)[2] = allocate(count, sizeof *corners);
    for (size_t c = 0; c < count; c++) drove_sim_pen_corner(sim, c, &corners[c][0], &corners[c][1]);
    drove_goal *goal;
    drove_error error;
    require(drove_goal_create(sim, drove_doubles(&corners[0][0], &corners[0][1], sizeof *corners),
                              count, 0, &goal, &error),
            &error);
    free(corners);
    return goal;
}

drove_goal *check_way_to_pen(drove_sim *sim) {
    drove_goal *goal = goal_at_pen(sim);
    drove_ground_summary ground;
    drove_ground_summarise(drove_sim_ground(sim), &ground, sizeof ground);
    if (!goal || !ground.walls) return goal;
    drove_arrays sheep;
    drove_flock_arrays(drove_sim_flock(sim), &sheep, sizeof sheep);
    size_t cut_off = 0;
    drove_route route;
    for (size_t i = 0; i < sheep.count; i++)
        cut_off += !drove_goal_route(goal, ground.origin_x + sheep.x[i],
                                     ground.origin_y + sheep.y[i], &route);
    if (cut_off)
        say("warning: the pen is unreachable for %zu of %zu sheep%s", cut_off, sheep.count,
            ground.gates ? ", with the gates as they are now" : "");
    return goal;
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
