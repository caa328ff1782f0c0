/* Loads a scene, and runs it to its end. Further arguments change it, as drove run --set does:
 * example-scene tools/scenes/yard.yaml flocks.0.count=20 */
#include <drove/io.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static drove_error error;

static void check(drove_status status) {
    if (status == DROVE_OK) return;
    fprintf(stderr, "drove: %s\n", error.message);
    exit(1);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: example-scene SCENE.yaml [KEY.PATH=VALUE ...]\n", stderr);
        return 2;
    }
    drove_scene *scene;
    drove_sim *sim;
    drove_scene_read_options options;
    drove_scene_read_options_init(&options, sizeof options);
    options.changes = (const char *const *)argv + 2;
    options.change_count = (size_t)argc - 2;
    check(drove_scene_read(argv[1], &options, &scene, &error));
    check(drove_scene_start(scene, NULL, &sim, &error));
    drove_sim_stats stats;
    for (;;) {
        drove_sim_measure(sim, &stats, sizeof stats);
        bool time_is_up = stats.seconds + stats.step_seconds / 2 > drove_scene_duration(scene);
        if (time_is_up || drove_scene_is_won(scene, sim, 1)) break;
        check(drove_scene_step(scene, sim, &error));
    }
    printf("%zu penned after %.1f s, hash %016" PRIx64 "\n", drove_sim_penned(sim), stats.seconds,
           drove_sim_hash(sim));
    drove_sim_destroy(sim);
    drove_scene_destroy(scene);
    return 0;
}
