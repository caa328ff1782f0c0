/* Where someone is going: a point, an area, or any of several. */
#ifndef DROVE_NAV_DESTINATION_H
#define DROVE_NAV_DESTINATION_H

#include "ground/floors/laid_outlines.h"
#include "ground/site.h"

/* Where an entrance begins along x, as seen from above. */
typedef struct EntranceAt {
    float x;
    uint32_t number;
} EntranceAt;

enum { FEW_PLACES = 16 };

typedef struct Places {
    Outline *outlines; /* each a point or a polygon */
    uint32_t count;
    Bounds bounds;
    Bounds *boxes; /* round each */
    double area;   /* m^2, with any walls in it */
    Areas inside;
    DynamicArray entrances; /* Edge: each point, and each walkable stretch of an area's outline */
    EntranceAt *by_x;       /* in order; NULL if there are few places */
    float widest;           /* m: of an entrance along x, with room for rounding */
} Places;

typedef struct Destination {
    Vec point;      /* if it is one point */
    Places *places; /* else */
} Destination;

/* A host's shapes, each one point or three or more corners. A point must be on the ground as it was
 * made, since what stands on it now may go. `name` and `number` are for an error. */
drove_status drove_take_destination(Heap *heap, const drove_ground *base, const drove_shape *shapes,
                                    size_t count, uint32_t number, Destination *destination,
                                    drove_error *error);

/* The outlines and their array become the destination's, even if there is no memory and this
 * returns false. */
bool drove_destination_from(Heap *heap, const drove_ground *base, Outline *outlines, uint32_t count,
                            Destination *destination);
void drove_free_outlines(Heap *heap, Outline *outlines, uint32_t count);
void drove_free_destination(Heap *heap, Destination destination);

static inline uint32_t place_count(Destination destination) {
    return destination.places ? destination.places->count : 1;
}

/* Its point, or its corners. */
static inline Outline outline_of(Destination *destination, uint32_t place) {
    return destination->places ? destination->places->outlines[place]
                               : (Outline){&destination->point, 1};
}

static inline Bounds bounds_of_destination(Destination destination) {
    return destination.places ? destination.places->bounds
                              : (Bounds){destination.point, destination.point};
}

static inline uint32_t entrance_count(Destination destination) {
    return destination.places ? destination.places->entrances.count : 1;
}

static inline Edge entrance_of(Destination destination, uint32_t n) {
    return destination.places ? ((const Edge *)destination.places->entrances.items)[n]
                              : (Edge){destination.point, destination.point};
}

static inline bool is_in_destination(const drove_ground *ground, Destination destination, Vec at) {
    return destination.places && is_in_areas(ground, &destination.places->inside, at);
}

/* A quick test, as seen from above. */
static inline bool may_be_within(const drove_ground *ground, const Places *places, Vec at,
                                 float reach) {
    if (places->by_x) return true;
    for (const Bounds *box = places->boxes; box < places->boxes + places->count; box++)
        if (within(widened(*box, reach), in_layer_of(ground, middle_of(*box), at))) return true;
    return false;
}

/* Among them are all that come within `range` of the point. Give each to entrance_in_turn. */
Range drove_entrances_near(const drove_ground *ground, Destination destination, Vec at,
                           float range);

static inline uint32_t entrance_in_turn(Destination destination, uint32_t turn) {
    return destination.places && destination.places->by_x ? destination.places->by_x[turn].number
                                                          : turn;
}

/* Of a destination, as seen from above and whatever is in the way. */
typedef struct NearestEntrance {
    Vec at;
    float distance; /* INFINITY if it has none */
    uint32_t number;
    bool is_a_point;
} NearestEntrance;

NearestEntrance drove_nearest_entrance(const drove_ground *ground, Destination destination, Vec at);

#endif
