/* drove kernel, for hosts that work on a flock's own arrays, run on its threads or profile them.
 * <drove/kernel.h> includes it. */
#ifndef DROVE_ADVANCED_H
#define DROVE_ADVANCED_H

#include <drove/kernel.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- A step in phases ----
 *
 * Bin, steer and integrate in turn give the same bits as drove_flock_step. Between them a host may
 * work on the flock's own arrays. */

/* Sorts the arrays by grid cell. */
DROVE_API void drove_flock_bin(drove_flock *flock);

/* The host's promise that no agent is more than half of drove_options.skin from where it was when
 * the arrays were last sorted. Binning then keeps their order and costs nothing, until the next
 * step ends or the flock is changed. Neighbours stay exact, but sums are taken in that older order.
 * Returns 0, and the flock is sorted as usual, if it has changed since it was sorted, or has a
 * budget, a wrapped world, or profiles that differ in sight without `fixed_grid`. */
DROVE_API int drove_flock_keep_order(drove_flock *flock);

/* 1 if nothing has moved or changed since the flock was binned, so that it need not be again. */
DROVE_API int drove_flock_is_binned(const drove_flock *flock);

/* Fills `seen` and the accelerations, after binning if the flock has changed. It fails only on a
 * device, with DROVE_UNSUPPORTED. */
DROVE_API drove_status drove_flock_steer(drove_flock *flock);

/* Applies the accelerations, and parts bodies. Must follow drove_flock_steer with no add, remove,
 * write, bin or change of profiles between them. */
DROVE_API drove_status drove_flock_integrate(drove_flock *flock, float dt, drove_error *error);

/* The flock's storage, in grid order. Ask again after any other call: the pointers change. Each
 * array is aligned to 64 bytes and may be read and written up to a multiple of 16 elements.
 *
 * Nothing checks what the host writes here, so keep it within the limits above and inside a wrapped
 * world, and follow a change of position with drove_flock_bin before steering or querying. An agent
 * at rest keeps its heading as a velocity of length DROVE_REST_SPEED. */
#define DROVE_REST_SPEED 9.094947017729282e-13f /* 2^-40 m/s */

typedef struct drove_arrays {
    size_t size;
    size_t count;
    double origin_x, origin_y; /* m: add to x and y. Follows the flock; never moves mid-step. */
    float *x, *y, *vx, *vy;
    const uint32_t *index; /* each agent's place in host order */
    uint32_t *seen;
    /* NULL until an add or a write has given that field for some agent */
    uint32_t *profile, *group;
    float *force_x, *force_y, *max_speed;
    /* From steer until integrate, else NULL */
    float *acceleration_x, *acceleration_y;
    /* From integrate, or a step with dt above 0, until the next change or bin, else NULL: the state
     * before it, so that the host can limit turns or sweep against walls and correct the new state.
     */
    const float *previous_x, *previous_y, *previous_vx, *previous_vy;
    void *extra[DROVE_MAX_EXTRA_COLUMNS]; /* the host's columns; 0 for a new agent */
    /* As their x and y above, and NULL on a plane */
    double origin_z;
    float *z, *vz, *force_z, *acceleration_z;
    const float *previous_z, *previous_vz;
    /* NULL until given */
    const uint32_t *id, *ghost;
    float *radius; /* it may be lowered, and put back */
    float *mass, *wanted_x, *wanted_y, *wanted_z;
    /* NULL while all or none have one. A wanted velocity that is not 0 counts in any case. */
    const uint32_t *has_wanted;
} drove_arrays;

/* If agents have been removed since the last step, it first closes their gaps. */
DROVE_API void drove_flock_arrays(drove_flock *flock, drove_arrays *arrays, size_t size);

/* For work on a few agents: gives their places, and the arrays with any gaps left in them. `count`
 * and `index` there still cover the removed. The agents that were added last are at the end, until
 * the flock is binned. */
DROVE_API drove_status drove_flock_locate(drove_flock *flock, const drove_handle *handles,
                                          size_t count, uint32_t *places, drove_arrays *arrays,
                                          size_t size, drove_error *error);

/* The origin, and what decides when it next moves. Rounding depends on it, so a copy of a flock
 * goes on with the same bits only if it is given this, and then the same arrays. */
typedef struct drove_origin {
    double x, y, z;         /* m: multiples of 64, and 0 along an axis that is fixed or wraps */
    uint64_t steps, placed; /* since the flock last looked whether to move it */
    uint64_t age;           /* steps in all, which set the rounding of moves far from it */
} drove_origin;

DROVE_API drove_origin drove_flock_origin(const drove_flock *flock);

/* The agents keep their places in the world, but for rounding. */
DROVE_API drove_status drove_flock_set_origin(drove_flock *flock, drove_origin origin,
                                              drove_error *error);

/* As drove_flock_add, for positions and velocities that were taken from drove_arrays. They keep
 * every bit, so the positions are from this flock's origin. */
DROVE_API drove_status drove_flock_restore(drove_flock *flock, const drove_agents *agents,
                                           drove_error *error);

/* Runs the host's own loop on the flock's workers, in IEEE arithmetic. `task` is called on pieces
 * of [0, count), each `grain` long but the last. A grain of 0 suits loops over the arrays: pieces
 * then begin at multiples of 16. No two calls at once have the same `worker`, which is below
 * drove_stats.threads. Of the flock's functions, a task may call only the queries. */
typedef void (*drove_task)(void *context, uint32_t begin, uint32_t end, uint32_t worker);
DROVE_API void drove_flock_parallel_for(drove_flock *flock, uint32_t count, uint32_t grain,
                                        drove_task task, void *context);

/* For heavy jobs that have nothing to do with the agents, such as stepping many small simulations.
 * It calls `task` once for each of [0, count), on all of drove_stats.threads whatever the flock's
 * size. */
DROVE_API void drove_flock_run_jobs(drove_flock *flock, uint32_t count, drove_task task,
                                    void *context);

/* The host's work on the agents from `begin` to `end`. Pieces and workers are as for a drove_task
 * with a grain of 0. */
typedef void (*drove_hook)(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                           uint32_t worker);

/* The same as steer, a loop of the host's, integrate, and another loop, but each piece goes through
 * all four while it is in the cache. It bins first if the flock has changed. Either hook may be
 * NULL. A hook may write only its own piece, and never `group`. Of other agents it may read only
 * the state before the step, which `steered` must leave as it is. If any agent has a radius,
 * `moved` runs once all bodies are parted, and only then may it change `wanted` and `mass`. dt must
 * be above 0. */
DROVE_API drove_status drove_flock_step_with(drove_flock *flock, float dt, drove_hook steered,
                                             drove_hook moved, void *context, drove_error *error);

/* Gives drove_flock_step_with two more hooks, with the same context, that keep agents out of the
 * host's walls by changing their position and velocity. `integrated` runs on everyone before bodies
 * are parted. `pushed` runs on each body that a contact pushes, one at a time, so that a body
 * against a wall holds firm. Either may be NULL. While either is set, drove_flock_step and
 * drove_flock_integrate are refused, since they have no context to give. */
DROVE_API void drove_flock_confine(drove_flock *flock, drove_hook integrated, drove_hook pushed);

/* For a flock that is one part of a whole and has bodies. It holds the other parts' nearby bodies
 * as ordinary agents, and this hook sets them right. It is called on the thread that steps, before
 * each pass that parts bodies and after the last. It copies their positions in `arrays`, and their
 * words of `awake`, from the parts that own them; of the other arrays only `index` and `id` are
 * set. `pushed` is 1 if there is more to do here, and it returns whether that is so in any part. */
typedef int (*drove_contact_hook)(void *context, const drove_arrays *arrays, uint32_t *awake,
                                  int pushed);

/* NULL removes it. */
DROVE_API void drove_flock_share_contacts(drove_flock *flock, drove_contact_hook hook,
                                          void *context);

/* A run of places in the arrays. */
typedef struct drove_span {
    uint32_t begin, end;
} drove_span;

/* A query that costs no more for a crowded box than for an empty one. It finds the runs that hold
 * every agent in the box, and some near it: one for each occupied row of the grid, from low y to
 * high, each sorted roughly by x. Writes the first `capacity` and returns how many there are. It
 * never bins: unless it follows drove_flock_bin or drove_flock_steer, the whole flock is one
 * unsorted run. A box that crosses a seam is taken in pieces. In 3 dimensions it goes slab by
 * slab, and takes every z unless it is given [min_z] and [max_z]. */
DROVE_API size_t drove_flock_spans(const drove_flock *flock, double min_x, double min_y,
                                   double min_z, double max_x, double max_y, double max_z,
                                   drove_span *spans, size_t capacity);
#define drove_flock_spans(...) drove_flock_spans(DROVE_OPTIONAL(7, DROVE_EVERY_Z, __VA_ARGS__))

/* Passes a signal such as alarm between neighbours. For each agent, `heard` gets the greatest
 * `signal` among the others within its sight, in view or not, or 0 if none is above 0. Both arrays
 * are in grid order and padded like the flock's own, and must not overlap. Groups and the budget
 * do not apply, and agents far from any signal cost little. It must follow drove_flock_bin or
 * drove_flock_steer. */
DROVE_API drove_status drove_flock_listen(drove_flock *flock, const float *signal, float *heard,
                                          drove_error *error);

/* ---- Images ----
 *
 * drove_options.image_columns is for a world that is cut into pieces which lie side by side, as a
 * building's floors may be. So many of the last extra columns hold floats. Each that is not 0 is a
 * distance in m along x, and the agent meets the neighbours of that place as well as its own. It
 * needs `fixed_grid`, no budget and no wrapping. */

/* ---- Workers ---- */

/* How many of `threads` a flock of this size uses, for hosts that pin or wake them beforehand. */
DROVE_API uint32_t drove_workers_for(size_t agents, uint32_t threads);

/* One worker's part in one parallel loop. Times are in ns, by a clock that never goes back. */
typedef struct drove_loop_part {
    const char *phase; /* "copy", "bin", "forces", "integrate", "host" or "other" */
    uint64_t loop_began, loop_ended;
    uint64_t began, ended;
    uint64_t on_cpu;          /* how long the worker had a processor between those two */
    uint32_t worker, workers; /* the latter is how many took part */
    uint32_t wanted;          /* how many would have, but for backing off */
} drove_loop_part;

typedef void (*drove_tracer)(void *context, const drove_loop_part *part);

/* For a profiler. After each loop, `tracer` is called for each of its workers in turn, on the
 * thread that steps. It must not call the flock. Every phase is "other" unless phases are being
 * timed. NULL removes it. */
DROVE_API void drove_flock_trace(drove_flock *flock, drove_tracer tracer, void *context);

#ifdef __cplusplus
}
#endif

#endif
