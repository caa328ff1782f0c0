/* Stacked floors. The mesh is cut into layers, which are laid out side by side along x, so that
 * everything else works on a plane. Every position in a simulation is a laid-out one.
 *
 * Each triangle has a home layer, where bodies on it stand. Past a portal, a layer goes on with an
 * apron of copies of other layers' triangles. A body that walks onto one is moved to its home.
 *
 * A Vec is a laid-out point, or an offset. A host's Point, and a PlanPoint, are seen from above,
 * and need a height to name a spot. laid_outlines.h is the boundary at which a host's are
 * converted.
 *
 * On a ground with one floor, all of these leave a point as it is. */
#ifndef DROVE_GROUND_FLOORS_FLOORS_H
#define DROVE_GROUND_FLOORS_FLOORS_H

#include "ground/ground.h"

/* In place of a height: the floor of the largest region there, and of those the lowest. */
#define MAIN_FLOOR NAN

/* For a call whose z may be left out. */
static inline double named_floor(double z) { return z == DROVE_NO_Z ? MAIN_FLOOR : z; }

static inline bool has_floors(const drove_ground *ground) { return ground->floors.layer_count > 0; }

/* A ground with one floor has one, which holds everything. */
static inline uint32_t count_layers(const drove_ground *ground) {
    return has_floors(ground) ? ground->floors.layer_count : 1;
}

static inline Layer layer_numbered(const drove_ground *ground, uint32_t number) {
    return has_floors(ground) ? ground->floors.layers[number] : (Layer){0, -INFINITY, INFINITY};
}

const Layer *drove_layer_at(const drove_ground *ground, Vec at);

static inline float shift_at(const drove_ground *ground, Vec at) {
    return has_floors(ground) ? drove_layer_at(ground, at)->shift : 0;
}

static inline Vec shifted(Vec at, float shift) { return (Vec){at.x + shift, at.y}; }

/* A point as seen from above, in m from the ground's origin. */
typedef struct PlanPoint {
    float x, y;
} PlanPoint;

static inline PlanPoint in_plan(const drove_ground *ground, Vec at) {
    return (PlanPoint){has_floors(ground) ? at.x - shift_at(ground, at) : at.x, at.y};
}

/* Of a host's point, which must be in range. */
static inline PlanPoint plan_of_point(const drove_ground *ground, Point point) {
    return (PlanPoint){(float)(point.x - ground->origin.x), (float)(point.y - ground->origin.y)};
}

static inline Vec plan_offset(PlanPoint from, PlanPoint to) {
    return (Vec){to.x - from.x, to.y - from.y};
}

static inline Vec in_layer(const Layer *layer, PlanPoint plan) {
    return (Vec){plan.x + layer->shift, plan.y};
}

static inline Point in_world(const drove_ground *ground, Vec at) {
    Point point = to_world(ground->origin, at);
    return (Point){point.x - shift_at(ground, at), point.y};
}

/* The point that is straight over or under `at`, in the layer of `other`. */
static inline Vec in_layer_of(const drove_ground *ground, Vec other, Vec at) {
    return has_floors(ground) ? shifted(at, shift_at(ground, other) - shift_at(ground, at)) : at;
}

/* From `from` to `to`, as seen from above. */
static inline Vec offset_in_plan(const drove_ground *ground, Vec from, Vec to) {
    return minus(in_layer_of(ground, from, to), from);
}

/* One floor at a point of the plan. */
typedef struct FloorHit {
    const Layer *home; /* NULL if there is none */
    float height;
} FloorHit;

/* The one nearest to the height `z`. Only for a ground that has floors. */
FloorHit drove_floor_at(const drove_ground *ground, PlanPoint plan, float z);

/* Whether the spot is on that one, and within `range` of that height. */
bool drove_is_on_nearest_floor(const drove_ground *ground, Vec at, float z, float range);

/* From a point of the plan to that floor. Off the mesh, it is put in the first layer. */
Vec drove_lay_point(const drove_ground *ground, PlanPoint plan, float z);

/* The same for a host's point, which must be in range. */
static inline Vec on_floor(const drove_ground *ground, Point point, double z) {
    if (!has_floors(ground)) return to_local(ground->origin, point);
    return drove_lay_point(ground, plan_of_point(ground, point),
                           fabs(z) > DROVE_MAX_MAGNITUDE ? MAIN_FLOOR : (float)z);
}

/* The other layers that hold the same spot of floor. A ground that needs more is refused. */
enum { MAX_COPIES = 63 };
typedef struct Copies {
    uint32_t count;
    float shift[MAX_COPIES]; /* whole metres along x, by rising gap */
    float gap[MAX_COPIES];   /* m to where bodies stand in that layer; below 0 for its home */
} Copies;

/* No copy of a spot nearby has a smaller gap. It is quick, and INFINITY where there are none. */
static inline float least_gap_near(const drove_ground *ground, Vec at) {
    const Buckets *buckets = &ground->mesh.buckets;
    return ground->floors
        .least_gaps[bucket_number(buckets, cell_of(buckets, at.x), cell_of(buckets, at.y))];
}

/* Those with a gap under `range`. */
void drove_find_copies(const drove_ground *ground, Vec at, float range, Copies *copies);

/* The same for a triangle of the laid-out mesh. */
void drove_list_copies(const drove_ground *ground, uint32_t own, float range, Copies *copies);

static inline uint32_t copies_of(const drove_ground *ground, Vec at, float range, Copies *copies) {
    copies->count = 0;
    if (has_floors(ground)) drove_find_copies(ground, at, range, copies);
    return copies->count;
}

static inline Vec at_home(const drove_ground *ground, Vec at) {
    Copies home;
    return copies_of(ground, at, 0, &home) ? shifted(at, home.shift[0]) : at;
}

/* The copy of `at` in the layer of `other`, or if it has none there, itself. */
Vec drove_copy_beside(const drove_ground *ground, Vec other, Vec at);

static inline Vec beside(const drove_ground *ground, Vec other, Vec at) {
    return has_floors(ground) ? drove_copy_beside(ground, other, at) : at;
}

bool drove_areas_contain_copy(const drove_ground *ground, const Areas *areas, Vec at);

/* Whether the spot is in the areas, in any layer that holds it. */
static inline bool is_in_areas(const drove_ground *ground, const Areas *areas, Vec at) {
    return drove_areas_contain(areas, at) ||
           (has_floors(ground) && drove_areas_contain_copy(ground, areas, at));
}

#endif
