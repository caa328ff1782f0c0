/* drove kernel: flocking on a plane or in a volume, in metres and seconds.
 *
 * A flock can be used in two ways:
 *   resident       drove_flock_add, then drove_flock_step and drove_flock_read each frame
 *   steering only  drove_steer, on arrays that stay the host's
 * Either can run on a GPU, from <drove/device.h>.
 * <drove/advanced.h> is for hosts that run loops of their own inside a step.
 *
 * The same sequence of calls gives the same bits on every instruction set and at every thread
 * count. A flock serves one caller at a time; separate flocks share nothing.
 *
 * A call that can fail returns a status, and on failure leaves the flock as it was and explains
 * itself in `error`, which may be NULL.
 *
 * Fill a struct that begins with `size` with its init function first, as in
 * drove_options_init(&options, sizeof options). That returns DROVE_UNSUPPORTED if these headers are
 * not the library's, and every call then refuses the struct.
 *
 * An argument in [brackets] in a comment may be left out. */
#ifndef DROVE_KERNEL_H
#define DROVE_KERNEL_H

#include <drove/optional.h>
#include <stddef.h>
#include <stdint.h>

#if defined _WIN32 && defined DROVE_BUILDING_SHARED
#define DROVE_API __declspec(dllexport)
#elif defined __GNUC__ && defined DROVE_BUILDING_SHARED
#define DROVE_API __attribute__((visibility("default")))
#else
#define DROVE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Version, errors and limits ---- */

/* Of these headers. */
#define DROVE_VERSION_MAJOR 0
#define DROVE_VERSION_MINOR 2
#define DROVE_VERSION_PATCH 0

/* "MAJOR.MINOR.PATCH" of the library that is linked. */
DROVE_API const char *drove_version(void);

typedef enum drove_status {
    DROVE_OK = 0,
    DROVE_BAD_INPUT = 1,     /* an argument, a value or the order of calls is wrong */
    DROVE_STALE_HANDLE = 2,  /* the agent is gone, is of another flock, or is removed twice */
    DROVE_OUT_OF_MEMORY = 3, /* the allocator or the device refused */
    DROVE_UNSUPPORTED = 4,  /* a lacking instruction set or device, or headers of another release */
    DROVE_DEVICE_FAILED = 5 /* its driver gave an error; the flock can then only be destroyed */
} drove_status;

/* What an error is about, for a program that acts on it. The message's words may change. */
typedef enum drove_fault {
    DROVE_FAULT_OTHER = 0,
    /* These have an index: */
    DROVE_FAULT_AGENT = 1,    /* a value of one agent, sheep or person in a batch */
    DROVE_FAULT_OWN_GOAL = 2, /* the own_goal of one person in a batch */
    DROVE_FAULT_SHAPE = 3,    /* one shape of a ground's plan */
    /* An agent file needs this one of its options: */
    DROVE_FAULT_COLUMNS = 4,
    DROVE_FAULT_FRAME = 5,
    DROVE_FAULT_UNITS = 6,
    DROVE_FAULT_SCALE = 7,
    DROVE_FAULT_DIMENSIONS = 8
} drove_fault;

typedef struct drove_error {
    char message[496]; /* one line that names the agent, field or line at fault */
    drove_fault fault;
    /* If the message begins by naming one agent or place, where it goes on after that, so that a
     * host can put its own name there; else 0. */
    uint32_t after_name;
    size_t index;
} drove_error;

/* Anything beyond these is refused. They keep every sum finite in float32. */
#define DROVE_MAX_AGENTS 1000000000u
#define DROVE_MAX_PROFILES 65536u
#define DROVE_MAX_THREADS 1024u
#define DROVE_MAX_EXTRA_COLUMNS 16u
#define DROVE_MAX_CONTACT_PASSES 256u
#define DROVE_MAX_COORDINATE 1e9 /* m, either sign */
#define DROVE_MAX_MAGNITUDE 1e6  /* ranges, weights, and each part of a velocity or a force */
#define DROVE_MIN_SIGHT 1e-3     /* m */
#define DROVE_MAX_DT 3600.0      /* s */

/* ---- Instruction sets ---- */

typedef enum drove_isa {
    DROVE_ISA_BEST = 0, /* the widest that this processor has */
    DROVE_ISA_SCALAR = 1,
    DROVE_ISA_AVX2 = 2,
    DROVE_ISA_AVX512 = 3,
    DROVE_ISA_NEON = 4,
    DROVE_ISA_SSE4 = 5 /* SSE4.1 */
} drove_isa;

/* "best", "scalar", "avx2" and so on; NULL past the last, so a loop can list them. */
DROVE_API const char *drove_isa_name(drove_isa isa);

/* 1 if this build, this processor and the operating system can all run `isa`, else 0. */
DROVE_API int drove_isa_available(drove_isa isa);

/* ---- Creating a flock ---- */

typedef struct drove_flock drove_flock;
typedef struct drove_device drove_device; /* a GPU; see <drove/device.h> */

/* The host's parallel-for. It calls job(job_context, i) once for each i below `count`, in any
 * order and on any threads, and returns when all have returned. `count` is at most
 * drove_options.threads. Jobs share out the work among themselves and never wait for each other. */
typedef void (*drove_job)(void *job_context, uint32_t index);
typedef void (*drove_executor)(void *executor_context, drove_job job, void *job_context,
                               uint32_t count);

/* The host's allocator. Any alignment that suits a double will do; NULL means refusal. */
typedef void *(*drove_allocate)(void *allocator_context, size_t bytes);
typedef void (*drove_release)(void *allocator_context, void *memory, size_t bytes);

typedef struct drove_options {
    size_t size;
    drove_isa isa; /* default DROVE_ISA_BEST */
    /* The most workers to use; small flocks use fewer. The default, 0, is the smallest of the CPUs
     * allowed, the cgroup quota and OMP_NUM_THREADS. Without OpenMP or an executor there is one.
     * While other programs hold some of the cores, fewer OpenMP threads are woken. */
    uint32_t threads;
    /* The most candidates that count for one agent; those with more are "cut short" and use a
     * sample. The default, 0, keeps neighbours exact at any cost. */
    uint32_t budget;
    /* 32-bit columns of the host's own that travel with the agents; see drove_arrays. */
    uint32_t extra_columns;
    size_t capacity;                   /* agents that can be held without allocating again */
    double min_x, min_y, max_x, max_y; /* m: walls to bounce off; infinite by default */
    drove_executor executor;           /* default OpenMP; needs `threads` */
    void *executor_context;
    drove_allocate allocate; /* default malloc and free, on huge pages; give both or neither */
    drove_release release;
    void *allocator_context;
    /* If 1, the origin stays at (0, 0) and stored positions are never shifted: for hosts that keep
     * an origin of their own. The default, 0, follows the bulk of the flock. */
    uint32_t fixed_origin;
    /* If 1, the grid is sized for the longest sight in the table, whichever agents the flock holds.
     * Flocks that are parts of one whole need this, and `fixed_origin`, to give its bits. */
    uint32_t fixed_grid;
    uint32_t dimensions; /* 2, the default, or 3 */
    double min_z, max_z; /* m: as min_x and max_x; a plane never meets them */
    /* m: above 0, the world runs from 0 to this along that axis, and its two ends are joined.
     * Positions are brought into that range. Such an axis has no walls, and no sight or space may
     * be more than half its length. The default, 0, does not wrap. */
    double wrap_x, wrap_y, wrap_z;
    /* The most passes that a step makes to part bodies that overlap; it stops when none do. The
     * default, 0, is 16. Bodies that are pressed hard together need more. */
    uint32_t contact_passes;
    uint32_t image_columns; /* default 0; see <drove/advanced.h> */
    /* m; default 0. The grid's cells are this much wider, for drove_flock_keep_order. */
    double skin;
    drove_device *device; /* on which the flock lives and is stepped; default NULL, the CPU */
} drove_options;

DROVE_API drove_status drove_options_init(drove_options *options, size_t size);

/* Makes an empty flock whose one profile is the standard one. NULL options mean the defaults. */
DROVE_API drove_status drove_flock_create(const drove_options *options, drove_flock **flock,
                                          drove_error *error);

/* NULL is allowed. */
DROVE_API void drove_flock_destroy(drove_flock *flock);

/* ---- Profiles ---- */

/* How one kind of agent behaves. The values shown are the standard profile. */
typedef struct drove_profile {
    uint32_t size;
    float sight;            /* 5 m: follows those nearer than this, if in view */
    float space;            /* 1.5 m: parts from all nearer than this; 0 for never */
    float view_degrees;     /* 270: the whole angle, centred on the heading; 0 to 360 */
    float cohesion;         /* 0.4 /s^2: weight of the mean offset to those seen */
    float alignment;        /* 1 /s: weight of their mean relative velocity */
    float separation;       /* 3 m^2/s^2: weight of the push from those too near */
    float max_speed;        /* 2 m/s; may be 0, or INFINITY for DROVE_MAX_MAGNITUDE */
    float max_acceleration; /* INFINITY m/s^2 */
    uint32_t driven;        /* 0; if 1, others react to the agent but only the host moves it */
    float min_speed;        /* 0 m/s; at most max_speed. An agent's own max_speed overrules it. */
    /* These apply once agents have wanted velocities. Each then avoids all within its sight. */
    float responsiveness; /* 4 /s: how fast it takes up that velocity; 0 never */
    float look_ahead;     /* 4 s: it steps aside for a collision this near; 0 never does */
    float time_gap;       /* 0.66 s: it keeps this far behind those going its way; 0 pushes them */
    float crowding;       /* 1: more also keeps it behind those who are farther off its line */
    float keep_right;     /* 1: it passes oncoming agents on its right; -1 on its left; 0 either */
} drove_profile;

DROVE_API drove_status drove_profile_init(drove_profile *profile, size_t size);

/* Replaces the table of profiles. It must still cover every agent's index. A few far-sighted agents
 * pay for their own sight, except with `fixed_grid` or wanted velocities. The longest `space` in
 * the table, used or not, slows everyone. */
DROVE_API drove_status drove_flock_set_profiles(drove_flock *flock, const drove_profile *profiles,
                                                size_t count, drove_error *error);

/* Reads one back. Returns 0, and writes nothing, past the last. */
DROVE_API int drove_flock_profile(const drove_flock *flock, size_t index, drove_profile *profile,
                                  size_t size);

/* ---- Views of the host's memory ---- */

typedef enum drove_precision { DROVE_FLOAT = 0, DROVE_DOUBLE = 1 } drove_precision;

/* Single values, the i-th at data + i * stride. Strides are in bytes, and 0 means a plain array.
 * The field that holds the view gives their type. A view whose pointers are NULL is absent. */
typedef struct drove_values {
    void *data;
    size_t stride;
} drove_values;

/* Vectors in the same manner. For a plane in a Y-up world, point `y` at the host's z; the height is
 * never touched. */
typedef struct drove_vectors {
    void *x, *y;
    size_t stride;
    drove_precision precision;
    drove_values
        z; /* in the same precision. Every vector needs it in 3 dimensions, and none in 2. */
} drove_vectors;

static inline drove_vectors drove_floats3(const float *x, const float *y, const float *z,
                                          size_t stride) {
    drove_vectors view = {(void *)x, (void *)y, stride, DROVE_FLOAT, {(void *)z, stride}};
    return view;
}

static inline drove_vectors drove_doubles3(const double *x, const double *y, const double *z,
                                           size_t stride) {
    drove_vectors view = {(void *)x, (void *)y, stride, DROVE_DOUBLE, {(void *)z, stride}};
    return view;
}

static inline drove_vectors drove_floats(const float *x, const float *y, size_t stride) {
    return drove_floats3(x, y, NULL, stride);
}

static inline drove_vectors drove_doubles(const double *x, const double *y, size_t stride) {
    return drove_doubles3(x, y, NULL, stride);
}

static inline drove_values drove_strided(const void *data, size_t stride) {
    drove_values view = {(void *)data, stride};
    return view;
}

/* Names one agent for as long as it lives, and no other afterwards. 0 is never valid. Any
 * other flock refuses it, but for a chance of one in 10^9. So its value differs from run to run,
 * though the order of a flock's handles does not. */
typedef uint64_t drove_handle;

/* A batch of agents going into or out of a flock. Absent views are skipped; a new agent gets the
 * default shown for them. */
typedef struct drove_agents {
    size_t size;
    size_t count;
    drove_vectors position; /* m */
    drove_vectors velocity; /* m/s; default 0. Under about 1e-9 m/s counts as rest. */
    /* The direction of travel, kept at rest. Read as a unit vector, or as 0 for an agent that
     * never had one and so sees all round. When given, it counts only for agents at rest. */
    drove_vectors heading;
    drove_vectors force;    /* m/s^2, added in every step until it is changed; default 0 */
    drove_values profile;   /* uint32_t index into the table; default 0 */
    drove_values group;     /* uint32_t; sees only its own group, parts from all; default 0 */
    drove_values max_speed; /* float m/s; the lower of this and the profile's; default INFINITY */
    drove_values seen;      /* uint32_t, output only: how many it saw in the last step */
    drove_values handle;    /* drove_handle, output only, of drove_flock_add and _read */
    /* uint32_t; a repeated one is refused. It settles the order of sums, the budget's sample and
     * the way that agents on one point part, so host order then changes no result. Until ids are
     * first given, an agent's id is its index in host order; from then on every new agent needs
     * one. */
    drove_values id;
    /* uint32_t; default 0. If 1, the agent is a copy of one that is stepped elsewhere. Others react
     * to it, but it is not steered or moved, and its results are 0. */
    drove_values ghost;
    /* float m; default 0, a point. Agents with a radius are bodies, which do not overlap. */
    drove_values radius;
    /* float, above 0; default 1. Of two bodies that touch, the heavier gives way less. */
    drove_values mass;
    /* m/s; by default an agent has none, which is read as 0. One that has steers to go at this
     * velocity, and avoids others on the way. That is added to flocking; set the profile's three
     * weights to 0 for avoidance alone. */
    drove_vectors wanted;
    /* uint32_t: 1 for an agent that has a wanted velocity. Giving one sets it, and 0 takes that
     * away. */
    drove_values has_wanted;
} drove_agents;

/* Sets every view to absent. */
DROVE_API drove_status drove_agents_init(drove_agents *agents, size_t size);

/* ---- Resident flocks ----
 *
 * "Host order" is the order in which agents were added, closed up when some are removed. Stepping
 * never changes it. Where `handles` is NULL, a call takes every agent in host order, and
 * agents->count must be the size of the flock. */

DROVE_API size_t drove_flock_count(const drove_flock *flock);

/* Needs `position`. Memory is allocated here, not while stepping. */
DROVE_API drove_status drove_flock_add(drove_flock *flock, const drove_agents *agents,
                                       drove_error *error);

/* Without drove_options.capacity, the first removal allocates a table of handles. */
DROVE_API drove_status drove_flock_remove(drove_flock *flock, const drove_handle *handles,
                                          size_t count, drove_error *error);

/* Changes the fields that are present. A new position is a teleport: the velocity stays. The first
 * use of any but the position, velocity and heading allocates its column. */
DROVE_API drove_status drove_flock_write(drove_flock *flock, const drove_handle *handles,
                                         const drove_agents *agents, drove_error *error);

/* Fills the views that are present, front to back. */
DROVE_API drove_status drove_flock_read(drove_flock *flock, const drove_handle *handles,
                                        const drove_agents *agents, drove_error *error);

/* Bins, steers, integrates over `dt` seconds and parts bodies. Allocates nothing. A dt of 0 changes
 * nothing. */
DROVE_API drove_status drove_flock_step(drove_flock *flock, float dt, drove_error *error);

/* Counts the agents nearer than `radius` to (x, y, [z]) into `found`. For the first `capacity` of
 * them, in no useful order, it writes the index in host order and the handle; either array may be
 * NULL. After drove_steer it searches the agents that were steered, and their handles are 0. Many
 * threads may query at once, from drove_flock_bin or drove_steer until any other call. At other
 * times a query first bins the flock. It looks across the seams of a wrapped world, and finds each
 * agent once. A flock of 3 dimensions needs z, and a plane one lies at a z of 0. */
DROVE_API drove_status drove_flock_query(drove_flock *flock, double x, double y, double z,
                                         double radius, uint32_t *indices, drove_handle *handles,
                                         size_t capacity, size_t *found, drove_error *error);
#define drove_flock_query(...) drove_flock_query(DROVE_OPTIONAL(9, DROVE_NO_Z_4TH, __VA_ARGS__))

/* A digest of the id, position, velocity and heading of every agent but the ghosts. May change
 * between releases. */
DROVE_API uint64_t drove_flock_hash(drove_flock *flock);

/* ---- Rollback ---- */

/* A copy of a flock, or of a simulation, that can be put back in its place. */
typedef struct drove_snapshot drove_snapshot;

/* Makes a snapshot if `*snapshot` is NULL. Otherwise it overwrites that one, and allocates only if
 * the flock has grown by over a quarter. After a failure there may be one that holds nothing. */
DROVE_API drove_status drove_flock_snapshot(drove_flock *flock, drove_snapshot **snapshot,
                                            drove_error *error);

/* Makes the flock as it was, profiles and all, and allocates nothing. The same calls then give the
 * same bits and the same handles again. Any of its snapshots may be used, in any order and as often
 * as you like. Its hooks and its timing stay as they are. */
DROVE_API drove_status drove_flock_roll_back(drove_flock *flock, const drove_snapshot *snapshot,
                                             drove_error *error);

/* That its copy takes. It also keeps any memory that its subject has given up since. */
DROVE_API size_t drove_snapshot_bytes(const drove_snapshot *snapshot);

/* Before or after its subject, but never during a call on that. NULL is allowed. */
DROVE_API void drove_snapshot_destroy(drove_snapshot *snapshot);

/* ---- Steering only ---- */

/* Where drove_steer puts its results, in the order of its input. Absent views are skipped. */
typedef struct drove_steering {
    size_t size;
    /* m/s^2: the weighted rules, the outside force and the nudge that parts agents at one point,
     * within the profile's max_acceleration. 0 for a driven agent. */
    drove_vectors acceleration;
    drove_vectors cohesion, alignment, separation; /* the three rules, unweighted */
    drove_values seen;                             /* uint32_t */
    /* m: add it to the position to part bodies that overlap. A call that asks for nothing else does
     * no steering, so it suits a host that has just moved its agents. */
    drove_vectors displacement;
} drove_steering;

/* Sets every view to absent. */
DROVE_API drove_status drove_steering_init(drove_steering *steering, size_t size);

/* Steers the host's agents with the profiles and options of `flock`, which must hold none of its
 * own. The result depends on the arguments alone, but comes sooner when agents keep their places
 * in the arrays from call to call. Allocates only when the count or the set of views grows. */
DROVE_API drove_status drove_steer(drove_flock *flock, const drove_agents *agents,
                                   const drove_steering *steering, drove_error *error);

/* ---- Figures ---- */

typedef struct drove_stats {
    size_t size;
    drove_isa isa;    /* the path in use, never DROVE_ISA_BEST */
    uint32_t lanes;   /* agents per vector on that path */
    uint32_t threads; /* the most workers that this flock will use */
    uint32_t workers; /* how many it asks for at its present size */
    uint64_t bytes;   /* held from the allocator */
    /* Of the last step or steering: */
    uint64_t pairs_evaluated; /* candidates tested for sight, times the lanes; depends on `isa` */
    uint64_t cut_short;       /* agents with more candidates than the budget */
    /* Of the same, after drove_flock_time_phases; else 0. The wall time is split five ways, each
     * the mean over the workers. Copying is between a host's views and the flock, in drove_steer.
     */
    double step_seconds;
    double copy_seconds, bin_seconds, forces_seconds, integrate_seconds, waiting_seconds;
    double serial_seconds; /* wall time outside the parallel loops */
    double imbalance;      /* how much longer the busiest worker worked than the mean; 0.1 is 10% */
    /* A further share of the wall time: parallel_for and listen since the bin, and all
     * that follows steering in drove_flock_step_with. */
    double host_seconds;
    /* m, for drawing the grid. One cell has its middle at the flock's origin. */
    float cell_width, cell_height;
    double cell_depth; /* m, along z; 0 on a plane */
    /* Since the flock was made: the wall time of the loops for which it left some of its own
     * threads asleep, because they had been getting their cores late. */
    double backoff_seconds;
    uint64_t device_bytes; /* held on its device */
} drove_stats;

/* Off at first, since it reads the clock in every piece of work. */
DROVE_API void drove_flock_time_phases(drove_flock *flock, int on);

DROVE_API void drove_flock_stats(const drove_flock *flock, drove_stats *stats, size_t size);

#ifdef __cplusplus
}
#endif

#include <drove/advanced.h>
#include <drove/device.h>

#endif
