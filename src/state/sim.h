/* What a simulation holds. */
#ifndef DROVE_STATE_SIM_H
#define DROVE_STATE_SIM_H

#include "base/clock.h"
#include "body/bodies.h"
#include "body/portals.h"
#include "ground/floors/laid_outlines.h"
#include "nav/clearance.h"
#include "nav/flee_field.h"
#include "nav/navigator.h"
#include "nav/work.h"
#include "state/breed.h"
#include "state/grass.h"

/* The columns that travel with each sheep through the kernel's sort. */
enum {
    COLUMN_ID,
    COLUMN_ALARM,
    COLUMN_CHANGE,
    COLUMN_TO_HERD,
    COLUMN_ROOM,
    COLUMN_TRIANGLE,
    COLUMN_COUNT
};

/* Every array of the sheep, in grid order. The kernel's profile is the state. */
typedef struct SheepColumns {
    drove_arrays kernel;
    uint32_t count;
    uint32_t *state, *id;
    float *alarm;
    uint32_t *change;   /* the last change of state, as packed by change_of; 0 for none */
    uint32_t *to_herd;  /* a unit vector towards a herd out of sight, in 16 bits each; 0 for none */
    float *room;        /* as in Bodies */
    uint32_t *triangle; /* the one that it was last found on; only a hint */
} SheepColumns;

enum { STATE_BITS = 4 };

static inline uint32_t change_of(uint64_t step, uint32_t from) {
    return (uint32_t)step << STATE_BITS | from;
}

/* One worker's counts, on a cache line of their own. */
typedef struct WorkerCounters {
    _Alignas(CACHE_LINE) uint64_t decided;
    uint64_t cast_rays, touched_walls;
    uint64_t deciding, moving; /* ns, while phases are timed */
    bool left_its_place;       /* a sheep is now too far from where it was sorted */
    /* For one loop over the flock at a time: */
    uint64_t count, farthest;
    int64_t sum_x, sum_y;
} WorkerCounters;

typedef enum Phase {
    PHASE_BIN,
    PHASE_DOGS,
    PHASE_FIELDS,
    PHASE_STEER,
    PHASE_DECIDE,
    PHASE_MOVE,
    PHASE_PEOPLE,
    PHASE_COUNT
} Phase;

/* A dog, as sheep know it. */
typedef struct Threat {
    Vec at;
    const FleeField *flee; /* NULL on ground without walls, and for a copy across a portal */
    float height;          /* only on a ground that has floors */
} Threat;

/* m between the centres of a dog and a sheep that it is pressing against. */
#define SHOVING_DISTANCE (2 * DROVE_BODY_RADIUS - 0.02f)

/* The flock is sorted again only when a sheep has gone half of this many metres. */
#define SKIN 0.6f
#define MAX_DRIFT (0.499f * SKIN) /* a little is left for rounding */

typedef struct SheepOrder {
    bool is_kept; /* since the last sort. If not, the next step sorts. */
    float *x, *y; /* by place: where each sheep was then */
} SheepOrder;

typedef struct SimKernels SimKernels; /* in sheep/kernels.h */
typedef struct People People;         /* in people/people.h */
typedef struct Pack Pack;             /* in dog/dog.h */

struct drove_sim {
    Heap heap;
    const SimKernels *kernels;
    ListMovesNearWalls list_moves_near_walls; /* one of those, which people use */
    drove_options kernel_options;
    drove_flock *flock;
    People *people; /* NULL until there is a person or a goal */
    const drove_ground *ground;
    drove_ground *own_ground; /* the open plane, if the host gave none */
    uint8_t *gate_open;       /* by gate_slot */

    uint64_t seed, steps;
    uint64_t labels[DROVE_LABELS];
    double step_seconds, remainder, dropped_seconds;
    uint32_t max_substeps;
    float dt;

    Breed breed;
    BreedConstants constants;
    Grass grass;

    /* By host order: */
    uint32_t count, capacity, next_id;
    uint32_t *ids;
    drove_handle *handles;
    void *scratch; /* see state/scratch.h */
    SheepOrder order;
    bool needs_images;       /* some sheep are new, or see farther */
    uint32_t *beside_dog_at; /* by place: the last step in which a dog was within its reach */

    Navigator navigator;
    Pack *pack;
    Threat *threats; /* the dogs and their copies, as of the last drove_update_threats */
    uint32_t threat_count;
    Outline pen_outline, waypoints;
    Areas pen;

    WorkerCounters *counters;
    uint32_t threads;
    bool timing;
    double phase_seconds[PHASE_COUNT];
};

static inline Barriers barriers_of(const drove_sim *sim) { return sim->navigator.barriers; }

/* ns, or 0 unless phases are timed. */
static inline uint64_t time_now(const drove_sim *sim) {
    return sim->timing ? drove_nanoseconds() : 0;
}

/* Aprons are wide enough that bodies need be seen to at portals only a few times a second. */
static inline bool is_time_to_cross_portals(const drove_sim *sim) {
    const float period = 0.17f; /* s at most, if steps are short enough */
    return has_floors(sim->ground) && sim->steps % max_u32((uint32_t)(period / sim->dt), 1) == 0;
}

/* For beside_dog_at, which starts as zeros. */
static inline uint32_t step_stamp(const drove_sim *sim) { return (uint32_t)sim->steps << 1 | 1; }

/* Ask again after any call to the kernel. */
SheepColumns drove_sheep_columns(const drove_sim *sim);
SheepColumns drove_sheep_columns_in(const drove_arrays *arrays);

static inline Vec position_of(const SheepColumns *columns, uint32_t i) {
    return (Vec){columns->kernel.x[i], columns->kernel.y[i]};
}
static inline Vec velocity_of(const SheepColumns *columns, uint32_t i) {
    return (Vec){columns->kernel.vx[i], columns->kernel.vy[i]};
}

/* Among ids in rising order; `count` if it is not there. */
static inline uint32_t index_of_id(const uint32_t *ids, uint32_t count, uint32_t id) {
    Range range = {0, count};
    while (range.begin < range.end) {
        uint32_t middle = range.begin + length_of(range) / 2;
        if (ids[middle] < id)
            range.begin = middle + 1;
        else
            range.end = middle;
    }
    return range.begin < count && ids[range.begin] == id ? range.begin : count;
}

/* How far the frame has got from the last step but one to the last. */
static inline float frame_share(const drove_sim *sim) {
    return clamped((float)(sim->remainder / sim->step_seconds), 0, 1);
}

/* Of a sheep's or dog's speed on the level, what is left along this unit vector. */
static inline float share_on_slope(const drove_sim *sim, Vec at, Vec way) {
    return 1 / (1 + sim->breed.traits.climbing * (effort_along(&sim->ground->slopes, at, way) - 1));
}

/* What one step may spend on each job that is spread over many: a small part of its own time. */
static inline uint64_t spare_work(const drove_sim *sim) {
    enum { LEAST = 200000, PER_SHEEP = 10 };
    return (uint64_t)max_u32(sim->count, LEAST / PER_SHEEP) * PER_SHEEP;
}

/* The same, or more if that is needed to fill so many hexes in so many seconds. */
static inline uint64_t work_to_finish(const drove_sim *sim, uint64_t hexes, double seconds) {
    double in_time = (double)hexes * (WORK_TO_SETTLE + WORK_TO_SCAN) * sim->step_seconds / seconds;
    return (uint64_t)fmax(in_time, (double)spare_work(sim));
}

/* Where to draw the sheep or person at a place in these arrays. */
Vec drove_shown_position(const drove_sim *sim, const drove_arrays *arrays, uint32_t i);

static inline bool is_penned(const drove_sim *sim, Vec at) {
    return (within(sim->pen.bounds, at) || has_floors(sim->ground)) &&
           is_in_areas(sim->ground, &sim->pen, at);
}

#endif
