/* A stacked mesh as a graph: which triangles lead to which, and which lie over one another. */
#ifndef DROVE_GROUND_FLOORS_PIECES_H
#define DROVE_GROUND_FLOORS_PIECES_H

#include "ground/dynamic_array.h"
#include "ground/mesh.h"

/* m: a layer goes on this far past its portals, unless it would then lie over itself. */
#define APRON 14.0f

/* For each piece, a list. */
typedef struct Relation {
    uint32_t *starts;
    DynamicArray others; /* uint32_t */
} Relation;

/* The mesh's own triangles, split small wherever a portal may have to run. */
typedef struct Pieces {
    Mesh mesh;
    float max_step;
    Relation neighbours;
    Relation cells;   /* of the mesh's buckets */
    uint32_t *region; /* the first of the pieces that can be walked to */
} Pieces;

/* Free them even after a failure. False if there is no memory. */
bool drove_make_pieces(Pieces *pieces, Heap *heap, const Mesh *whole, float max_step);
void drove_free_pieces(Pieces *pieces, Heap *heap);

/* Fills in all but the mesh and max_step. Free them even after a failure. */
bool drove_relate_pieces(Pieces *pieces, Heap *heap);
void drove_free_relations(Pieces *pieces, Heap *heap);

static inline Bounds bounds_of_corners(const Vec at[3]) {
    return including(including((Bounds){at[0], at[0]}, at[1]), at[2]);
}

/* Whether one lies over the other. */
bool drove_are_stacked(const Pieces *pieces, uint32_t a, uint32_t b);

static inline List related_to(const Relation *relation, uint32_t piece) {
    static const uint32_t none;
    const uint32_t *others = relation->others.items ? relation->others.items : &none;
    return (List){others + relation->starts[piece], others + relation->starts[piece + 1]};
}

static inline float middle_height(const Mesh *mesh, uint32_t t) {
    return (corner_of(mesh, t, 0).height + corner_of(mesh, t, 1).height +
            corner_of(mesh, t, 2).height) /
           3;
}

static inline float area_of_triangle(const Mesh *mesh, uint32_t t) {
    return (float)side_of(corner_of(mesh, t, 0).at, corner_of(mesh, t, 1).at,
                          corner_of(mesh, t, 2).at) /
           2;
}

/* Gives each piece the first of those that it connects with by steps of at most `rise` between
 * their middles. */
void drove_label_pieces(const Pieces *pieces, float rise, uint32_t *labels);

#endif
