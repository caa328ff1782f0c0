/* 1,000 sheep chased for two minutes on each file of ground in DROVE_TEST_DATA. */
#include "farm.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

enum { DOGS = 4, SKIPPED = 77 };

static drove_scene *scene_on(const char *file) {
    char path[] = "/tmp/drove-scene-XXXXXX";
    char *whole = realpath(file, NULL);
    FILE *text = fdopen(mkstemp(path), "w");
    assert_non_null(text);
    fprintf(text, "ground: {file: '%s'}\nflocks: [{count: 1000}]\n", whole);
    fclose(text);
    free(whole);
    drove_scene *scene;
    drove_status status = drove_scene_read(path, &scene, &last_error);
    unlink(path);
    succeeds(status);
    return scene;
}

static void chase(const char *file) {
    drove_scene *scene = scene_on(file);
    drove_sim_options options;
    drove_scene_options(scene, &options, sizeof options);
    options = options_on(options.ground, 1);
    Farm farm = {0};
    succeeds(drove_scene_start(scene, &options, &farm.sim, &last_error));
    snapshot_sheep(&farm);
    for (uint32_t d = 0; d < DOGS; d++)
        add_dog_at(&farm, farm.sheep[d].at.x, farm.sheep[d].at.y, "still");
    double stressed = 0;
    for (int step = 0; step < 3600; step++) {
        for (uint32_t d = 0; d < DOGS; d++)
            succeeds(drove_sim_send_dog(farm.sim, d, farm.sheep[d].at.x, farm.sheep[d].at.y,
                                        &last_error));
        drove_sim_step(farm.sim);
        for (const SheepSnapshot *snapshot = snapshot_sheep(&farm);
             snapshot < farm.sheep + farm.count; snapshot++) {
            if (!drove_ground_walkable(options.ground, snapshot->at.x, snapshot->at.y))
                fail_msg("%s: sheep %u is off the ground at step %d", file, snapshot->id, step);
            stressed += (snapshot->state == DROVE_STRESSED) / 3600.0;
        }
    }
    assert_below(DOGS, stressed);
    close_farm(&farm);
    drove_scene_destroy(scene);
}

TEST(chased_sheep_never_leave_walkable_ground) {
    skip_if_brief();
    static const char *const kinds[] = {"maps/*.map", "meshes/*.obj", "heights/*.asc",
                                        "fields/*.geojson"};
    for (size_t k = 0; k < sizeof kinds / sizeof kinds[0]; k++) {
        char pattern[4096];
        snprintf(pattern, sizeof pattern, "%s/%s", getenv("DROVE_TEST_DATA"), kinds[k]);
        glob_t found;
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (size_t f = 0; f < found.gl_pathc; f++) chase(found.gl_pathv[f]);
        globfree(&found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {T(chased_sheep_never_leave_walkable_ground)};
    return getenv("DROVE_TEST_DATA") ? cmocka_run_group_tests(tests, NULL, NULL) != 0 : SKIPPED;
}
