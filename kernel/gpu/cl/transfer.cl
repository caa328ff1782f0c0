/* Copies between the device's order and host order, in which the buffer `sorted` holds one column. */

/* `number` is the column. */
ALWAYS_INLINE global uint *word_at(const Flock *f, uint column, uint i) {
    enum { WORDS = sizeof(Packed) / sizeof(float) };
    if (column == COLUMN_SEEN) return f->seen + i;
    if (column >= COLUMN_INDEX) return column_in(f, column) + i;
    return (global uint *)f->moved + (2 * (size_t)i + column / AXES) * WORDS + column % AXES;
}

KERNEL(export_column) {
    const Flock f = THE_FLOCK;
    uint i = item_of(launch);
    if (i < launch.end)
        ((global uint *)sorted)[column_in(&f, COLUMN_INDEX)[i]] = *word_at(&f, launch.number, i);
}

/* Newcomers are at the end in both orders, and get their indices first. */
KERNEL(import_column) {
    const Flock f = THE_FLOCK;
    uint i = item_of(launch);
    if (i >= launch.end) return;
    *word_at(&f, launch.number, i) =
        launch.number == COLUMN_INDEX ? i : ((global uint *)sorted)[column_in(&f, COLUMN_INDEX)[i]];
}

/* `listed` has the new indices. Each group keeps its order, so that neighbours stay near in memory. */
KERNEL(drop_removed) {
    local uint sums[GROUP];
    local uint first_kept;
    const Flock f = THE_FLOCK;
    uint i = item_of(launch);
    uint index = i < launch.end ? listed[column_in(&f, COLUMN_INDEX)[i]] : NO_INDEX;
    uint place = sum_before(index != NO_INDEX, sums);
    if (get_local_id(0) == GROUP - 1) first_kept = atomic_add(counters + COUNTER_KEPT, sums[GROUP - 1]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (index == NO_INDEX) return;
    place += first_kept;
    column_in(&f, COLUMN_INDEX)[i] = index;
    carry_columns(&f, i, place);
    set_motion(sorted, place, motion_in(moved, i));
    rank[place] = seen[i];
}

static inline float4 with_word(Vectors at, uint word) {
    return (float4)(at.x, at.y, IF_3D(at.z +) 0.0f, as_float(word));
}

/* The positions of agents at even steps through the flock. */
KERNEL(take_survey) {
    uint n = item_of(launch);
    if (n < launch.end) survey[n] = with_word(position_in(moved, (ulong)n * job.count / launch.end), 0);
}

/* Those of the origin's sample, whose keys are at most `number`. They go after the survey. */
KERNEL(pick_sample) {
    const Flock f = THE_FLOCK;
    uint i = item_of(launch);
    if (i >= launch.end) return;
    uint key = sample_key(ids_in(&f)[i]);
    if (key <= launch.number)
        survey[SURVEYED + atomic_inc(counters + COUNTER_PICKED)] = with_word(position_in(moved, i), key);
}
