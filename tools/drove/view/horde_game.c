#include "view/horde_game.h"

#include "cli/messages.h"
#include "session.h"

#include <math.h>

static void take_snapshot(HordeGame *game, drove_sim *sim) {
    drove_snapshot *oldest = game->snapshots[0];
    drove_error error;
    require(drove_sim_snapshot(sim, &oldest, &error), &error);
    game->snapshots[0] = game->snapshots[1];
    game->snapshots[1] = oldest;
}

void close_horde(HordeGame *game) {
    drove_snapshot_destroy(game->snapshots[0]);
    drove_snapshot_destroy(game->snapshots[1]);
    *game = (HordeGame){.is_on = game->is_on};
}

void start_horde(HordeGame *game, drove_sim *sim, const char *path) {
    if (!drove_sim_count_people(sim) || !drove_sim_count_goals(sim))
        fatal(EXIT_BAD_INPUT,
              "for --horde, %s needs people from the start, the first of whom is the player, and a "
              "goal",
              path);
    close_horde(game);
    take_snapshot(game, sim);
    play_horde_frame(game, sim);
}

void play_horde_frame(HordeGame *game, drove_sim *sim) {
    const drove_sim_stats stats = sim_stats(sim);
    drove_error error;
    if (stats.steps % (uint64_t)lround(1 / stats.step_seconds) == 0) take_snapshot(game, sim);
    if (play_horde(sim, game->controls, &error) != DROVE_OK)
        log_message("warning: %s", error.message);
    game->controls.blasts = game->controls.builds = false;
}

void rewind_horde(const HordeGame *game, drove_sim *sim) {
    drove_error error;
    require(drove_sim_roll_back(sim, game->snapshots[0], &error), &error);
}
