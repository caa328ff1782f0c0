#include "readers.h"

#include "base/numbers.h"

#include <drove/io.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static drove_error error;

static int took(drove_status status) {
    if (status != DROVE_OK && !*error.message) abort();
    *error.message = '\0';
    return status == DROVE_OK;
}

typedef struct Path {
    char text[256];
} Path;

static Path write_file(const char *ending, const void *bytes, size_t length) {
    Path path;
    snprintf(path.text, sizeof path.text, "fuzz-%ld.%s", (long)getpid(), ending);
    FILE *file = fopen(path.text, "wb");
    if (!file || fwrite(bytes, 1, length, file) != length || fclose(file) != 0) abort();
    return path;
}

/* A scene may fairly ask for a billion sheep. */
static void *allocate_a_little(void *context, size_t bytes) {
    (void)context;
    return bytes < 8 << 20 ? malloc(bytes) : NULL;
}

static void release(void *context, void *block, size_t bytes) {
    (void)context;
    (void)bytes;
    free(block);
}

static drove_sim_options options_for(const drove_scene *scene, drove_options *kernel) {
    drove_options_init(kernel, sizeof *kernel);
    kernel->threads = 1;
    kernel->allocate = allocate_a_little;
    kernel->release = release;
    drove_sim_options options;
    drove_scene_options(scene, &options, sizeof options);
    options.kernel = kernel;
    return options;
}

static void step_and_destroy(const drove_scene *scene, drove_sim *sim) {
    for (int step = 0; step < 9 && drove_sim_count(sim) + drove_scene_count_people(scene) < 2000;
         step++)
        drove_sim_step(sim);
    drove_sim_hash(sim);
    drove_sim_destroy(sim);
}

/* A small file may fairly hold a level that takes minutes to bake. */
static int stop_a_long_bake(void *context, size_t done, size_t total) {
    (void)context;
    (void)done;
    return total > 100;
}

static int run_scene(const char *path) {
    drove_scene *scene;
    const drove_scene_read_options how = {sizeof how, .progress = stop_a_long_bake};
    if (!took(drove_scene_read(path, &how, &scene, &error))) return 0;
    drove_options kernel;
    drove_sim_options options = options_for(scene, &kernel);
    drove_sim *sim;
    int started = took(drove_scene_start(scene, &options, &sim, &error));
    if (started) step_and_destroy(scene, sim);
    drove_scene_destroy(scene);
    return started;
}

static int run_text(const char *text, int (*run)(const char *path)) {
    Path path = write_file("scene", text, strlen(text));
    int taken = run(path.text);
    unlink(path.text);
    return taken;
}

static drove_scene *yard;
static int read_yard(const char *path) { return took(drove_scene_read(path, &yard, &error)); }

/* Mends the length and the checksum, or nothing would get past them. */
static int load_state(const uint8_t *bytes, size_t length) {
    static const char its_ground[] = "{flocks: [], field: [0, 0, 24, 16], fences: [[[12, 0], [12, "
                                     "6]]], gates: [{line: [[12, 6], [12, 9]]}]}";
    if (!yard && !run_text(its_ground, read_yard)) abort();
    uint8_t *copy = memcpy(malloc(length + 1), bytes, length);
    if (length >= 28 && length % 4 == 0) {
        uint64_t whole = length;
        uint64_t digest = 0;
        memcpy(copy + 12, &whole, sizeof whole);
        for (size_t at = 0; at < length - 8; at += 4) {
            uint32_t word;
            memcpy(&word, copy + at, sizeof word);
            digest = splitmix64(digest ^ word);
        }
        memcpy(copy + length - 8, &digest, sizeof digest);
    }
    drove_options kernel;
    drove_sim_options options = options_for(yard, &kernel);
    drove_sim *sim;
    int loaded = took(drove_sim_load(&options, copy, length, &sim, &error));
    if (loaded) step_and_destroy(yard, sim);
    if (took(drove_scene_resume(yard, &options, copy, length, &sim, &error)))
        drove_sim_destroy(sim);
    free(copy);
    return loaded;
}

static int run_ground(const char *path, const char *keys) {
    char scene[400];
    snprintf(scene, sizeof scene, "{flocks: [{count: 3}], ground: {file: %s, %s}}", path, keys);
    return run_text(scene, run_scene);
}

static int read_file(const char *kind, const char *path) {
    drove_agent_file *agents = NULL;
    drove_lesson *rows = NULL;
    size_t count = 0;
    char scene[400];
    int taken;
    if (!strcmp(kind, "csv")) {
        taken = took(drove_agent_file_read(path, &agents, &error));
    } else if (!strcmp(kind, "track")) {
        drove_agent_file_options options;
        drove_agent_file_options_init(&options, sizeof options);
        options.columns = "id=1,frame=2,x=3,y=4";
        options.frame = "latest";
        taken = took(drove_agent_file_read(path, &options, &agents, &error));
    } else if (!strcmp(kind, "demo")) {
        taken = took(drove_lessons_read(path, &rows, &count, &(const char *){NULL}, &error));
    } else if (!strcmp(kind, "yaml")) {
        taken = run_scene(path);
    } else if (!strcmp(kind, "weights")) {
        snprintf(scene, sizeof scene,
                 "{flocks: [{count: 3}], waypoints: [[9, 9]], dogs: [{position: [5, 0], policy: "
                 "learned, weights: %s}]}",
                 path);
        taken = run_text(scene, run_scene);
    } else {
        taken = run_ground(path, "");
        if (!strcmp(kind, "dxf")) run_ground(path, "layer: floor, obstacles: walls");
        if (!strcmp(kind, "kml")) run_ground(path, "layer: farm");
        if (!strcmp(kind, "obj") || !strcmp(kind, "gltf")) run_ground(path, "ignore: 'Door*'");
    }
    drove_agent_file_destroy(agents);
    free(rows);
    return taken;
}

int feed_reader(const char *kind, const uint8_t *bytes, size_t length) {
    if (!strcmp(kind, "state")) return load_state(bytes, length);
    Path path = write_file(kind, bytes, length);
    int taken = read_file(kind, path.text);
    unlink(path.text);
    return taken;
}
