/* drove measures: figures that a simulation keeps of its people. Part of drove::sim, and included
 * by <drove/sim.h>. A save holds them. They change no step and no hash. docs/planning.md shows them
 * in use. Points are in the scene's coordinates, with z as in drove_people. */
#ifndef DROVE_MEASURE_H
#define DROVE_MEASURE_H

#include <drove/people.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Counting lines and areas. Each kind is numbered from 0, in the order of these calls. ---- */

/* `ends` are two points. The z of the first names the floor under their middle. */
DROVE_API drove_status drove_sim_add_line(drove_sim *sim, drove_vectors ends, drove_error *error);

typedef struct drove_line_figures {
    size_t size;
    /* Crossings either way. One who is jostled straight back has not crossed. One who leaves at a
     * goal that begins at the line has. */
    uint64_t count;
    double first_seconds, last_seconds; /* NaN without any */
    double flow; /* count - 1, over the time from the first to the last; or else 0 */
} drove_line_figures;

/* Returns 0, and writes nothing, past the last. */
DROVE_API int drove_sim_measure_line(const drove_sim *sim, uint32_t line,
                                     drove_line_figures *figures, size_t size);

DROVE_API drove_status drove_sim_add_area(drove_sim *sim, drove_vectors corners, size_t count,
                                          drove_error *error);

typedef struct drove_area_figures {
    size_t size;
    /* People whose centre is inside, for each m^2 of its outline: after the last step, and over all
     * the steps since it was added. */
    double density, max_density, mean_density;
} drove_area_figures;

/* Returns 0, and writes nothing, past the last. */
DROVE_API int drove_sim_measure_area(const drove_sim *sim, uint32_t area,
                                     drove_area_figures *figures, size_t size);

/* ---- Each person's times ---- */

/* A time is in simulated seconds, or NaN if it has not happened or was not kept. */
typedef struct drove_times {
    double entered;
    double started; /* when they first set off */
    double arrived; /* at the goal that they last had, and not at a stage */
    uint32_t group;
    /* Where they arrived: the goal, and which of its places. Until then, DROVE_NO_GOAL and 0. */
    uint32_t goal, place;
} drove_times;

/* From now on, keeps the times of those whose ids are below `most`. Each takes 40 bytes, for good.
 * A lower number than before changes nothing. */
DROVE_API drove_status drove_sim_keep_times(drove_sim *sim, uint32_t most, drove_error *error);

/* By id, for those who have entered. It lasts until the next call that changes the simulation. */
DROVE_API const drove_times *drove_sim_times(const drove_sim *sim, size_t *count);

/* ---- A map of density ---- */

#define DROVE_DENSITY_SECONDS 10u

/* Begins it, unless it has begun. It takes 32 bytes for each m^2 that people come near. */
DROVE_API drove_status drove_sim_map_density(drove_sim *sim, drove_error *error);

/* The simulated time at which it began, or NaN. */
DROVE_API double drove_sim_density_since(const drove_sim *sim);

/* Writes a float for each point: the highest mean over DROVE_DENSITY_SECONDS of the people in a
 * square of 2 m round it, for each m^2 of walkable ground. The squares are 1 m apart. */
DROVE_API drove_status drove_sim_read_density(drove_sim *sim, drove_vectors points, size_t count,
                                              drove_values densities, drove_error *error);

#ifdef __cplusplus
}
#endif

#endif
