/* A scene's `ground`: the file, and how to read it. */
#include "base/digest.h"
#include "io/scene/scene.h"
#include "io/text/letters.h"

/* One, or a list. */
static Names read_names(Reader *reader, const Node *ground, const char *key) {
    const Node *node = drove_member(reader, ground, key);
    bool is_list = node && node->type == YAML_SEQUENCE_NODE;
    size_t count = is_list ? drove_list_length(reader, node, key) : node != NULL;
    Names names = {0};
    if (count > MAX_NAMES) drove_reader_fail(reader, node, "%s has over %d names", key, MAX_NAMES);
    for (; names.count < count && reader_ok(reader); names.count++)
        names.list[names.count] = drove_read_string(
            reader, is_list ? drove_item(reader, node, names.count) : node, key, "");
    return names;
}

static TerrainOptions read_options(Reader *reader, const drove_scene *scene, const Node *node,
                                   Epsg *epsg) {
    static const char *const axes[] = {"y", "z", NULL};
    bool has_only_sheep = scene->sheep.group_count && !scene->people.group_count;
    return (TerrainOptions){
        .scale =
            drove_read_number(reader, drove_member(reader, node, "scale"), "scale", 1e-6, 1e6, 1),
        .height_scale = drove_read_number(reader, drove_member(reader, node, "height_scale"),
                                          "height_scale", 0, 1000, 1),
        .white =
            drove_read_number(reader, drove_member(reader, node, "height"), "height", 0, 1e4, 25.5),
        .max_slope = drove_read_number(reader, drove_member(reader, node, "max_slope"), "max_slope",
                                       0, 90, 35),
        .max_step = drove_read_number(reader, drove_member(reader, node, "max_step"), "max_step", 0,
                                      10, 0.3),
        .water = drove_read_number(reader, drove_member(reader, node, "water"), "water", -1e6, 1e6,
                                   -INFINITY),
        .headroom = drove_read_number(reader, drove_member(reader, node, "headroom"), "headroom", 0,
                                      MAX_HEADROOM,
                                      has_only_sheep ? HEADROOM_FOR_SHEEP : HEADROOM_FOR_PEOPLE),
        .z_up = drove_read_choice(reader, drove_member(reader, node, "up"), "axis", axes) == 1,
        .up_is_given = drove_member(reader, node, "up") != NULL,
        .is_baked = drove_read_bool(reader, drove_member(reader, node, "baked"), "baked", false),
        .units = drove_read_units(reader, node),
        .crs = drove_read_crs(reader, node, epsg),
        .layers = read_names(reader, node, "layer"),
        .obstacles = read_names(reader, node, "obstacles"),
        .ignored = read_names(reader, node, "ignore"),
        .feature =
            drove_read_integer(reader, drove_member(reader, node, "feature"), "feature", 1e9, -1),
    };
}

/* One scene may be tried on many files, so an option that does nothing is not an error. */
static void warn_of_unused_keys(Reader *reader, drove_scene *scene, const Node *node,
                                const TerrainFormat *format) {
    const Node *key, *value;
    for (size_t k = 0; drove_pair(reader, node, k, &key, &value); k++) {
        const char *name = drove_read_string(reader, key, "a key", "");
        bool applies = equals_ignore_case(name, "file");
        for (const char *const *own = format->keys; *own; own++)
            applies |= equals_ignore_case(*own, name);
        drove_error warning;
        drove_source_describe(&(Source){.name = reader->source.name, .error = &warning},
                              line_of(key), "'%s' has no effect on a %s file", name,
                              format->extension);
        if (!applies) drove_warn(reader, scene, warning.message);
    }
}

static uint64_t with_file(uint64_t digest, const char *path) {
    Source source;
    if (drove_source_open_binary(&source, path, NULL) == DROVE_OK)
        digest = with_bytes(digest, source.text.bytes, source.text.length);
    drove_source_close(&source);
    return digest;
}

/* Returns a digest of the files that were read. */
static uint64_t load(Reader *reader, const char *path, const TerrainFormat *format,
                     Terrain *terrain) {
    drove_error *error = reader->source.error;
    Source source = {.name = path, .error = error};
    size_t first_side_file = terrain->files->length / sizeof(char *);
    if (format->content == AS_BYTES)
        reader->status = drove_source_open_binary(&source, path, error);
    if (format->content == AS_TEXT) reader->status = drove_source_open(&source, path, error);
    uint64_t digest = with_bytes(0, source.text.bytes, source.text.length);
    if (reader_ok(reader)) reader->status = format->read(&source, terrain);
    drove_source_close(&source);
    if (!reader_ok(reader)) return 0;
    if (format->content == NAME_ONLY) digest = with_file(digest, path);
    char *const *files = (const void *)terrain->files->bytes;
    for (size_t f = first_side_file; f < terrain->files->length / sizeof *files; f++)
        digest += with_file(0, files[f]);
    return digest;
}

const char *drove_read_terrain(Reader *reader, drove_scene *scene, Terrain *terrain,
                               drove_ground_plan *plan) {
    static const char *const keys[] = {"file",         "scale", "max_slope", "water",    "height",
                                       "height_scale", "up",    "max_step",  "units",    "feature",
                                       "crs",          "layer", "baked",     "headroom", "ignore",
                                       "obstacles",    NULL};
    const Node *node = section(reader, "ground");
    if (!node) return NULL;
    drove_check_keys(reader, node, "ground", keys);
    Epsg epsg;
    terrain->options = read_options(reader, scene, node, &epsg);
    const char *path =
        drove_read_path(reader, scene, drove_required_member(reader, node, "ground", "file"));
    if (!path) return NULL;
    const TerrainFormat *format = drove_terrain_format(path);
    if (!format) {
        char extensions[200];
        drove_list_terrain_extensions(extensions, sizeof extensions);
        drove_reader_fail(reader, node, "the ground's file must end in %s", extensions);
        return NULL;
    }
    warn_of_unused_keys(reader, scene, node, format);
    uint64_t digest = reader_ok(reader) ? load(reader, path, format, terrain) : 0;
    digest = with_word(digest, drove_digest_of_node(reader, node, "file"));
    digest = with_millimetres(digest, terrain->options.headroom); /* its default varies */
    terrain->source_digest =
        with_word(digest, drove_digest_of_node(reader, section(reader, "origin"), ""));
    if (terrain->has_merged_outlines) plan->source_digest = terrain->source_digest;
    terrain->options.crs = NULL;
    if (!has_mesh(terrain) && section(reader, "field"))
        drove_reader_fail(reader, section(reader, "field"),
                          "the ground's file gives the fields, so leave out 'field'");
    if (!reader_ok(reader) || !has_mesh(terrain)) return NULL;
    drove_plan_terrain(terrain, plan);
    return path;
}
