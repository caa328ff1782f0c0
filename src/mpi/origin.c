/* The ranks pool the agents that a whole flock would go by, and choose as it would. */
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

static drove_origin origin_for(const Part *part, const OriginSample *sample, Quarters quarters,
                               Point3 current) {
    bool follows[AXES];
    for (uint32_t axis = 0; axis < AXES; axis++)
        follows[axis] = !part->options.fixed_origin && part->division.period[axis] == 0;
    Point3 found = drove_origin_of_sample(sample, follows, quarters, current);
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
    part->origin = origin_for(part, &sample, HALF, (Point3){0, 0, 0});
    part->origin.placed = part->agents;
}

bool drove_follow_with_origin(Part *part) {
    if (part->options.fixed_origin ||
        !is_time_to_check_origin(part->origin.steps, part->origin.placed, part->agents))
        return false;
    const drove_arrays arrays = arrays_of(part->own);
    const Point3 was = origin_of(part);
    const VectorColumns positions = {arrays.x, arrays.y, arrays.z};
    OriginSample sample = {0};
    for (uint32_t i = 0; i < arrays.count; i++)
        if (belongs_in_sample(&sample, sample_key(arrays.id[i])))
            put_in_sample(&sample, sample_key(arrays.id[i]),
                          point_sum(was, point_in(positions, i)));
    pool(part, &sample);
    part->origin = origin_for(part, &sample, THREE_QUARTERS, was);
    Point3 shift = point_difference(origin_of(part), was);
    if (drove_agree(part, !is_origin(shift)) <= 0) return false;
    for (uint32_t i = 0; i < arrays.count; i++)
        set_point(positions, i, point_difference(point_in(positions, i), shift));
    return true;
}
