#include "user_scene.h"

#include "cli/messages.h"

#include <math.h>

static double run_until(const drove_scene *scene, drove_sim *sim, double seconds) {
    for (;;) {
        drove_sim_stats stats;
        drove_sim_measure(sim, &stats, sizeof stats);
        if (stats.seconds + stats.step_seconds / 2 > seconds) return stats.seconds;
        if (stats.steps % 30 == 0)
            show_progress("running the scene: %.0f of %g s", stats.seconds, seconds);
        drove_error error;
        require(drove_scene_step(scene, sim, &error), &error);
    }
}

UserScene *load_user_scene(const char *path, double seconds) {
    const double time_to_get_going = 10; /* s */
    UserScene *own = allocate(1, sizeof *own);
    drove_error error;
    require(drove_scene_read(path, &own->scene, &error), &error);
    for (size_t w = 0; drove_scene_warning(own->scene, w); w++)
        log_message("warning: %s", drove_scene_warning(own->scene, w));
    if (seconds < 0) seconds = fmin(time_to_get_going, drove_scene_duration(own->scene) / 2);
    drove_sim_options options;
    drove_sim *sim;
    drove_scene_options(own->scene, &options, sizeof options);
    require(drove_scene_start(own->scene, &options, &sim, &error), &error);
    own->seconds = run_until(own->scene, sim, seconds);
    clear_progress();

    uint32_t sheep = (uint32_t)drove_sim_count(sim);
    uint32_t people = (uint32_t)drove_sim_count_people(sim);
    own->agents = sheep + people;
    own->largest_flock = sheep > people ? sheep : people;
    if (!own->agents)
        fatal(EXIT_BAD_INPUT,
              "%s: there are no sheep or people in it at %g s; choose another moment with --at",
              path, seconds);
    own->length = drove_sim_save(sim, NULL, 0);
    own->saved = allocate(own->length, 1);
    drove_sim_save(sim, own->saved, own->length);
    drove_sim_destroy(sim);
    return own;
}
