/* What a ground holds. */
#ifndef DROVE_GROUND_GROUND_H
#define DROVE_GROUND_GROUND_H

#include "ground/areas.h"
#include "ground/slopes.h"

/* m: the lists in `near` and `far` hold every wall that is this close. */
#define NEAR_REACH 1.5f
#define FAR_REACH 8.0f

/* Where only one side is walkable, that is the left. */
typedef struct Wall {
    Vec from, to;
    float inverse_length_squared;
    uint32_t gate_slot : 28; /* its gate's number plus 1, or 0 if it never opens */
    uint32_t kind : 4;
} Wall;

static inline Wall wall_between(Vec from, Vec to, uint32_t gate_slot, uint32_t kind) {
    Vec span = minus(to, from);
    return (Wall){from, to, 1 / greatest(inner(span, span), 1e-30f), gate_slot, kind};
}

/* floors/floors.h explains these four. */
typedef struct Layer {
    float shift;         /* whole metres along x, from the plan */
    float low_x, high_x; /* the stretch that it has to itself */
} Layer;

typedef struct Placement {
    uint32_t next_copy; /* in a ring of triangles */
    uint16_t layer, home;
    float gap;         /* m to where bodies stand in its layer; below 0 at home */
    float region_area; /* m^2 that can be walked to; 0 if it is cut off */
} Placement;

typedef struct DrawnWall {
    Wall wall; /* in the plan */
    float height;
} DrawnWall;

typedef struct Floors {
    uint32_t layer_count; /* 0 on a ground with one floor */
    Layer *layers;
    Placement *placements; /* by triangle */
    float *least_gaps;     /* by bucket of the mesh: among the copies of its triangles */
    uint64_t digest;       /* of the layout */
    /* As the host gave them, and is shown them: */
    Mesh whole;
    Bounds bounds;
    DrawnWall *walls;
    uint32_t wall_count;
} Floors;

/* Digests that tell whether a save belongs on a ground. Saves hold them, so they must not change.
 */
typedef struct GroundIdentity {
    uint64_t shapes; /* and whether there is a mesh */
    uint64_t mesh;   /* 0 without one */
    uint64_t
        source; /* the plan's source_digest, with the shapes that it does not stand for; or 0 */
} GroundIdentity;

typedef struct Feature Feature; /* in features.h */

struct drove_ground {
    Heap heap;
    Point origin;
    Bounds bounds;
    Wall *walls;
    uint32_t wall_count, gate_count;
    Bounds *gate_bounds; /* by gate_slot */
    Buckets near, far;
    uint32_t *few_walls; /* a list of them all, while they are few and none has been added */
    Areas fields, obstacles, grass;
    Mesh mesh;
    Floors floors;
    SlopeMap slopes;
    /* Boxes that hold all the walkable ground, if it is enclosed. Fields may be far apart. */
    Bounds *enclosures;
    uint32_t enclosure_count;
    double enclosed_area; /* the sum of theirs */
    GroundIdentity identity;
    /* Only in a site's copy; see site.h. */
    Vec *gate_ways;    /* by gate_slot: the way through a gate that has only one; else 0 */
    Feature *features; /* in order of id */
    uint32_t feature_count;
    Buckets feature_ids;
};

/* m: more than a position is rounded by, at the limit of the range. */
#define BUCKET_MARGIN 0.05f

/* How its walls are filed in `near` or `far`. */
BucketPlan drove_plan_of_walls(const drove_ground *ground, bool is_far);

static inline bool is_enclosed(const drove_ground *ground) { return ground->enclosure_count > 0; }

/* Round the enclosures that meet `box`; `box` itself if none does. */
Bounds drove_enclosures_round(const drove_ground *ground, Bounds box);

bool drove_is_walkable(const drove_ground *ground, Vec at);

/* A point on a wall belongs to neither side, so this moves it a little. False if it is not
 * walkable.
 */
bool drove_find_walkable_point(const drove_ground *ground, Vec *at);

/* Takes a host's point where something is to stand. Names it as drove_take_point does. */
drove_status drove_take_walkable_point(const drove_ground *ground, Point point, double z,
                                       const char *what, size_t number, Vec *at,
                                       drove_error *error);

#endif
