/* The ranks pool the agents that a whole flock would go by, and ask a flock of just those. */
#include "origin.h"

#include "base/origin_sample.h"
#include "base/views.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): MPI sets the type */
static void merge_all(void *from, void *into, int *count, MPI_Datatype *type) {
    (void)type;
    for (int n = 0; n < *count; n++) {
        OriginSample one, other; /* MPI's buffers need not be aligned */
        memcpy(&one, (char *)into + n * sizeof one, sizeof one);
        memcpy(&other, (char *)from + n * sizeof one, sizeof one);
        merge_samples(&one, &other);
        memcpy((char *)into + n * sizeof one, &one, sizeof one);
    }
}

static void pool(Part *part, OriginSample *sample) {
    MPI_Datatype type;
    MPI_Op merge;
    MPI_Type_contiguous(sizeof *sample, MPI_BYTE, &type);
    MPI_Type_commit(&type);
    MPI_Op_create(merge_all, 1, &merge);
    drove_reduce(part, sample, 1, type, merge);
    MPI_Op_free(&merge);
    MPI_Type_free(&type);
}

static Point3 origin_of(const Part *part) {
    return (Point3){part->origin.x, part->origin.y, part->origin.z};
}

/* With `follows`, the sample is from the present origin, and is judged as it is before a step. */
static drove_origin origin_for(Part *part, const OriginSample *sample, bool follows) {
    static const Point3 at_zero[ORIGIN_SAMPLES];
    const Point3 *at = follows ? at_zero : sample->at;
    drove_flock *finder = part->origin_finder;
    drove_handle handles[ORIGIN_SAMPLES];
    drove_agents agents = {
        .size = sizeof agents,
        .count = sample->count,
        .position = drove_doubles3(&at->x, &at->y, part->division.dimensions == 3 ? &at->z : NULL,
                                   sizeof *at),
        .handle = drove_strided(handles, 0)};
    drove_error error;
    if (!drove_note_status(part, drove_flock_add(finder, &agents, &error), &error))
        return part->origin;
    if (follows) {
        drove_origin due = part->origin;
        due.steps = STEPS_BETWEEN_ORIGIN_CHECKS;
        drove_note_status(part, drove_flock_set_origin(finder, due, &error), &error);
        const drove_arrays arrays = arrays_of(finder);
        for (uint32_t n = 0; n < sample->count; n++)
            set_point((VectorColumns){arrays.x, arrays.y, arrays.z}, n, sample->at[n]);
        drove_flock_bin(finder);
    }
    drove_origin found = drove_flock_origin(finder);
    drove_note_status(part, drove_flock_remove(finder, handles, sample->count, &error), &error);
    return (drove_origin){found.x, found.y, found.z, 0, 0, 0};
}

void drove_choose_origin(Part *part, const drove_agents *agents) {
    OriginSample sample = {0};
    for (size_t n = 0; n < agents->count; n++) {
        uint32_t key = sample_key(word_at(&agents->id, n, 0));
        if (belongs_in_sample(&sample, key))
            put_in_sample(&sample, key, read_point(&agents->position, n));
    }
    pool(part, &sample);
    part->origin = origin_for(part, &sample, false);
    part->origin.placings = part->agents;
}

bool drove_follow_with_origin(Part *part) {
    if (part->options.fixed_origin ||
        !is_time_to_check_origin(part->origin.steps, part->origin.placings, part->agents))
        return false;
    const drove_arrays arrays = arrays_of(part->own);
    const VectorColumns positions = {arrays.x, arrays.y, arrays.z};
    OriginSample sample = {0};
    for (uint32_t i = 0; i < arrays.count; i++)
        if (belongs_in_sample(&sample, sample_key(arrays.id[i])))
            put_in_sample(&sample, sample_key(arrays.id[i]), point_in(positions, i));
    pool(part, &sample);
    Point3 was = origin_of(part);
    part->origin = origin_for(part, &sample, true);
    Point3 shift = point_difference(origin_of(part), was);
    if (drove_agree(part, !is_origin(shift)) <= 0) return false;
    for (uint32_t i = 0; i < arrays.count; i++)
        set_point(positions, i, point_difference(point_in(positions, i), shift));
    return true;
}
