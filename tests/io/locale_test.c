/* A host may set any locale. Turkish has a decimal comma, and an I whose small letter is not i. */
#include "testing.h"

#include <locale.h>
#include <stdio.h>

static const struct {
    const char *name, *text;
} files[] = {
    {"locale.csv", "ID,X,Y\nAnn,1.5,2.25\n"},
    {"locale.json",
     "{\"drove_weights_format\": 1, \"layers\": [[[-0.7, 0.5, 0], [0, 0.1, 0.25]]]}"},
    {"locale.asc",
     "NCOLS 2\nNROWS 2\nXLLCORNER -9.5\nYLLCORNER -9.5\nCELLSIZE 20.5\n1.5 2.5\n3.5 4.5\n"},
    {"locale.map", "HEIGHT 3\nWIDTH 3\nMAP\n...\n...\n...\n"},
    {"locale.obj", "v 0 0.5 0\nv 0 0.5 20.5\nv 20.5 1.5 0\nf 1 2 3\n"},
    {"locale.geojson",
     "{\"TYPE\": \"MULTIPOLYGON\", \"COORDINATES\": [[[[0.5, 0], [20.5, 0], [0, 20.5]]]]}"},
};
enum { FIRST_GROUND = 2, FILE_COUNT = sizeof files / sizeof files[0] };

static void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static uint64_t hash_of_a_run_on(const char *ground) {
    char text[300];
    snprintf(text, sizeof text,
             "{STEP: 0.05, GROUND: {FILE: %s, SCALE: 1.5}, FLOCKS: [{FILE: locale.csv}], "
             "WAYPOINTS: [[2, 2]], DOGS: "
             "[{POSITION: [3.5, 2.5], POLICY: learned, WEIGHTS: locale.json}]}",
             ground);
    write_text("locale.yaml", text);
    drove_scene *scene;
    succeeds(drove_scene_read("locale.yaml", &scene, &last_error));
    drove_sim_options options;
    drove_scene_options(scene, &options, sizeof options);
    drove_sim *sim;
    succeeds(drove_scene_start(scene, &options, &sim, &last_error));
    for (int step = 0; step < 20; step++) drove_sim_step(sim);
    uint64_t hash = drove_sim_hash(sim);
    drove_sim_destroy(sim);
    drove_scene_destroy(scene);
    return hash;
}

TEST(every_reader_gives_the_same_in_turkish) {
    for (size_t f = 0; f < FILE_COUNT; f++) write_text(files[f].name, files[f].text);
    for (size_t f = FIRST_GROUND; f < FILE_COUNT; f++) {
        if (!setlocale(LC_ALL, "tr_TR.UTF-8")) skip_because("tr_TR.UTF-8 is not installed");
        uint64_t in_turkish = hash_of_a_run_on(files[f].name);
        setlocale(LC_ALL, "C");
        assert_true(hash_of_a_run_on(files[f].name) == in_turkish);
    }
}

RUN_TESTS(T(every_reader_gives_the_same_in_turkish))
