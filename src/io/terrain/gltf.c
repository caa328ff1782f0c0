/* glTF and GLB levels. */
#include "io/gltf/gltf.h"
#include "io/terrain/dataset.h"
#include "io/terrain/level.h"

static bool is_ignored(void *level, const char *name) { return drove_is_ignored(level, name); }

static drove_status add_triangle(void *level, const Transform *transform, const double corners[9]) {
    return drove_place_level_triangle(level, transform, corners);
}

static drove_status read_buffer(void *context, const char *name, Buffer *bytes) {
    LevelMesh *level = context;
    drove_error error;
    Source file = {0};
    /* A bare - would be standard input. */
    char *path = drove_path_beside(level->source->name, strcmp(name, "-") != 0 ? name : "./-");
    if (!path) return source_out_of_memory(level->source);
    char *checked = drove_local_path(&(Source){.name = path, .error = &error});
    drove_status status = checked ? drove_source_open_binary(&file, path, &error) : DROVE_BAD_INPUT;
    free(checked);
    *bytes = file.text;
    if (status != DROVE_OK) drove_source_describe(level->source, 0, "its buffer %s", error.message);
    if (status != DROVE_OK ||
        !buffer_append(level->terrain->files, (const void *)&path, sizeof path))
        free(path);
    return status;
}

drove_status drove_read_gltf(const Source *source, Terrain *terrain) {
    LevelMesh level = {source, terrain, .has_unit = true};
    GltfHost host = {&level, is_ignored, add_triangle, read_buffer,
                     drove_level_axes(&level, 1 + terrain->options.z_up, 1, 1)};
    return drove_finish_level(&level, drove_walk_gltf(source, &host));
}
