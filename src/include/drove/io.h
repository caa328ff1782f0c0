/* drove io: reads the files that people bring. Errors name the file, the line and the cause. */
#ifndef DROVE_IO_H
#define DROVE_IO_H

#include <drove/learning.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Agent files ---- */

/* A CSV file with the columns x and y, and optionally id, vx and vy. */
typedef struct drove_agent_file drove_agent_file;

typedef enum drove_units {
    DROVE_GUESS_UNITS = 0, /* metres, unless the columns are named as longitude and latitude */
    DROVE_METRES = 1,
    DROVE_DEGREES = 2 /* x is the WGS 84 longitude, and y the latitude */
} drove_units;

typedef struct drove_agent_file_options {
    size_t size;
    uint32_t dimensions; /* 2, the default, or 3, which needs the column z */
    uint32_t goals;      /* if 1, goal_x, goal_y, speed and radius are read if they are there */
    /* The file's own names for columns, as in "x=east,y=north,id=tag,frame=when". "z=" says that a
     * column is to be ignored. For a file with no header, their numbers from 1, as in "x=3,y=4". */
    const char *columns;
    /* Of a track: the one to take, by its value, or "first" or "last"; or "latest", for each id's
     * last row. */
    const char *frame;
    drove_units units;
    double scale; /* default 1: m for each unit of the file's lengths and velocities */
    /* Degrees become metres east and north of this. The default, NaN, is their south-west corner.
     */
    double longitude, latitude;
} drove_agent_file_options;

DROVE_API drove_status drove_agent_file_options_init(drove_agent_file_options *options,
                                                     size_t size);

/* A path of "-" reads standard input. A file that cannot be opened is DROVE_BAD_INPUT. [options]
 * may be NULL. */
DROVE_API drove_status drove_agent_file_read(const char *path,
                                             const drove_agent_file_options *options,
                                             drove_agent_file **file, drove_error *error);
#define drove_agent_file_read(...)                                                                 \
    drove_agent_file_read(DROVE_OPTIONAL(3, DROVE_NULL_2ND, __VA_ARGS__))

/* NULL is allowed. */
DROVE_API void drove_agent_file_destroy(drove_agent_file *file);

/* Initialises `agents` with the count and with views of the positions and velocities, ready for
 * drove_flock_add or drove_steer. The views last as long as `file`. */
DROVE_API void drove_agent_file_agents(const drove_agent_file *file, drove_agents *agents,
                                       size_t size);

/* The same for drove_sim_add_people. `own_goal` is present if the file has goals, and is NaN in a
 * row that leaves them blank. `speed`, `radius` and each z are NaN where the file gives
 * no number. */
DROVE_API void drove_agent_file_people(const drove_agent_file *file, drove_people *people,
                                       size_t size);

/* The user's own text, or the agent's number if the file has no ids. NULL past the last agent. */
DROVE_API const char *drove_agent_file_id(const drove_agent_file *file, size_t agent);

/* 1 if the file has a column of ids, else 0. */
DROVE_API int drove_agent_file_has_ids(const drove_agent_file *file);

/* The line that an agent is on; 0 past the last. */
DROVE_API size_t drove_agent_file_line(const drove_agent_file *file, size_t agent);

/* Things that are legal but may be slips, such as a velocity with one part missing; NULL past the
 * last. */
DROVE_API const char *drove_agent_file_warning(const drove_agent_file *file, size_t index);

/* Where (0, 0) is. Returns 0, and writes nothing, if that is unknown. */
DROVE_API int drove_agent_file_origin(const drove_agent_file *file, double *longitude,
                                      double *latitude);

/* ---- Demonstrations and weights; docs/learning.md has the formats ---- */

/* Appends a CSV file's rows to `*rows`, which is NULL or from malloc and is the caller's to free.
 * After a failure it holds what it held before. If the file lacks any column of a lesson, only
 * `whole` is filled in its rows, and `*missing` is set to the name of the first; otherwise to NULL.
 */
DROVE_API drove_status drove_lessons_read(const char *path, drove_lesson **rows, size_t *count,
                                          const char **missing, drove_error *error);

/* Of a file whose network has 2 inputs, and of one whose network takes lessons. */
#define DROVE_WEIGHTS_FORMAT 1
#define DROVE_LESSON_WEIGHTS_FORMAT 2

DROVE_API drove_status drove_weights_read(const char *path, drove_network **network,
                                          drove_error *error);

/* NULL is allowed. */
DROVE_API void drove_weights_destroy(drove_network *network);

/* ---- Baking a level; docs/levels.md explains it ---- */

/* Called after each tile of a bake. Return 0 to go on; anything else fails it as DROVE_BAD_INPUT.
 */
typedef int (*drove_progress)(void *context, size_t done, size_t total);

/* Raw geometry: floors, walls, stairs and roofs. */
typedef struct drove_level {
    size_t size;
    size_t vertex_count, triangle_count;
    drove_vectors vertices;    /* m, on the plane */
    drove_values heights;      /* float m; default 0 */
    const uint32_t *triangles; /* three indices each; NULL if the vertices come in threes */
    /* 1 if a floor's corners go clockwise in x and y, as they do when those are the x and z of a
     * right-handed level with y up. */
    uint32_t clockwise;
    uint32_t baked;   /* 1 if it is a finished navmesh, so nothing is worn off or is too steep */
    double max_slope; /* default 35 degrees */
    double max_step;  /* default 0.3 m */
    double water;     /* m: nothing below it is walkable; default -INFINITY */
    drove_progress progress; /* or NULL */
    void *progress_context;
    double headroom; /* default 1.8 m: a floor with less above it is left out */
} drove_level;

DROVE_API drove_status drove_level_init(drove_level *level, size_t size);

/* The walkable triangles of a level. */
typedef struct drove_navmesh drove_navmesh;

DROVE_API drove_status drove_navmesh_bake(const drove_level *level, drove_navmesh **navmesh,
                                          drove_error *error);

/* Sets the navmesh of a plan that is already initialised. Its views last as long as `navmesh`. */
DROVE_API void drove_navmesh_plan(const drove_navmesh *navmesh, drove_ground_plan *plan);

/* Such as a floor that was taken for a ceiling; NULL past the last. */
DROVE_API const char *drove_navmesh_warning(const drove_navmesh *navmesh, size_t index);

/* NULL is allowed. */
DROVE_API void drove_navmesh_destroy(drove_navmesh *navmesh);

/* ---- Scenes; docs/scenes.md has the format ---- */

typedef struct drove_scene drove_scene;

typedef struct drove_scene_read_options {
    size_t size;
    /* If not NULL, it is the scene, in UTF-8. The path then only names it and gives the folder of
     * its files. */
    const char *text;
    /* Such as "flocks.0.count=50". Each is a path of keys and list indices, and a value in YAML. */
    const char *const *changes;
    size_t change_count;
    drove_progress progress; /* is told how the bake of its level is going; may be NULL */
    void *progress_context;
} drove_scene_read_options;

DROVE_API drove_status drove_scene_read_options_init(drove_scene_read_options *options,
                                                     size_t size);

/* Reads the scene and the files that it names, and makes its ground. [options] may be NULL. */
DROVE_API drove_status drove_scene_read(const char *path, const drove_scene_read_options *options,
                                        drove_scene **scene, drove_error *error);
#define drove_scene_read(...) drove_scene_read(DROVE_OPTIONAL(3, DROVE_NULL_2ND, __VA_ARGS__))

/* NULL is allowed. Destroy its simulations first. */
DROVE_API void drove_scene_destroy(drove_scene *scene);

/* Initialises `options` with the scene's ground, seed and step. */
DROVE_API void drove_scene_options(const drove_scene *scene, drove_sim_options *options,
                                   size_t size);
DROVE_API double drove_scene_duration(const drove_scene *scene);

/* Makes a simulation with the scene's sheep, dogs and people. Many threads may start one scene at
 * once. */
DROVE_API drove_status drove_scene_start(const drove_scene *scene, const drove_sim_options *options,
                                         drove_sim **sim, drove_error *error);

/* As drove_sim_load, for a save of this scene. The scene may have another duration, other times
 * for its gates, and other people who are yet to enter. Any other change is refused by its key. */
DROVE_API drove_status drove_scene_resume(const drove_scene *scene,
                                          const drove_sim_options *options, const void *bytes,
                                          size_t length, drove_sim **sim, drove_error *error);

/* 1 if the simulation records the scene that started it, so that changes can be told; else 0, as
 * for a save of format 3 or earlier. */
DROVE_API int drove_scene_is_recorded(const drove_sim *sim);

/* As drove_sim_admit_people. A simulation that this scene did not start or resume, such as one from
 * a save of format 3 or earlier, is first given the scene's timetable of entries and gates. */
DROVE_API drove_status drove_scene_admit_people(const drove_scene *scene, drove_sim *sim,
                                                drove_error *error);

/* That, and then one step. */
DROVE_API drove_status drove_scene_step(const drove_scene *scene, drove_sim *sim,
                                        drove_error *error);

/* 1 if all of its people have entered and arrived with nothing more to do, and this share of the
 * sheep is in the pen; else 0, as it is with nobody at all. `scene` may be NULL, for a simulation
 * that has none. */
DROVE_API int drove_scene_is_won(const drove_scene *scene, drove_sim *sim, double share);

/* All of them, whenever they enter. */
DROVE_API size_t drove_scene_count_people(const drove_scene *scene);

/* The id that a sheep or a person has in an agent file; NULL for one that goes by its number. */
DROVE_API const char *drove_scene_sheep_name(const drove_scene *scene, uint32_t id);
DROVE_API const char *drove_scene_person_name(const drove_scene *scene, uint32_t id);

/* What a scene gives names to. Its lines and areas have the same numbers in its simulations. */
typedef enum drove_scene_part {
    DROVE_SCENE_PLACE,
    DROVE_SCENE_LINE,
    DROVE_SCENE_AREA,
    DROVE_SCENE_GROUP /* of people */
} drove_scene_part;

/* NULL past the last, and for a group that has none. */
DROVE_API const char *drove_scene_name(const drove_scene *scene, drove_scene_part part,
                                       size_t number);

/* For drawing a place, a line or an area. z is NaN unless it names a floor. Returns 0, and writes
 * nothing, past the last corner. */
DROVE_API int drove_scene_corner(const drove_scene *scene, drove_scene_part part, size_t number,
                                 size_t index, double point[3]);

/* Of one of a goal's places, as in drove_times. One without a name has a number, from 0 in the
 * order of the groups' goals and then the events'. NULL if it is not the scene's, or is an unnamed
 * stage. */
DROVE_API const char *drove_scene_goal_name(const drove_scene *scene, uint32_t goal, size_t place);

/* The scene's own path, and then those of the files that it names; NULL past the last. */
DROVE_API const char *drove_scene_file(const drove_scene *scene, size_t index);

/* Things that are legal but may be slips; NULL past the last. */
DROVE_API const char *drove_scene_warning(const drove_scene *scene, size_t index);

/* Calls `warn` for each thing on the ground that will keep a simulation's sheep or dogs from their
 * work, such as a pen with no way in. That takes a goal field to the pen. If `to_pen` is not NULL
 * it is given that field, or NULL if there is no pen. */
typedef void (*drove_warner)(void *context, const char *message);
DROVE_API drove_status drove_scene_check_routes(const drove_scene *scene, drove_sim *sim,
                                                drove_warner warn, void *context,
                                                drove_goal **to_pen, drove_error *error);

/* 1 if the programs that show its ground's file have y running down the screen; else 0. Draw it so,
 * or it is mirrored. */
DROVE_API int drove_scene_y_runs_down(const drove_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
