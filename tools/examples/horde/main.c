/* Plays the horde with rollback, as a networked game would: the player's controls come late, so it
 * guesses them, and goes back when the guess was wrong. */
#include "horde.h"

#include <drove/io.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 1200, KEPT = 8 };
static drove_error error;

static void check(drove_status status) {
    if (status == DROVE_OK) return;
    fprintf(stderr, "drove: %s\n", error.message);
    exit(1);
}

/* Stands in for a player: round a square, with a blast in each second and now and then a building.
 */
static Controls controls_at(int frame) {
    static const float ways[][2] = {{5, 0}, {0, 5}, {-5, 0}, {0, -5}};
    const float *way = ways[frame / 300 % 4];
    return (Controls){{way[0], way[1]}, frame % 60 == 30, frame % 240 == 100};
}

static bool are_same(Controls a, Controls b) {
    return a.run[0] == b.run[0] && a.run[1] == b.run[1] && a.blasts == b.blasts &&
           a.builds == b.builds;
}

/* Beyond the last frame that has been heard of, the guess is that they only run on. */
static Controls guess_at(int frame, int heard) {
    Controls guess = controls_at(frame < heard ? frame : heard);
    if (frame > heard) guess.blasts = guess.builds = false;
    return guess;
}

int main(int argc, char **argv) {
    const int lag = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 4;
    if (argc < 2 || lag < 0 || lag >= KEPT) {
        fprintf(stderr, "usage: example-horde SCENE.yaml [FRAMES OF LAG, 0 to %d]\n", KEPT - 1);
        return 2;
    }
    drove_scene *scene;
    drove_sim *sim;
    check(drove_scene_read(argv[1], NULL, &scene, &error));
    check(drove_scene_start(scene, NULL, &sim, &error));
    const size_t count = drove_sim_count_people(sim);
    drove_instance *instances = calloc(count, sizeof *instances);
    drove_snapshot *snapshots[KEPT] = {0};
    Controls played[KEPT] = {0};
    int rollbacks = 0;
    for (int now = 0, frame = 0; now < FRAMES + lag; now++) {
        const int heard = now < lag ? 0 : now - lag;
        if (heard < frame && !are_same(played[heard % KEPT], controls_at(heard))) {
            check(drove_sim_roll_back(sim, snapshots[heard % KEPT], &error));
            frame = heard;
            rollbacks++;
        }
        for (; frame <= now && frame < FRAMES; frame++) {
            check(drove_sim_snapshot(sim, &snapshots[frame % KEPT], &error));
            played[frame % KEPT] = guess_at(frame, heard);
            check(play_horde(sim, played[frame % KEPT], &error));
            drove_sim_step(sim);
        }
        check(drove_sim_draw_people(sim, 1, 0, 0, instances, count, &error)); /* now draw them */
    }
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    printf("%" PRIu64 " killed, %d rollbacks, hash %016" PRIx64 "\n", stats.people_added - count,
           rollbacks, drove_sim_hash(sim));
    for (int n = 0; n < KEPT; n++) drove_snapshot_destroy(snapshots[n]);
    free(instances);
    drove_sim_destroy(sim);
    drove_scene_destroy(scene);
    return 0;
}
