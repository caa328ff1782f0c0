/* The calls that take one point or item, over arrays. */
#include "native.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double coordinate(const drove_vectors *points, const char *first, size_t n) {
    const void *at = first + n * points->stride;
    return points->precision == DROVE_DOUBLE ? *(const double *)at : *(const float *)at;
}

static double x_of(const drove_vectors *points, size_t n) {
    return coordinate(points, points->x, n);
}
static double y_of(const drove_vectors *points, size_t n) {
    return coordinate(points, points->y, n);
}

static double z_of(const drove_vectors *points, size_t n) {
    return points->z.data ? coordinate(points, points->z.data, n) : NAN;
}

void drove_py_walkable(const drove_ground *ground, const drove_vectors *points, size_t count,
                       uint8_t *walkable) {
    for (size_t n = 0; n < count; n++)
        walkable[n] = (uint8_t)drove_ground_walkable(ground, x_of(points, n), y_of(points, n),
                                                     z_of(points, n));
}

void drove_py_clearance(const drove_ground *ground, const drove_vectors *points, size_t count,
                        double *clearance) {
    for (size_t n = 0; n < count; n++)
        clearance[n] =
            drove_ground_clearance(ground, x_of(points, n), y_of(points, n), z_of(points, n));
}

void drove_py_surface(const drove_ground *ground, const drove_vectors *points, size_t count,
                      drove_surface *surface) {
    for (size_t n = 0; n < count; n++)
        surface[n] =
            drove_ground_surface(ground, x_of(points, n), y_of(points, n), z_of(points, n));
}

void drove_py_hex_at(const drove_ground *ground, const drove_vectors *points, size_t count,
                     drove_hex *hexes) {
    for (size_t n = 0; n < count; n++)
        hexes[n] = drove_hex_at(ground, x_of(points, n), y_of(points, n));
}

void drove_py_hex_centre(const drove_ground *ground, const drove_hex *hexes, size_t count,
                         double *centres) {
    for (size_t n = 0; n < count; n++)
        drove_hex_centre(ground, hexes[n], centres + 2 * n, centres + 2 * n + 1);
}

void drove_py_walls(const drove_ground *ground, size_t count, drove_wall *walls) {
    for (size_t n = 0; n < count; n++) drove_ground_wall(ground, n, walls + n);
}

void drove_py_wall_heights(const drove_ground *ground, size_t count, double *heights) {
    drove_wall wall;
    for (size_t n = 0; n < count; n++) drove_ground_wall(ground, n, &wall, heights + n);
}

void drove_py_triangles(const drove_ground *ground, size_t count, double (*triangles)[3][3]) {
    for (size_t n = 0; n < count; n++) drove_ground_triangle(ground, n, triangles[n]);
}

void drove_py_grass(const drove_sim *sim, const drove_vectors *points, size_t count, float *grass) {
    for (size_t n = 0; n < count; n++)
        grass[n] = drove_sim_grass(sim, x_of(points, n), y_of(points, n), z_of(points, n));
}

void drove_py_flight(drove_sim *sim, const drove_vectors *points, size_t count, float *flight) {
    for (size_t n = 0; n < count; n++)
        drove_sim_flight(sim, x_of(points, n), y_of(points, n), z_of(points, n), flight + 2 * n);
}

void drove_py_hex_links(drove_sim *sim, const drove_hex *hexes, size_t count, uint32_t *links) {
    for (size_t n = 0; n < count; n++) links[n] = drove_sim_hex_links(sim, hexes[n]);
}

void drove_py_free_run(const drove_sim *sim, const double *lines, size_t count, double *runs) {
    for (size_t n = 0; n < count; n++) {
        const double *line = lines + 5 * n;
        runs[n] = drove_sim_free_run(sim, line[0], line[1], line[2], line[3], line[4]);
    }
}

void drove_py_goal_route(drove_goal *goal, const drove_vectors *points, size_t count,
                         drove_route *routes) {
    for (size_t n = 0; n < count; n++)
        drove_goal_route(goal, x_of(points, n), y_of(points, n), z_of(points, n), routes + n);
}

void drove_py_dogs(const drove_sim *sim, size_t count, drove_dog *dogs) {
    for (size_t n = 0; n < count; n++) drove_sim_dog(sim, (uint32_t)n, dogs + n, sizeof *dogs);
}

void drove_py_encode_lessons(const drove_lesson *lessons, size_t count, float *inputs,
                             float *outputs) {
    for (size_t n = 0; n < count; n++)
        drove_lesson_encode(lessons + n, inputs + DROVE_LESSON_INPUTS * n, outputs + 2 * n);
}

void drove_py_free(void *memory) { free(memory); }

drove_status drove_py_query(drove_flock *flock, const double *balls, size_t count, size_t *found,
                            uint32_t *indices, size_t capacity, drove_error *error) {
    size_t used = 0;
    for (size_t n = 0; n < count; n++) {
        const double *ball = balls + 4 * n;
        drove_status status =
            drove_flock_query(flock, ball[0], ball[1], ball[2], ball[3], indices + used, NULL,
                              capacity - used, found + n, error);
        if (status != DROVE_OK) return status;
        used = found[n] < capacity - used ? used + found[n] : capacity;
    }
    return DROVE_OK;
}

size_t drove_py_agent_file_rows(const drove_agent_file *file, size_t count, size_t *lines,
                                char *ids) {
    size_t used = 0;
    for (size_t n = 0; n < count; n++) {
        const char *id = drove_agent_file_id(file, n);
        size_t bytes = strlen(id) + 1;
        if (ids) memcpy(ids + used, id, bytes);
        used += bytes;
        lines[n] = drove_agent_file_line(file, n);
    }
    return used;
}
