/* Sorts the pieces of a stacked mesh into layers, none of which lies over itself. */
#ifndef DROVE_GROUND_FLOORS_LAYERING_H
#define DROVE_GROUND_FLOORS_LAYERING_H

#include "ground/floors/pieces.h"

#define NO_MEMBER UINT32_MAX

/* One piece in one layer. */
typedef struct Member {
    uint32_t piece, layer;
    uint32_t next; /* of the same piece */
    float depth;   /* m to where the layer is cut short */
    float gap;     /* m to the pieces whose home this layer is */
} Member;

typedef struct Layering {
    DynamicArray members; /* Member */
    uint32_t layer_count;
    /* By piece: */
    uint32_t *first_member;
    uint32_t *home;     /* the layer in which it is farthest from where that is cut short */
    float *region_area; /* m^2, or 0 if it is cut off */
} Layering;

/* It stops once there are over DROVE_MAX_FLOOR_LAYERS. Free it even after a failure. False if there
 * is no memory. */
bool drove_make_layers(Layering *layering, Heap *heap, const Pieces *pieces);
void drove_free_layering(Layering *layering, Heap *heap);

#endif
