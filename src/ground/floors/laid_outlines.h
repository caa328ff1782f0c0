/* A host's points and areas, on the floor that they are meant for. */
#ifndef DROVE_GROUND_FLOORS_LAID_OUTLINES_H
#define DROVE_GROUND_FLOORS_LAID_OUTLINES_H

#include "base/views.h"
#include "ground/floors/floors.h"

/* An area or a fence lies on one floor, which its first corner names. */
static inline double floor_of_shape(const drove_shape *shape) {
    return shape->count ? z_at(&shape->corners, 0, MAIN_FLOOR) : MAIN_FLOOR;
}

/* Writes a laid-out point to a view that may be absent. */
static inline void give_point(const drove_vectors *view, size_t n, const drove_ground *ground,
                              Vec at) {
    if (view->x) write_vector(view, n, in_world(ground, at));
    if (view->z.data) write_z(view, n, surface_at(&ground->mesh, at).height);
}

/* Refuses a point that is out of range, or a height that is near no floor there. NaN is MAIN_FLOOR.
 * Names it as drove_take_point does. */
drove_status drove_check_point(const drove_ground *ground, Point point, double z, const char *what,
                               size_t number, drove_error *error);

/* For a save that was made when the floors were laid out otherwise: the corners, each less its
 * layer's shift, are laid on the floor at that height. False if there is no memory. */
bool drove_lay_anew(const drove_ground *ground, Heap *heap, Outline *outline, float z);

/* Whether a body can stand there, on the floor at that height if it is a number. */
bool drove_can_stand_at(const drove_ground *ground, Vec at, float height);

/* Moves a body to the nearest place on the floor at that height. False if there is none. */
bool drove_step_onto_floor(const drove_ground *ground, Vec *at, float height);

/* ---- Outlines of the plan, which stay inside ground/ ---- */

static inline PlanPoint corner_in_plan(Vec corner) { return (PlanPoint){corner.x, corner.y}; }

/* How much of a line or a polygon of the plan lies in each layer, on the floor nearest to `z`. */
typedef struct LayerShares {
    uint16_t samples[DROVE_MAX_FLOOR_LAYERS];
    uint32_t most; /* the layer that has the most */
} LayerShares;

/* False if there is no memory. */
bool drove_find_shares(const drove_ground *ground, Heap *heap, Outline outline, OutlineKind kind,
                       float z, LayerShares *shares);

/* A polygon of the plan, in a layer. The corners are new, and NULL if there is no memory. */
Outline drove_polygon_in_layer(Heap *heap, const Layer *layer, Outline plan);

/* Refuses a height that is near no floor under it, as drove_check_point does. */
drove_status drove_check_floor(const drove_ground *ground, Outline plan, OutlineKind kind, double z,
                               const char *what, size_t number, drove_error *error);

/* ---- A host's shapes ---- */

/* As drove_take_outline, for a polygon on one floor. */
drove_status drove_take_area(const drove_ground *ground, Heap *heap, const drove_shape *shape,
                             Outline *outline, drove_error *error);

/* The same, but left in the plan, for a site to lay out. */
drove_status drove_take_plan_of_area(const drove_ground *ground, Heap *heap,
                                     const drove_shape *shape, Outline *outline,
                                     drove_error *error);

/* The same for points that each have a floor. */
drove_status drove_take_points(const drove_ground *ground, Heap *heap, const drove_shape *shape,
                               Outline *outline, drove_error *error);

/* The same for two different points, which are put in the layer of the floor under their middle. */
drove_status drove_take_line(const drove_ground *ground, Heap *heap, const drove_shape *shape,
                             Outline *outline, drove_error *error);

/* One point, or else a polygon. */
drove_status drove_take_place(const drove_ground *ground, Heap *heap, const drove_shape *shape,
                              Outline *outline, drove_error *error);

/* Of the floor under a laid-out point, or the middle one under a polygon. NaN off the mesh. */
float drove_height_under(const drove_ground *ground, Outline outline);

/* For the host to draw; `z` may be NULL. Returns 0, and writes nothing, past the last corner. */
int drove_give_corner(const drove_ground *ground, Outline outline, size_t index, double *x,
                      double *y, double *z);

#endif
