/* What a simulation holds. */
#ifndef DROVE_STATE_SIM_H
#define DROVE_STATE_SIM_H

#include "base/clock.h"
#include "base/point3.h"
#include "body/bodies.h"
#include "body/portals.h"
#include "ground/floors/laid_outlines.h"
#include "nav/flee_field.h"
#include "nav/router.h"
#include "state/breed.h"
#include "state/grass.h"
#include "state/population.h"
#include "state/timetable.h"

/* The columns that travel with each sheep through the kernel's sort. */
enum { COLUMN_ALARM, COLUMN_CHANGE, COLUMN_TO_HERD, COLUMN_ROOM, COLUMN_COUNT };

/* Every array of the sheep, in grid order. The kernel's profile is the state. */
typedef struct SheepColumns {
    drove_arrays kernel;
    uint32_t count;
    uint32_t *state;
    const uint32_t *id;
    float *alarm;
    uint32_t *change;  /* the last change of state, as packed by change_of; 0 for none */
    uint32_t *to_herd; /* a unit vector towards a herd out of sight, in 16 bits each; 0 for none */
    float *room;       /* as in Bodies */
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

/* The sheep's work arrays, by place. */
enum {
    SORTED_X, /* where each was when the flock was last sorted */
    SORTED_Y,
    BESIDE_OTHER_AT, /* the last step in which a dog or a person was within its reach */
    SHEEP_WORK_ARRAYS
};

typedef struct SimKernels SimKernels; /* in sheep/kernels.h */
typedef struct Crowd Crowd;           /* in people/people.h */
typedef struct Pack Pack;             /* in dog/dog.h */

struct drove_sim {
    Heap heap;
    const SimKernels *kernels;
    ListMovesNearWalls list_moves_near_walls; /* these two are among those */
    FindSurfaces find_surfaces;
    drove_options kernel_options;
    Population sheep, dogs, people;
    Pack *pack;
    Crowd *crowd;               /* NULL until there is a person or a goal */
    const drove_ground *ground; /* as it stands now: that of the router's site */
    drove_ground *own_ground;   /* the open plane, if the host gave none */

    uint64_t seed, steps;
    uint64_t labels[DROVE_LABELS];
    double step_seconds, remainder, dropped_seconds;
    uint32_t max_substeps;
    float dt;

    Timetable timetable;
    struct Measures *measures; /* NULL until anything is measured */
    Breed breed;
    BreedConstants constants;
    Grass grass;

    bool keeps_order;       /* the sheep's, since the last sort. If not, the next step sorts. */
    VectorColumns sheep_at; /* during a step: their positions before it */

    drove_router router;
    Threat *threats; /* the dogs and their copies, as of the last drove_update_threats */
    uint32_t threat_count;
    Outline pen_outline, waypoints;
    Areas pen;

    struct GoalField *goal_fields; /* of the host's goals */

    WorkerCounters *counters;
    uint32_t threads;

    /* From here on, nothing is rolled back. */
    Ledger ledger;
    drove_goal *goals;
    uint64_t goals_made;
    bool timing;
    double phase_seconds[PHASE_COUNT];
};

static inline double simulated_seconds(const drove_sim *sim) {
    return (double)sim->steps * sim->step_seconds;
}

/* Whatever is timed happens at the nearest step. */
static inline bool has_come(const drove_sim *sim, double seconds) {
    return seconds < simulated_seconds(sim) + sim->step_seconds / 2;
}

static inline Barriers barriers_of(const drove_sim *sim) { return barriers_at(&sim->router.site); }

static inline LinkFinder link_finder_of(const drove_sim *sim) {
    return (LinkFinder){barriers_of(sim), sim->router.link_cache};
}

/* ns, or 0 unless phases are timed. */
static inline uint64_t time_now(const drove_sim *sim) {
    return sim->timing ? drove_nanoseconds() : 0;
}

/* Aprons are wide enough that bodies need be seen to at portals only a few times a second. */
static inline bool is_time_to_cross_portals(const drove_sim *sim) {
    const float period = 0.17f; /* s at most, if steps are short enough */
    return has_floors(sim->ground) && sim->steps % max_u32((uint32_t)(period / sim->dt), 1) == 0;
}

static inline VectorColumns sorted_at(const drove_sim *sim) {
    return (VectorColumns){sim->sheep.work[SORTED_X], sim->sheep.work[SORTED_Y], NULL};
}

static inline uint32_t *beside_other_at(const drove_sim *sim) {
    return sim->sheep.work[BESIDE_OTHER_AT];
}

/* For BESIDE_OTHER_AT, which starts as zeros. */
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

static inline Portals portals_of(const drove_sim *sim, const Population *population,
                                 const drove_arrays *arrays) {
    return (Portals){sim->ground, arrays, population->kind->columns, population->portal_range};
}

/* Before a step: lets newcomers see into the layers that are near them. */
void drove_renew_images(const drove_sim *sim, Population *population);

/* With the simulation's options for the kernel, changed as its kind needs. */
drove_status drove_make_flock(Population *population, drove_options options,
                              const drove_ground *ground, drove_error *error);

/* How far the frame has got from the last step but one to the last. */
static inline float frame_share(const drove_sim *sim) {
    return clamped((float)(sim->remainder / sim->step_seconds), 0, 1);
}

/* Of a sheep's or dog's speed on the level, what is left along this unit vector. */
static inline float share_on_slope(const drove_sim *sim, Vec at, Vec direction) {
    return 1 / (1 + sim->breed.traits.climbing *
                        (effort_along(&sim->ground->slopes, at, direction) - 1));
}

static inline bool is_penned(const drove_sim *sim, Vec at) {
    return (within(sim->pen.bounds, at) || has_floors(sim->ground)) &&
           is_in_areas(sim->ground, &sim->pen, at);
}

#endif
