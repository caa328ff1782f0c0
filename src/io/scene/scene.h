/* A scene keeps its document. The ground and the files are read once; the breed and dogs are read
 * again for each simulation that is started. */
#ifndef DROVE_IO_SCENE_SCENE_H
#define DROVE_IO_SCENE_SCENE_H

#include "io/csv/agent_file.h"
#include "io/terrain/terrain.h"
#include "io/text/lookalikes.h"
#include "io/yaml/document.h"

#include <drove/io.h>

/* One entry under `flocks` or `people`. */
typedef struct Group {
    const Node *node;
    uint32_t count;
    uint32_t first_id;      /* not for people who enter later */
    drove_agent_file *file; /* or NULL */
    const char *path;       /* of that */
    Buffer area;            /* Points */
    double z;
    uint64_t digest; /* of all that it says */
} Group;

/* All the sheep, or all the people. */
typedef struct GroupList {
    Group *groups;
    size_t group_count;
    uint32_t count;
    Buffer names;    /* one after another */
    size_t *name_at; /* by id, plus 1; 0 for none. NULL if none has a name. */
} GroupList;

/* One of the places that make up a goal. */
typedef struct GoalPlace {
    size_t count; /* of its points */
    double z;
    const char *name; /* under `places`, or NULL */
    char number[12];  /* among those where anyone ends up, as text */
} GoalPlace;

typedef struct SceneGoal {
    const Node *node;
    Buffer points; /* of one place after another */
    Buffer places; /* GoalPlace */
    bool is_by_nearest;
} SceneGoal;

typedef struct SceneJourney {
    const Node *node;
    drove_distribution delay;
    Buffer stages; /* drove_stage */
} SceneJourney;

typedef struct SceneEvent {
    const Node *node;
    drove_announcement announcement;
} SceneEvent;

/* A place, a counting line or a counting area. */
typedef struct NamedShape {
    const char *name;
    const Node *node;
    Buffer points;
    double z;
} NamedShape;

/* What a group of people has besides. */
typedef struct Walk {
    const char *name; /* or NULL */
    bool enters_later;
    drove_entry entry; /* but for its corners */
} Walk;

typedef struct GateToggles {
    bool starts_open;
    Point one_way;  /* or 0 */
    Buffer toggles; /* double seconds, rising */
    double service_seconds, max_flow;
} GateToggles;

struct drove_scene {
    char *path;
    char **changes; /* ends with NULL */
    yaml_document_t document;
    drove_sim_options options;
    double duration;
    drove_ground *ground;
    Georeference reference;
    bool y_runs_down;
    Lookalike lookalike;
    GroupList sheep, people;
    Walk *walks; /* by group of people */
    /* Those of the events come first, since a save may be given more groups. */
    Buffer goals, journeys, events;
    Buffer shapes[DROVE_SCENE_GROUP]; /* NamedShape, by drove_scene_part */
    GateToggles *gates;
    drove_network **networks; /* by dog; NULL for one without `weights` */
    size_t gate_count, dog_count;
    drove_progress progress; /* while it is read */
    void *progress_context;
    Buffer files;    /* char *: the paths of those that it names */
    Buffer warnings; /* drove_error */
};

/* What a simulation records of its scene, in its labels. Saves hold these numbers. */
enum {
    LABEL_OF_SCENE = DROVE_HOST_LABELS, /* 1 */
    LABEL_OF_SEED,
    LABEL_OF_STEP,
    LABEL_OF_FLOCKS,
    LABEL_OF_SHEEP,
    LABEL_OF_DOGS,
    LABEL_OF_PEN,
    LABEL_OF_WAYPOINTS,
    LABEL_OF_PEOPLE,  /* the groups that are there from the start */
    LABEL_OF_GOALS,   /* how many the scene has made */
    LABEL_OF_ENTRIES, /* likewise, plus 1; 0 until it has the scene's timetable */
    LABEL_OF_GATES,
    LABEL_OF_OBSTACLES, /* those that come and go */
    LABEL_OF_ZONES,
    LABEL_OF_LINKS,
    LABEL_OF_IGNORING,
    LABEL_OF_EVENTS,
    LABEL_OF_MEASURE,
    LABEL_OF_JOURNEYS, /* how many the scene has made */
};

static inline const Node *root_of(const Reader *reader) { return reader->document->nodes.start; }
static inline const Node *section(const Reader *reader, const char *key) {
    return drove_member(reader, root_of(reader), key);
}

static inline drove_sim_stats stats_of(const drove_sim *sim) {
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    return stats;
}

static inline uint32_t count_goals(const drove_scene *scene) {
    return (uint32_t)(scene->goals.length / sizeof(SceneGoal));
}
static inline SceneGoal *goal_numbered(const drove_scene *scene, uint32_t number) {
    return (SceneGoal *)(void *)scene->goals.bytes + number;
}
static inline size_t count_places(const SceneGoal *goal) {
    return goal->places.length / sizeof(GoalPlace);
}
static inline GoalPlace *place_numbered(const SceneGoal *goal, size_t number) {
    return (GoalPlace *)(void *)goal->places.bytes + number;
}
static inline uint32_t count_journeys(const drove_scene *scene) {
    return (uint32_t)(scene->journeys.length / sizeof(SceneJourney));
}
static inline SceneJourney *journey_numbered(const drove_scene *scene, uint32_t number) {
    return (SceneJourney *)(void *)scene->journeys.bytes + number;
}

/* NULL past the last, and for DROVE_NO_JOURNEY. */
static inline const drove_stage *stage_numbered(const drove_scene *scene, uint32_t journey,
                                                size_t number) {
    if (journey == DROVE_NO_JOURNEY) return NULL;
    const Buffer *stages = &journey_numbered(scene, journey)->stages;
    return number < stages->length / sizeof(drove_stage)
               ? (const drove_stage *)(void *)stages->bytes + number
               : NULL;
}

/* NULL past the last. */
static inline const SceneEvent *event_numbered(const drove_scene *scene, size_t number) {
    return number < scene->events.length / sizeof(SceneEvent)
               ? (const SceneEvent *)(void *)scene->events.bytes + number
               : NULL;
}

/* ---- places.c ---- */

void drove_read_places(Reader *reader, drove_scene *scene);
void drove_free_named_shapes(drove_scene *scene);

/* Reads one entry of a mapping from names to shapes of that kind. */
void drove_add_named_shape(Reader *reader, drove_scene *scene, drove_scene_part part,
                           const Node *key, const Node *value);

/* NULL past the last. */
const NamedShape *drove_named_shape(const drove_scene *scene, drove_scene_part part, size_t number);

/* What a place's name stands for. Any other node is itself. */
const Node *drove_resolved(const Reader *reader, const Node *node);
void drove_refuse_unknown_place(Reader *reader, const Node *node);

/* ---- site.c ---- */

/* An obstacle may be written {area: ..., from: ..., until: ...}. */
const Node *drove_area_of_obstacle(Reader *reader, const Node *node);
bool drove_is_timed_obstacle(const Reader *reader, const Node *node);
uint64_t drove_digest_of_timed_obstacles(const Reader *reader);
void drove_start_site(Reader *reader, drove_sim *sim);

/* ---- geometry.c ---- */

/* A point, a line or an area may be written {at: ..., z: height}. This gives what `at` holds, or
 * the node itself if it is not written so. */
const Node *drove_without_floor(Reader *reader, const Node *node);

/* That height, or else the mean of those of its points, or else NaN. */
double drove_read_floor(Reader *reader, const Node *node);

/* Appends a float for each of a list's points, and returns a view of them all. */
drove_values drove_read_floors(Reader *reader, const Node *node, Buffer *heights);

Point drove_read_point(Reader *reader, const Node *node, const char *what);

/* Aliases could otherwise make a small file into a vast scene. */
void drove_check_point_count(Reader *reader, const Node *node, size_t count);

/* These append Points. */
void drove_read_points(Reader *reader, const Node *node, const char *what, Buffer *points);
void drove_read_area(Reader *reader, const Node *node, const char *what, Buffer *points);
void drove_read_place(Reader *reader, const Node *node, const char *what,
                      Buffer *points); /* a point or an area */

/* The `units` of a mapping, and its `crs`, which is NULL if it has none. */
drove_units drove_read_units(Reader *reader, const Node *node);
const char *drove_read_crs(Reader *reader, const Node *node, Epsg *epsg);

/* ---- scene.c ---- */

Reader drove_reader_of(const drove_scene *scene, drove_error *error);

/* The file that a node names, relative to the scene. The scene keeps the path. NULL after a
 * failure. */
const char *drove_read_path(Reader *reader, drove_scene *scene, const Node *node);
void drove_warn(Reader *reader, drove_scene *scene, const char *message);

/* ---- groups.c and names.c ---- */

/* The words and the keys of `flocks`, or of `people`. */
typedef struct GroupKind {
    const char *list, *group;
    const char *clash; /* the warning for an id that is in two files */
    const char *const *keys;
    bool has_goals;
} GroupKind;

#define GROUP_KEYS "count", "area", "file", "columns", "frame", "units", "scale", "crs"

/* Reads each group's count, area and file, and numbers them in order. */
void drove_read_groups(Reader *reader, drove_scene *scene, const GroupKind *kind, GroupList *all);

/* Brings their files to the scene's metres, once the ground has had its say on what those are. */
void drove_place_groups(Reader *reader, drove_scene *scene, const GroupList *all);

/* Once the ground is made: a file's z picks a floor if there are several, and otherwise must not
 * matter.
 */
void drove_check_group_floors(Reader *reader, drove_scene *scene, const GroupList *all);
void drove_free_groups(GroupList *all);

/* Of a group that has a file. Its heights are there only if they pick floors. */
drove_people drove_rows_of_group(const drove_scene *scene, const Group *group);

/* Fails with the id and the line of one member of a file, and then `cause`. */
void drove_blame_member(Reader *reader, const Group *group, const char *noun, size_t member,
                        const char *cause);

void drove_assign_names(Reader *reader, drove_scene *scene, const GroupKind *kind, GroupList *all);

/* ---- distributions.c ---- */

/* With no node it keeps its value. `floor` is the least that a bell curve gives by default. */
void drove_read_distribution(Reader *reader, const Node *node, const char *what, double floor,
                             double most, drove_distribution *it);

/* ---- goals.c ---- */

/* Returns its number, or DROVE_NO_GOAL for no node. Equal goals share one, and so their routes. */
uint32_t drove_read_goal(Reader *reader, drove_scene *scene, const Node *node);

/* Once all are read: numbers the places that have no name. */
void drove_number_places(drove_scene *scene);
void drove_free_goals(drove_scene *scene);

void drove_start_goal(Reader *reader, const drove_scene *scene, uint32_t number, drove_sim *sim);

/* ---- journeys.c ---- */

/* From the `delay` and `journey` of a group or an event. Returns its number, or DROVE_NO_JOURNEY.
 */
uint32_t drove_read_journey(Reader *reader, drove_scene *scene, const Node *owner);

/* The groups must have their names. */
void drove_read_events(Reader *reader, drove_scene *scene);

/* Once all are read: refuses a wait that outlasts the scene. */
void drove_check_waits(Reader *reader, drove_scene *scene);
void drove_free_journeys(drove_scene *scene);

void drove_start_journeys(Reader *reader, const drove_scene *scene, drove_sim *sim);
void drove_start_events(Reader *reader, const drove_scene *scene, drove_sim *sim);

/* ---- measure.c ---- */

void drove_prepare_measures(Reader *reader, drove_scene *scene);
void drove_start_lines_and_areas(Reader *reader, const drove_scene *scene, drove_sim *sim);
void drove_keep_times_of(Reader *reader, const drove_scene *scene, drove_sim *sim);

/* ---- timetable.c ---- */

void drove_time_gates(Reader *reader, const drove_scene *scene, drove_sim *sim);

/* By group, from malloc: how many have entered a simulation that was saved. It fails unless those
 * who have begun to are as the scene has them. */
uint32_t *drove_count_entered(Reader *reader, const drove_scene *scene, const drove_sim *sim);

/* Gives an entry for each group that enters later, in place of any from a scene. `entered` is as
 * above, or NULL at the start. */
void drove_time_entries(Reader *reader, const drove_scene *scene, const uint32_t *entered,
                        drove_sim *sim);

/* ---- digests.c and resume.c ---- */

/* It passes over any key that is `but`. */
uint64_t drove_digest_of_node(const Reader *reader, const Node *node, const char *but);
uint64_t drove_digest_of_dogs(const Reader *reader, const drove_scene *scene);
uint64_t drove_digest_of_events(const Reader *reader, const drove_scene *scene);
uint64_t drove_digest_of_measures(const drove_scene *scene);
uint64_t drove_digest_of_first_people(const drove_scene *scene);
void drove_digest_groups(drove_scene *scene);

/* For a simulation that is under way: the gates and the people yet to enter, as the scene has them.
 */
void drove_renew_timetable(Reader *reader, const drove_scene *scene, drove_sim *sim);

/* Records the scene in a simulation that it has started. */
void drove_label_simulation(const Reader *reader, const drove_scene *scene, drove_sim *sim);

/* ---- One file for each part ---- */

void drove_prepare_flocks(Reader *reader, drove_scene *scene);
void drove_prepare_people(Reader *reader, drove_scene *scene);
void drove_prepare_dogs(Reader *reader, drove_scene *scene);
void drove_make_ground(Reader *reader, drove_scene *scene);
void drove_warn_of_capped_speeds(Reader *reader, drove_scene *scene);
void drove_warn_of_points_off_the_ground(Reader *reader, drove_scene *scene);
void drove_warn_of_blanks(Reader *reader, drove_scene *scene, const Node *node);
void drove_check_plans_on_ground(Reader *reader, const drove_scene *scene);
void drove_warn_of_blocked_gates(Reader *reader, drove_scene *scene);

/* Points the plan at the mesh, if the file gives one, and then returns its path. */
const char *drove_read_terrain(Reader *reader, drove_scene *scene, Terrain *terrain,
                               drove_ground_plan *plan);

void drove_start_behaviour(Reader *reader, drove_sim *sim);
void drove_start_flocks(Reader *reader, const drove_scene *scene, drove_sim *sim);
void drove_start_people_of(Reader *reader, const drove_scene *scene, drove_sim *sim);
void drove_start_dogs(Reader *reader, const drove_scene *scene, drove_sim *sim);

#endif
