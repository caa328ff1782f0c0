/* Fits the table of slots, and the size of a launch, to a sample of the agents' positions. */
#include "gpu/gpu.h"
#include "grid/radix_sort.h"

/* A step waits for a survey only once it is this late, which also bounds the queue. */
enum { STEPS_BETWEEN_SURVEYS = 32, LATEST_SURVEY = 64 };

/* Walls gather all who are beyond them in one step, so they count as there already. */
static float coordinate_of(const Gpu *gpu, uint32_t n, uint32_t axis) {
    float at = gpu->survey.at[n][axis];
    return gpu->job.has_bounds ? fminf(fmaxf(at, gpu->job.lowest[axis]), gpu->job.highest[axis])
                               : at;
}

/* The lines that the sample spans along an axis, and a little more. */
static double extent_along(const Gpu *gpu, uint32_t axis) {
    int32_t lowest = INT32_MAX;
    int32_t highest = INT32_MIN;
    for (uint32_t n = 0; n < gpu->survey.count; n++) {
        int32_t line = line_at(coordinate_of(gpu, n, axis), gpu->job.per_metre[axis],
                               last_line(gpu->dimensions, axis));
        lowest = line < lowest ? line : lowest;
        highest = line > highest ? line : highest;
    }
    return ceil(1.02 * (highest - lowest)) + (axis == AXIS_X ? 2 * COLUMNS_PER_REACH + 2 : 4);
}

/* If the flock's box fits, each of its cells gets a slot of its own, and rows that are neighbours
 * are so in memory. Otherwise rows are spread over the table by strides that are as far from any
 * simple fraction of it as can be. Either way, no two rows of one window share a slot. */
static Table table_for(const Gpu *gpu) {
    const bool is_flat = gpu->dimensions == 2;
    const double columns = extent_along(gpu, AXIS_X);
    const double rows = extent_along(gpu, AXIS_Y);
    const double cells = columns * rows * (is_flat ? 1 : extent_along(gpu, AXIS_Z));
    const uint32_t most = slots_for(gpu->job.count);
    if (cells > most)
        return (Table){most - 1, (uint32_t)(most * (is_flat ? 0.6180339887 : 0.7548776662)),
                       is_flat ? 0 : (uint32_t)(most * 0.5698402910)};
    uint32_t slots = max_u32(1u << bit_width((uint32_t)cells - 1), SLOTS_PER_GROUP);
    /* What is spare is shared among the axes, as room to spread into. */
    double room = is_flat ? sqrt(slots / cells) : sqrt(sqrt(slots / cells));
    uint32_t row_stride = (uint32_t)(columns * room);
    return (Table){slots - 1, row_stride, is_flat ? 0 : row_stride * (uint32_t)(rows * room)};
}

/* Of the sample, in one square or cube of this side. */
static uint32_t most_together(const Gpu *gpu, float side) {
    uint64_t keys[2][SURVEYED];
    uint32_t values[2][SURVEYED] = {{0}};
    const uint32_t count = gpu->survey.count;
    for (uint32_t n = 0; n < count; n++) {
        uint64_t key = 0;
        for (uint32_t axis = 0; axis < gpu->dimensions; axis++)
            key = splitmix64(
                key + (uint32_t)line_at(coordinate_of(gpu, n, axis), 1 / side, last_line(2, axis)));
        keys[0][n] = (uint32_t)key;
    }
    drove_radix_sort((KeyValues){keys[0], values[0]}, (KeyValues){keys[1], values[1]}, count);
    uint32_t most = 1;
    for (uint32_t n = 1; n < count; n++) most += n >= most && keys[0][n] == keys[0][n - most];
    return most;
}

/* How many agents with this range one launch can take, if they are as crowded as the worst. */
static uint32_t slice_for(const Gpu *gpu, float range) {
    const drove_device_info *info = &gpu->connection.info;
    const double pairs =
        (info->is_gpu ? 0x1p26 : 0x1p23) * info->compute_units; /* about 0.1 s at most */
    const double all = gpu->job.count;
    const double in_a_cell = (most_together(gpu, range) - 1) * all / gpu->survey.count;
    const double candidates = fmin(in_a_cell * (gpu->dimensions == 2 ? 9 : 27), all);
    return divide_up((uint32_t)fmin(pairs / fmax(candidates, 1) + 1, DROVE_MAX_AGENTS), GROUP) *
           GROUP;
}

static void take_survey(Gpu *gpu) {
    Survey *survey = &gpu->survey;
    survey->count = min_u32(gpu->job.count, SURVEYED);
    survey->age = 0;
    drove_forget_event(gpu, &survey->reading);
    launch_over(gpu, KERNEL_TAKE_SURVEY, (Range){0, survey->count}, 0);
    drove_read_words(gpu, BUFFER_SURVEY, 0, (size_t)4 * survey->count, survey->at,
                     &survey->reading);
}

static bool has_arrived(Gpu *gpu, bool waits) {
    const OpenCl *cl = &gpu->connection.cl;
    cl_event reading = gpu->survey.reading;
    cl_int state = CL_QUEUED;
    if (!reading) return false;
    if (waits) drove_check_command(gpu, cl->WaitForEvents(1, &reading), "stepping");
    cl->GetEventInfo(reading, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return state == CL_COMPLETE;
}

void drove_follow_survey(Gpu *gpu, const drove_flock *flock) {
    Survey *survey = &gpu->survey;
    if (survey->is_needed || (!survey->reading && survey->age >= STEPS_BETWEEN_SURVEYS))
        take_survey(gpu);
    bool waits = survey->is_needed || survey->age >= LATEST_SURVEY;
    survey->is_needed = false;
    survey->age++;
    if (!has_arrived(gpu, waits)) return;
    drove_forget_event(gpu, &survey->reading);
    Table table = table_for(gpu);
    gpu->is_counted &= !memcmp(&table, &gpu->job.table, sizeof table);
    gpu->job.table = table;
    survey->slice = slice_for(gpu, flock->grid.reach);
    survey->far_slice = flock->table.max_sight > flock->grid.reach
                            ? slice_for(gpu, flock->table.max_sight)
                            : survey->slice;
}
