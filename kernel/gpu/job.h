/* What every kernel on the device is given. The host and the device both compile this. */
#ifndef DROVE_GPU_JOB_H
#define DROVE_GPU_JOB_H

#include "base/axes.h"
#include "base/compiler.h"
#include "base/dither.h"
#include "rules/params.h"
#include "rules/passes.h"
#include "storage/column_numbers.h"

#include <stdint.h>

/* The work-items of a group, and the slots of the table that a group adds up. */
enum { GROUP = 256, SLOTS_PER_ITEM = 4, SLOTS_PER_GROUP = GROUP * SLOTS_PER_ITEM };

/* The work-items that share one far-sighted agent: one for each of the CPU's partial sums. */
enum { FAR_LANES = 16, FAR_SUMS = 8 };

enum { PROFILE_WORDS = PARAM_COUNT + 1, SURVEYED = 1024 };

/* The words of the buffer `counters`. Each pass of contacts has the length of its list. */
enum {
    COUNTER_KEPT,
    COUNTER_PICKED,
    COUNTER_FAR,
    COUNTER_GIANTS,
    COUNTER_OF_PASS,
    COUNTERS = COUNTER_OF_PASS + 1288,
    GIANTS_AS_FOUND = COUNTERS, /* their places, in no order and then by id */
    GIANTS_IN_ORDER = GIANTS_AS_FOUND + MAX_GIANTS,
    COUNTER_WORDS = GIANTS_IN_ORDER + MAX_GIANTS
};

/* The vectors in the buffer `results`. */
enum { RESULT_ACCELERATION, RESULT_COHESION, RESULT_ALIGNMENT, RESULT_SEPARATION, RESULTS };

/* Cells share the slots of a table whose size follows the agents and not the area. A cell's slot is
 * x + y * row_stride + z * slab_stride, modulo that size. */
typedef struct Table {
    uint32_t mask, row_stride, slab_stride;
} Table;

/* Every member is 32 bits, so that it has one layout everywhere. */
typedef struct Job {
    uint32_t count;
    uint32_t capacity; /* the distance between two columns in one buffer */
    uint32_t carried;  /* a bit for each column in the buffer `columns` */
    Table table;

    float per_metre[AXES], period[AXES];
    int32_t lines_per_period[AXES];
    float reach, reach_squared, pushing_range_squared;
    float usual_radius; /* INFINITY if there are no giants */

    float dt, per_dt, safe_distance;
    Dither dither;
    float lowest[AXES], highest[AXES];
    uint32_t pushing_passes;

    uint32_t flocks, avoids, has_far_sight, has_bodies, has_bounds, may_overshoot;
    uint32_t limits_acceleration, has_driven, has_min_speed, has_blind_spot, has_narrow_view;
    uint32_t is_only_steering;
} Job;

/* What differs from one launch to the next. */
typedef struct Launch {
    uint32_t first, end; /* the items that it is for */
    uint32_t number;     /* the column, pass or other number that the kernel needs */
} Launch;

/* BUFFER(NAME, name, type). A Packed is one vector, and motion is a position and then a velocity.
 */
#define FOR_EACH_BUFFER(BUFFER)                                                                    \
    BUFFER(MOVED, moved, Packed)   /* motion between steps */                                      \
    BUFFER(SORTED, sorted, Packed) /* in a step, the motion before it; else room for transfers */  \
    BUFFER(COLUMNS, columns, uint32_t)                                                             \
    BUFFER(NEXT_COLUMNS, next_columns, uint32_t)                                                   \
    BUFFER(SEEN, seen, uint32_t)                                                                   \
    BUFFER(RANK, rank, uint32_t)     /* among those in its slot, in no order */                    \
    BUFFER(LISTED, listed, uint32_t) /* ids by slot; then lists of places */                       \
    BUFFER(COUNTS, counts, uint32_t) /* by slot */                                                 \
    BUFFER(STARTS, starts, uint32_t) /* by slot, within its group of slots */                      \
    BUFFER(GROUP_STARTS, group_starts, uint32_t)                                                   \
    BUFFER(COUNTERS, counters, uint32_t)                                                           \
    BUFFER(SURVEY, survey, float4)                                                                 \
    BUFFER(PROFILES, profiles, float)                                                              \
    BUFFER(SPARE, spare, Packed)   /* for bodies: as `moved`, for every other pass */              \
    BUFFER(AWAKE, awake, uint32_t) /* for bodies: stamps, and a second list */                     \
    BUFFER(CELLS, cells, uint64_t) /* for far sight, as are the next two */                        \
    BUFFER(ORDERS, orders, uint32_t)                                                               \
    BUFFER(FAR_SEEN, far_seen, float)                                                              \
    BUFFER(RESULTS, results, float) /* for steering only */

/* Where a column is among those that are carried. */
static inline uint32_t columns_before(uint32_t carried, uint32_t column) {
    return count_set_bits(carried & ((1u << column) - 1));
}

#endif
