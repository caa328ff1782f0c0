/* What a simulation holds. */
#ifndef DROVE_SIM_INSIDES_H
#define DROVE_SIM_INSIDES_H

#include "dog/dog.h"
#include "ground/walls.h"
#include "hex/fields.h"
#include "sheep/breed.h"
#include "sheep/grass.h"

#define SLOWEST_MOTION 1e-9f /* m/s: a sheep below this is at rest */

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
typedef struct Herd {
    drove_arrays kernel;
    uint32_t count;
    uint32_t *state, *id;
    float *alarm;
    uint32_t *change;  /* the last change of state, as packed by change_of; 0 for none */
    uint32_t *to_herd; /* a unit vector towards a herd out of sight, in 16 bits each; 0 for none */
    /* No wall, open or shut, is nearer than this. It only saves work: results never depend on it.
     */
    float *room;
    uint32_t *triangle; /* the one that it was last found on; likewise only a hint */
} Herd;

enum { STATE_BITS = 4 };

static inline uint32_t change_of(uint64_t step, uint32_t from) {
    return (uint32_t)step << STATE_BITS | from;
}

/* One worker's counts, on a cache line of their own. */
typedef struct Tally {
    _Alignas(CACHE_LINE) uint64_t decided;
    uint64_t cast_rays, touched_walls;
    uint64_t deciding, moving; /* ns, while phases are timed */
    /* For one loop over the flock at a time: */
    uint64_t count, farthest;
    int64_t sum_x, sum_y;
} Tally;

typedef enum Phase {
    PHASE_BIN,
    PHASE_DOGS,
    PHASE_FIELDS,
    PHASE_STEER,
    PHASE_DECIDE,
    PHASE_MOVE,
    PHASE_COUNT
} Phase;

typedef struct SimKernels SimKernels;

struct drove_sim {
    Heap heap;
    const SimKernels *kernels;
    drove_flock *flock;
    const drove_ground *ground;
    drove_ground *own_ground; /* the open plane, if the host gave none */
    uint8_t *gate_open;       /* by latch */

    uint64_t seed, steps;
    double step_seconds, remainder, dropped_seconds;
    uint32_t max_substeps;
    float dt;

    Breed breed;
    Habits habits;
    Grass grass;

    /* By host order: */
    uint32_t count, capacity, next_id;
    uint32_t *ids;
    drove_handle *handles;
    void *scratch; /* 32 bits for each sheep, for the length of one phase or call */

    Fields fields;
    Pack pack;
    Outline pen_outline, waypoints;
    Areas pen;

    Tally *tallies;
    uint32_t threads;
    bool timing;
    double phase_seconds[PHASE_COUNT];
};

static inline Barriers barriers_of(const drove_sim *sim) {
    return (Barriers){sim->ground, sim->gate_open};
}

/* Ask again after any call to the kernel. */
Herd drove_herd_of(const drove_sim *sim);
Herd drove_herd_in(const drove_arrays *arrays);

/* The place in the arrays of each sheep in host order, in the scratch. */
const uint32_t *drove_places_of(const drove_sim *sim, const Herd *herd);

static inline Vec position_of(const Herd *herd, uint32_t i) {
    return (Vec){herd->kernel.x[i], herd->kernel.y[i]};
}
static inline Vec velocity_of(const Herd *herd, uint32_t i) {
    return (Vec){herd->kernel.vx[i], herd->kernel.vy[i]};
}

/* How far the frame has got from the last step but one to the last. */
static inline float frame_share(const drove_sim *sim) {
    return clamped((float)(sim->remainder / sim->step_seconds), 0, 1);
}

static inline bool is_penned(const drove_sim *sim, Vec at) {
    return within(sim->pen.bounds, at) && drove_areas_contain(&sim->pen, at);
}

typedef enum Purpose { FOR_PLACE, FOR_HEADING, FOR_WANDER, FOR_GRASS, FOR_CHANCE } Purpose;

/* Random bits are a pure function of the seed, the step, the id and the purpose. */
static inline uint64_t luck_of_step(const drove_sim *sim) {
    return splitmix64(splitmix64(sim->seed) + sim->steps);
}
static inline uint64_t draw(uint64_t luck, uint32_t id, Purpose purpose) {
    return splitmix64(luck ^ ((uint64_t)id << 8 | purpose));
}

/* From 0 up to but not including 1, by the low 24 bits. */
static inline float fraction_of(uint64_t bits) { return (float)(bits & 0xffffff) * 0x1p-24f; }

#endif
