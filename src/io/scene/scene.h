/* A scene keeps its document. The ground and the files are read once; the sheep and dogs are read
 * again for each simulation that is started. */
#ifndef DROVE_IO_SCENE_SCENE_H
#define DROVE_IO_SCENE_SCENE_H

#include "io/terrain/terrain.h"
#include "io/yaml/document.h"

#include <drove/io.h>

typedef struct Flock {
    uint32_t first_id, count;
    drove_agent_file *file; /* or NULL */
} Flock;

typedef struct GateTimes {
    bool starts_open;
    Buffer toggles; /* double seconds, rising */
} GateTimes;

struct drove_scene {
    char *path;
    yaml_document_t document;
    drove_sim_options options;
    double duration;
    drove_ground *ground;
    Flock *flocks;
    GateTimes *gates;
    drove_network **networks; /* by dog; NULL for one without `weights` */
    size_t flock_count, gate_count, dog_count;
    Buffer names;    /* of the sheep, one after another */
    size_t *name_at; /* by id, plus 1; 0 for none. NULL if no sheep has a name. */
    Buffer files;    /* char *: the paths of those that it names */
    Buffer warnings; /* drove_error */
};

static inline const Node *root_of(const Reader *reader) { return reader->document->nodes.start; }
static inline const Node *section(const Reader *reader, const char *key) {
    return drove_member(reader, root_of(reader), key);
}

/* ---- geometry.c ---- */

Point drove_read_point(Reader *reader, const Node *node, const char *what);

/* These append Points. */
void drove_read_points(Reader *reader, const Node *node, const char *what, Buffer *points);
void drove_read_area(Reader *reader, const Node *node, const char *what, Buffer *points);

/* ---- scene.c ---- */

/* The file that a node names, relative to the scene. The scene keeps the path. NULL after a
 * failure. */
const char *drove_read_path(Reader *reader, drove_scene *scene, const Node *node);
void drove_warn(Reader *reader, drove_scene *scene, const char *message);

/* ---- One file for each part ---- */

void drove_prepare_flocks(Reader *reader, drove_scene *scene);
void drove_prepare_dogs(Reader *reader, drove_scene *scene);
void drove_make_ground(Reader *reader, drove_scene *scene);
void drove_warn_of_capped_speeds(Reader *reader, drove_scene *scene);
void drove_warn_of_blocked_gates(Reader *reader, drove_scene *scene);

/* Points the plan at the mesh, if the file gives one, and then returns its path. */
const char *drove_read_terrain(Reader *reader, drove_scene *scene, Terrain *terrain,
                               drove_ground_plan *plan);

void drove_start_behaviour(Reader *reader, drove_sim *sim);
void drove_start_flocks(Reader *reader, const drove_scene *scene, drove_sim *sim);
void drove_start_dogs(Reader *reader, const drove_scene *scene, drove_sim *sim);

#endif
