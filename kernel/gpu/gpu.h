/* What a flock holds on its device. cl/ has the kernels. */
#ifndef DROVE_GPU_GPU_H
#define DROVE_GPU_GPU_H

#include "flock.h"
#include "gpu/device.h"
#include "gpu/job.h"

#define BUFFER_NUMBER(NAME, ...) BUFFER_##NAME,
typedef enum Buffer { FOR_EACH_BUFFER(BUFFER_NUMBER) BUFFERS } Buffer;

// clang-format off
#define FOR_EACH_KERNEL(KERNEL)                                                                    \
    KERNEL(TRY_ARITHMETIC, try_arithmetic)                                                         \
    KERNEL(COUNT_SLOTS, count_slots) KERNEL(ADD_UP_SLOTS, add_up_slots)                            \
    KERNEL(ADD_UP_GROUPS, add_up_groups) KERNEL(LIST_IDS, list_ids)                                \
    KERNEL(PLACE_AGENTS, place_agents)                                                             \
    KERNEL(LIST_FAR_SIGHTED, list_far_sighted) KERNEL(MERGE_RUNS, merge_runs)                      \
    KERNEL(SEE_FAR, see_far)                                                                       \
    KERNEL(STEP_PLAIN, step_plain) KERNEL(STEP_FLOCKING, step_flocking)                            \
    KERNEL(STEP_EVERYTHING, step_everything)                                                       \
    KERNEL(PART_BODIES, part_bodies) KERNEL(PART_LAST_BODIES, part_last_bodies)                    \
    KERNEL(ORDER_GIANTS, order_giants) KERNEL(END_CONTACTS, end_contacts)                          \
    KERNEL(EXPORT_COLUMN, export_column) KERNEL(IMPORT_COLUMN, import_column)                      \
    KERNEL(DROP_REMOVED, drop_removed) KERNEL(TAKE_SURVEY, take_survey)                            \
    KERNEL(PICK_SAMPLE, pick_sample)
// clang-format on

#define KERNEL_NUMBER(NAME, name) KERNEL_##NAME,
typedef enum Kernel { FOR_EACH_KERNEL(KERNEL_NUMBER) KERNELS } Kernel;

/* A kernel keeps its arguments, so only those that change are set again. */
typedef struct BoundKernel {
    cl_kernel kernel;
    bool is_bound;
    cl_mem buffers[BUFFERS];
} BoundKernel;

/* Where some of the agents lately were. It decides how the work is laid out, and never a result. */
typedef struct Survey {
    float at[SURVEYED][4];
    uint32_t count;
    cl_event reading; /* or NULL */
    uint32_t age;     /* steps since the last was begun */
    bool is_needed;   /* the host has moved agents, or the grid has changed */
    /* The most agents for one launch, so that a heap does not hold the device for long. */
    uint32_t slice, far_slice;
} Survey;

/* The first and the last command of each part of a step, while phases are timed. */
typedef enum Part { PART_BIN, PART_STEER, PART_CONTACTS, PARTS_OF_A_STEP, UNTIMED } Part;

typedef struct Timing {
    Part part;
    cl_event first[PARTS_OF_A_STEP], last[PARTS_OF_A_STEP];
} Timing;

typedef struct Gpu {
    Mirror mirror;
    Connection connection;
    uint32_t dimensions;
    BoundKernel kernels[KERNELS];
    cl_mem buffers[BUFFERS];
    uint64_t bytes[BUFFERS];
    bool can_steer;  /* it has the buffer of results */
    bool is_counted; /* the counts and ranks are those of the agents as they are */
    Job job;
    Survey survey;
    Timing timing;
} Gpu;

static inline Gpu *gpu_of(const Storage *storage) { return (Gpu *)storage->mirror; }
static inline bool has_failed(const Gpu *gpu) { return gpu->mirror.status != DROVE_OK; }

/* For each way in from the host: a fork counts as a failure. */
static inline Gpu *checked_gpu_of(const Storage *storage) {
    Gpu *gpu = gpu_of(storage);
    if (!has_failed(gpu))
        gpu->mirror.status = drove_refuse_inherited(&gpu->connection, &gpu->mirror.error);
    return gpu;
}

static inline void swap_buffers(Gpu *gpu, Buffer a, Buffer b) {
    cl_mem was = gpu->buffers[a];
    gpu->buffers[a] = gpu->buffers[b];
    gpu->buffers[b] = was;
}

/* The size of the largest table for so many agents. */
static inline uint32_t slots_for(uint32_t count) {
    return max_u32(1u << bit_width(2 * max_u32(count, 1) - 1), SLOTS_PER_GROUP);
}

/* ---- commands.c. After one has failed, the rest do nothing. ---- */

/* `doing` is as for drove_opencl_failure. */
void drove_check_command(Gpu *gpu, cl_int code, const char *doing);

/* With so many work-items, rounded up to whole groups. */
void drove_launch(Gpu *gpu, Kernel kernel, uint32_t items, Launch launch);

/* With one for each of `range`. */
static inline void launch_over(Gpu *gpu, Kernel kernel, Range range, uint32_t number) {
    drove_launch(gpu, kernel, length_of(range), (Launch){range.begin, range.end, number});
}

/* These count in 32-bit words. A read is only done after drove_finish. */
void drove_clear_words(Gpu *gpu, Buffer buffer, size_t first, size_t count);
void drove_read_words(Gpu *gpu, Buffer buffer, size_t first, size_t count, void *to,
                      cl_event *done);
void drove_write_words(Gpu *gpu, Buffer buffer, size_t first, size_t count, const void *from);
void drove_finish(Gpu *gpu);

void drove_forget_event(const Gpu *gpu, cl_event *event);

/* ---- buffers.c ---- */

drove_status drove_reserve_buffers(Storage *storage, uint32_t count, ColumnSet columns,
                                   bool for_steering, drove_error *error);
drove_status drove_make_fixed_buffers(Gpu *gpu, drove_error *error);
void drove_release_buffer(Gpu *gpu, Buffer buffer);
void drove_send_profiles(Gpu *gpu, const ProfileTable *table);
void drove_lend_buffers(Storage *storage, drove_buffers *buffers);

/* ---- transfer.c ---- */

/* Brings the device up to date with the host. */
void drove_send_changes(Storage *storage);

/* Into the back of these columns, in host order. It waits. */
void drove_read_columns(Storage *storage, ColumnSet columns);

void drove_fetch_from_device(Storage *storage, ColumnSet columns);
void drove_drop_on_device(Storage *storage, const uint32_t *renumbered);
void drove_locate_sample(Storage *storage, OriginSample *sample);

/* ---- survey.c ---- */

/* Before a step, once the job has its grid and walls: keeps the table and the slices fit for the
 * flock. */
void drove_follow_survey(Gpu *gpu, const drove_flock *flock);

/* ---- step.c ---- */

void drove_step_on_device(drove_flock *flock, float dt);
void drove_steer_on_device(drove_flock *flock, const drove_steering *out);

/* ---- timing.c ---- */

void drove_forget_times(Gpu *gpu);
void drove_measure_device(const drove_flock *flock, drove_stats *stats);
double drove_wait_for_device(Storage *storage);

#endif
