/* What the Python package calls besides the public API. These are no promise to anyone else. */
#ifndef DROVE_PYTHON_NATIVE_H
#define DROVE_PYTHON_NATIVE_H

#include <drove/io.h>

/* ---- steps.c ---- */

/* Each takes steps from `*left` until none remain or a moment has passed, so that Python can see to
 * its signals between calls. With `stop_if_won`, winning leaves none. `scene` may be NULL. */
DROVE_API drove_status drove_py_step_flock(drove_flock *flock, float dt, uint64_t *left,
                                           drove_error *error);
DROVE_API drove_status drove_py_step_sim(drove_sim *sim, const drove_scene *scene, int stop_if_won,
                                         int has_begun, uint64_t *left, drove_error *error);

/* Has a dog follow whatever is in `*order` at each step. */
DROVE_API drove_status drove_py_guide_dog(drove_sim *sim, uint32_t id, const drove_order *order,
                                          drove_error *error);

/* ---- batches.c: one call of the public API for each of `count` points or items ---- */

DROVE_API void drove_py_walkable(const drove_ground *ground, const drove_vectors *points,
                                 size_t count, uint8_t *walkable);
DROVE_API void drove_py_clearance(const drove_ground *ground, const drove_vectors *points,
                                  size_t count, double *clearance);
DROVE_API void drove_py_surface(const drove_ground *ground, const drove_vectors *points,
                                size_t count, drove_surface *surface);
DROVE_API void drove_py_hex_at(const drove_ground *ground, const drove_vectors *points,
                               size_t count, drove_hex *hexes);
DROVE_API void drove_py_hex_centre(const drove_ground *ground, const drove_hex *hexes, size_t count,
                                   double *centres);
DROVE_API void drove_py_walls(const drove_ground *ground, size_t count, drove_wall *walls);
DROVE_API void drove_py_wall_heights(const drove_ground *ground, size_t count, double *heights);
DROVE_API void drove_py_triangles(const drove_ground *ground, size_t count,
                                  double (*triangles)[3][3]);
DROVE_API void drove_py_grass(const drove_sim *sim, const drove_vectors *points, size_t count,
                              float *grass);
DROVE_API void drove_py_flight(drove_sim *sim, const drove_vectors *points, size_t count,
                               float *flight);
DROVE_API void drove_py_hex_links(drove_sim *sim, const drove_hex *hexes, size_t count,
                                  uint32_t *links);
/* Returns the bytes that the ids take, each with its NUL. It writes them if `ids` is not NULL. */
DROVE_API size_t drove_py_agent_file_rows(const drove_agent_file *file, size_t count, size_t *lines,
                                          char *ids);
/* Each line is x, y, z, to_x and to_y. */
DROVE_API void drove_py_free_run(const drove_sim *sim, const double *lines, size_t count,
                                 double *runs);
DROVE_API void drove_py_goal_route(drove_goal *goal, const drove_vectors *points, size_t count,
                                   drove_route *routes);
DROVE_API void drove_py_dogs(const drove_sim *sim, size_t count, drove_dog *dogs);
DROVE_API void drove_py_encode_lessons(const drove_lesson *lessons, size_t count, float *inputs,
                                       float *outputs);

/* For memory that the readers hand over. */
DROVE_API void drove_py_free(void *memory);

/* Each ball is x, y, z and a radius. Sets found[n], and writes the indices one ball after another
 * for as long as there is room. */
DROVE_API drove_status drove_py_query(drove_flock *flock, const double *balls, size_t count,
                                      size_t *found, uint32_t *indices, size_t capacity,
                                      drove_error *error);

/* ---- herding.c: many runs of one scene, whose dogs a learner steers ---- */

typedef struct drove_py_herding drove_py_herding;

/* What to do with one run. */
typedef enum drove_py_command { DROVE_PY_KEEP, DROVE_PY_STEP, DROVE_PY_RESET } drove_py_command;

typedef struct drove_py_outcome {
    double reward, seconds;
    uint32_t penned, terminated, truncated;
} drove_py_outcome;

/* The scene must have sheep, dogs and a pen. No run exists until it is reset. */
DROVE_API drove_status drove_py_herding_create(const drove_scene *scene, uint32_t runs,
                                               uint32_t threads, uint32_t steps_per_action,
                                               drove_py_herding **herding, drove_error *error);
DROVE_API void drove_py_herding_destroy(drove_py_herding *herding);

/* Each array has one row for each run, and every observation is written. */
DROVE_API drove_status drove_py_herding_advance(drove_py_herding *herding, const uint8_t *commands,
                                                const uint64_t *seeds, const float *actions,
                                                float *observations, drove_py_outcome *outcomes,
                                                drove_error *error);

/* NULL before its first reset. */
DROVE_API drove_sim *drove_py_herding_sim(drove_py_herding *herding, uint32_t run);

#endif
