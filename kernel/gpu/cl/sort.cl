/* A counting sort by slot, and then by id within each slot. The agents of one cell so come in the
 * CPU's order. Those of other cells that share the slot lie among them, but are out of range, and add
 * nothing to any sum. */

ALWAYS_INLINE uint slot_of(const Flock *f, Lines cell) {
    return ((uint)cell.on[AXIS_X] + (uint)cell.on[AXIS_Y] * f->job.table.row_stride +
            (uint)cell.on[AXIS_Z] * f->job.table.slab_stride) & f->job.table.mask;
}

ALWAYS_INLINE uint start_of(const Flock *f, uint slot) {
    return f->starts[slot] + f->group_starts[slot / SLOTS_PER_GROUP];
}

/* The last kernel of a step does this for the next. */
ALWAYS_INLINE void count_agent(const Flock *f, uint i, Vectors at) {
    f->rank[i] = atomic_inc(f->counts + slot_of(f, lines_at(f, at)));
}

KERNEL(count_slots) {
    const Flock f = THE_FLOCK;
    uint i = item_of(launch);
    if (i < launch.end) count_agent(&f, i, position_in(moved, i));
}

/* It leaves the counts at 0, for the next step. */
KERNEL(add_up_slots) {
    local uint sums[GROUP];
    uint i = item_of(launch);
    uint4 own = ((global uint4 *)counts)[i];
    ((global uint4 *)counts)[i] = 0;
    uint4 through = own + (uint4)(0, own.xyz);
    through.hi += through.lo;
    uint before = sum_before(through.w, sums);
    ((global uint4 *)starts)[i] = before + through - own;
    if (get_local_id(0) == GROUP - 1) group_starts[i / GROUP] = before + through.w;
}

/* One group, which also clears the counters. */
KERNEL(add_up_groups) {
    local uint sums[GROUP];
    uint item = get_local_id(0);
    uint groups = (job.table.mask + 1) / SLOTS_PER_GROUP;
    uint each = (groups + GROUP - 1) / GROUP;
    uint end = min(item * each + each, groups);
    uint own = 0;
    for (uint g = item * each; g < end; g++) own += group_starts[g];
    uint start = sum_before(own, sums);
    for (uint g = item * each; g < end; g++) {
        uint size = group_starts[g];
        group_starts[g] = start;
        start += size;
    }
    for (uint c = item; c < COUNTERS; c += GROUP) counters[c] = 0;
}

KERNEL(list_ids) {
    const Flock f = THE_FLOCK;
    uint i = item_of(launch);
    if (i >= launch.end) return;
    listed[start_of(&f, slot_of(&f, lines_at(&f, position_in(moved, i)))) + rank[i]] = ids_in(&f)[i];
}

KERNEL(place_agents) {
    const Flock f = THE_FLOCK;
    uint i = item_of(launch);
    if (i >= launch.end) return;
    Motion own = motion_in(moved, i);
    uint id = ids_in(&f)[i];
    uint slot = slot_of(&f, lines_at(&f, own.position));
    uint end = slot == job.table.mask ? job.count : start_of(&f, slot + 1);
    uint place = start_of(&f, slot);
    for (uint j = place; j < end; j++) place += listed[j] < id;
    set_motion(sorted, place, own);
    carry_columns(&f, i, place);
}
