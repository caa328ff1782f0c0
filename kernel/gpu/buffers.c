/* The device's memory. */
#include "gpu/gpu.h"

#include <inttypes.h>

enum { WORD = sizeof(uint32_t) };

/* Those that travel with the agents in the buffer `columns`. Extra ones stay with the host. */
static uint32_t carried_among(ColumnSet columns) {
    return (uint32_t)(columns & (COLUMN_BIT(COLUMN_EXTRA) - 1) & ~MOVING_COLUMNS &
                      ~COLUMN_BIT(COLUMN_SEEN));
}

static size_t words_of_packed(const Gpu *gpu) { return gpu->dimensions == 3 ? 4 : 2; }

/* Of the buffers that grow with the flock. The others are left at 0. */
static void measure_buffers(const Gpu *gpu, uint32_t capacity, uint32_t carried, bool can_steer,
                            uint64_t bytes[BUFFERS]) {
    const uint64_t column = (uint64_t)capacity * WORD;
    const uint64_t motion = 2 * words_of_packed(gpu) * column;
    const bool has_bodies = carried & COLUMN_BIT(COLUMN_RADIUS);
    const bool may_see_far = carried & COLUMN_BIT(COLUMN_PROFILE);
    bytes[BUFFER_MOVED] = motion;
    bytes[BUFFER_SORTED] = motion;
    bytes[BUFFER_COLUMNS] = count_set_bits(carried) * column;
    bytes[BUFFER_NEXT_COLUMNS] = bytes[BUFFER_COLUMNS];
    bytes[BUFFER_SEEN] = column;
    bytes[BUFFER_RANK] = column;
    bytes[BUFFER_LISTED] = column;
    bytes[BUFFER_COUNTS] = (uint64_t)slots_for(capacity) * WORD;
    bytes[BUFFER_STARTS] = bytes[BUFFER_COUNTS];
    bytes[BUFFER_GROUP_STARTS] = bytes[BUFFER_COUNTS] / SLOTS_PER_GROUP;
    bytes[BUFFER_SPARE] = has_bodies ? motion : 0;
    bytes[BUFFER_AWAKE] = has_bodies ? 2 * column : 0;
    bytes[BUFFER_CELLS] = may_see_far ? 2 * column : 0;
    bytes[BUFFER_ORDERS] = may_see_far ? 2 * column : 0;
    bytes[BUFFER_FAR_SEEN] = may_see_far ? FAR_SUMS * column : 0;
    bytes[BUFFER_RESULTS] = can_steer ? column * RESULTS * gpu->dimensions : 0;
}

static uint64_t total_of(const uint64_t bytes[BUFFERS]) {
    uint64_t total = 0;
    for (size_t b = 0; b < BUFFERS; b++) total += bytes[b];
    return total;
}

static bool fits_the_device(const Gpu *gpu, const uint64_t bytes[BUFFERS]) {
    for (size_t b = 0; b < BUFFERS; b++)
        if (bytes[b] > gpu->connection.largest_buffer || bytes[b] > SIZE_MAX) return false;
    return total_of(bytes) <= gpu->connection.info.bytes;
}

void drove_release_buffer(Gpu *gpu, Buffer buffer) {
    if (gpu->buffers[buffer]) gpu->connection.cl.ReleaseMemObject(gpu->buffers[buffer]);
    gpu->buffers[buffer] = NULL;
    gpu->bytes[buffer] = 0;
    /* A new buffer may get the same handle. */
    for (size_t k = 0; k < KERNELS; k++) gpu->kernels[k].is_bound = false;
}

/* Drivers find the memory only at its first use, so it is cleared now. */
static cl_int make_buffer(Gpu *gpu, Buffer buffer, uint64_t bytes) {
    static const uint32_t zero = 0;
    const Connection *to = &gpu->connection;
    cl_int code = CL_SUCCESS;
    gpu->buffers[buffer] = to->cl.CreateBuffer(to->context, CL_MEM_READ_WRITE, bytes, NULL, &code);
    if (code != CL_SUCCESS) return code;
    gpu->bytes[buffer] = bytes;
    return to->cl.EnqueueFillBuffer(to->queue, gpu->buffers[buffer], &zero, WORD, 0, bytes, 0, NULL,
                                    NULL);
}

static drove_status no_room(const Gpu *gpu, uint32_t count, const uint64_t bytes[BUFFERS],
                            drove_error *error) {
    const Connection *to = &gpu->connection;
    return drove_fail(error, DROVE_OUT_OF_MEMORY,
                      "no memory on %s for %u agents: they need %" PRIu64 " MB, and it has %" PRIu64
                      " MB in all, and at most %" PRIu64 " MB for one buffer",
                      to->info.name, count, total_of(bytes) / 1000000 + 1, to->info.bytes / 1000000,
                      to->largest_buffer / 1000000);
}

/* The old ones go first, so that a flock can grow to fill the device. */
static bool replace_buffers(Gpu *gpu, const uint64_t bytes[BUFFERS]) {
    cl_int code = CL_SUCCESS;
    for (Buffer b = 0; b < BUFFERS; b++)
        if (bytes[b]) drove_release_buffer(gpu, b);
    for (Buffer b = 0; code == CL_SUCCESS && b < BUFFERS; b++)
        if (bytes[b]) code = make_buffer(gpu, b, bytes[b]);
    if (code == CL_SUCCESS) code = gpu->connection.cl.Finish(gpu->connection.queue);
    for (Buffer b = 0; code != CL_SUCCESS && b < BUFFERS; b++)
        if (bytes[b]) drove_release_buffer(gpu, b);
    return code == CL_SUCCESS;
}

drove_status drove_reserve_buffers(Storage *storage, uint32_t count, ColumnSet columns,
                                   bool for_steering, drove_error *error) {
    Gpu *gpu = checked_gpu_of(storage);
    Job *job = &gpu->job;
    const uint32_t carried = carried_among(storage->present | columns);
    const bool can_steer = gpu->can_steer || for_steering;
    if (job->capacity && count <= job->capacity && carried == job->carried &&
        can_steer == gpu->can_steer)
        return device_status(storage, error);

    uint64_t bytes[BUFFERS] = {0};
    uint32_t roomy = count <= job->capacity ? job->capacity : max_u32(count, job->capacity / 4 * 5);
    uint32_t capacity = divide_up(max_u32(roomy, 1), GROUP) * GROUP;
    measure_buffers(gpu, capacity, carried, can_steer, bytes);
    if (!fits_the_device(gpu, bytes)) {
        capacity = divide_up(max_u32(max_u32(count, storage->count), 1), GROUP) * GROUP;
        measure_buffers(gpu, capacity, carried, can_steer, bytes);
    }
    if (!fits_the_device(gpu, bytes)) return no_room(gpu, count, bytes, error);

    /* From here the host has everything, so nothing is lost if the device then has no room. */
    fetch_columns(storage, agent_columns(storage));
    if (has_failed(gpu)) return device_status(storage, error);
    forget_device_copy(storage);
    job->capacity = 0;
    job->table = (Table){0};
    if (!replace_buffers(gpu, bytes)) return no_room(gpu, count, bytes, error);
    job->capacity = capacity;
    job->carried = carried;
    gpu->can_steer = can_steer;
    return DROVE_OK;
}

drove_status drove_make_fixed_buffers(Gpu *gpu, drove_error *error) {
    cl_int code = make_buffer(gpu, BUFFER_COUNTERS, (uint64_t)COUNTER_WORDS * WORD);
    if (code == CL_SUCCESS)
        code =
            make_buffer(gpu, BUFFER_SURVEY, (SURVEYED + ORIGIN_SAMPLES) * sizeof gpu->survey.at[0]);
    return code == CL_SUCCESS ? DROVE_OK : drove_opencl_failure(code, "making a flock", error);
}

/* In a new buffer, so as not to wait for the steps that use the old one. */
void drove_send_profiles(Gpu *gpu, const ProfileTable *table) {
    _Static_assert(sizeof *table->params == (size_t)PROFILE_WORDS * WORD,
                   "as the device reads them");
    if (gpu->mirror.has_profiles) return;
    drove_release_buffer(gpu, BUFFER_PROFILES);
    cl_int code = CL_SUCCESS;
    gpu->bytes[BUFFER_PROFILES] = table->count * sizeof *table->params;
    gpu->buffers[BUFFER_PROFILES] = gpu->connection.cl.CreateBuffer(
        gpu->connection.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
        gpu->bytes[BUFFER_PROFILES], table->params, &code);
    drove_check_command(gpu, code, "taking the profiles");
    gpu->mirror.has_profiles = true;
    gpu->survey.is_needed = true;
}

static drove_buffer buffer_of(const Storage *storage, uint32_t column) {
    const Gpu *gpu = gpu_of(storage);
    const size_t packed = words_of_packed(gpu);
    if (!(storage->present & COLUMN_BIT(column))) return (drove_buffer){0};
    if (column == COLUMN_SEEN) return (drove_buffer){gpu->buffers[BUFFER_SEEN], 0, 1};
    if (column < COLUMN_INDEX)
        return (drove_buffer){gpu->buffers[BUFFER_MOVED], column / AXES * packed + column % AXES,
                              2 * packed};
    return (drove_buffer){gpu->buffers[BUFFER_COLUMNS],
                          columns_before(gpu->job.carried, column) * (size_t)gpu->job.capacity, 1};
}

void drove_lend_buffers(Storage *storage, drove_buffers *buffers) {
    const ColumnSet writable = MOVING_COLUMNS | VECTOR_COLUMNS(FORCE) | WANTED_COLUMNS |
                               COLUMN_BIT(COLUMN_MAX_SPEED) | COLUMN_BIT(COLUMN_MASS) |
                               COLUMN_BIT(COLUMN_GROUP);
    Gpu *gpu = gpu_of(storage);
    drove_send_changes(storage);
    gpu->mirror.stale |= writable & storage->present;
    gpu->is_counted = false;
    buffers->queue = gpu->connection.queue;
#define LEND(NAME, name, ...) buffers->name = buffer_of(storage, COLUMN_##NAME);
#define LEND_ONE(NAME, name) LEND(NAME, name, )
#define LEND_VECTOR(NAME, name)                                                                    \
    LEND_ONE(NAME##_X, name##_x) LEND_ONE(NAME##_Y, name##_y) LEND_ONE(NAME##_Z, name##_z)
    FOR_EACH_MOTION_COLUMN(LEND_ONE)
    FOR_EACH_OPTIONAL_VECTOR(LEND_VECTOR)
    FOR_EACH_OPTIONAL_VALUE(LEND)
    LEND_ONE(INDEX, index)
    LEND_ONE(SEEN, seen)
    LEND_ONE(ID, id)
}
