/* Lists of numbered things by square cell. The table of cells wraps round, so its size follows the
 * things and not the area. A list may therefore also hold things that are far away. */
#ifndef DROVE_GROUND_BUCKETS_H
#define DROVE_GROUND_BUCKETS_H

#include "base/memory.h"
#include "vec.h"

typedef struct Buckets {
    float cells_per_metre;
    uint32_t columns, rows; /* powers of two */
    uint32_t *starts;       /* one for each cell, and one more */
    uint32_t *ends;         /* the same array from its second on, until the lists can be edited */
    uint32_t *items;
    uint32_t item_count, item_capacity; /* once they can be */
} Buckets;

typedef struct List {
    const uint32_t *begin, *end;
} List;

/* The corners of a segment or a triangle, and how many there are. */
typedef uint32_t (*CornersOf)(const void *items, uint32_t number, Vec corners[3]);

typedef struct BucketPlan {
    const void *items;
    uint32_t count;
    CornersOf corners_of;
    Bounds bounds;
    float cell;  /* m */
    float reach; /* m: each thing is listed in every cell that comes this near it */
} BucketPlan;

/* Lists are in rising order. Free them even after a failure. */
bool drove_buckets_fill(Buckets *buckets, Heap *heap, const BucketPlan *plan_of_buckets);
void drove_buckets_free(Buckets *buckets, Heap *heap);

/* The same, for lists that the next two can change. */
bool drove_buckets_fill_for_editing(Buckets *buckets, Heap *heap,
                                    const BucketPlan *plan_of_buckets);

/* A segment, or a convex polygon. */
typedef struct Thing {
    uint32_t number, corner_count;
    Vec corners[4];
    float reach; /* m, as in a plan */
} Thing;

/* It goes after those whose `order` is no higher; NULL orders them by number. If there is no
 * memory it may be in some lists, and must be removed. */
bool drove_buckets_insert(Buckets *buckets, Heap *heap, const Thing *thing, const uint32_t *order);
void drove_buckets_remove(Buckets *buckets, const Thing *thing);

static inline uint32_t bucket_number(const Buckets *buckets, int32_t column, int32_t row) {
    return ((uint32_t)row & (buckets->rows - 1)) * buckets->columns +
           ((uint32_t)column & (buckets->columns - 1));
}

static inline int32_t cell_of(const Buckets *buckets, float metres) {
    return round_down(metres * buckets->cells_per_metre);
}

static inline List list_in(const Buckets *buckets, int32_t column, int32_t row) {
    uint32_t cell = bucket_number(buckets, column, row);
    return (List){buckets->items + buckets->starts[cell], buckets->items + buckets->ends[cell]};
}

static inline List list_at(const Buckets *buckets, Vec at) {
    return list_in(buckets, cell_of(buckets, at.x), cell_of(buckets, at.y));
}

#endif
