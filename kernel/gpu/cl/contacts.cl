/* The passes that part bodies, as forces/contact.h has them for the CPU. Each pass lists the bodies
 * that the next must look at. The host queues every pass, and one whose list is empty ends at once. */

/* Passes go to and fro between two copies of the positions. */
ALWAYS_INLINE global Packed *positions_before(const Flock *f, uint pass) {
    return pass % 2 ? f->moved : f->spare;
}

ALWAYS_INLINE global uint *list_for(const Flock *f, uint pass) {
    return pass % 2 ? f->listed : f->awake + f->job.capacity;
}

ALWAYS_INLINE uint listed_for(const Flock *f, uint pass) {
    return ((volatile global uint *)f->counters)[COUNTER_OF_PASS + pass];
}

ALWAYS_INLINE void wake(const Flock *f, uint place, uint pass) {
    if (atomic_xchg(f->awake + place, pass) != pass)
        list_for(f, pass)[atomic_inc(f->counters + COUNTER_OF_PASS + pass)] = place;
}

ALWAYS_INLINE bool is_driven_body(const Flock *f, uint i) {
    Floats param[PARAM_COUNT];
    load_params(param, f, i);
    return is_driven(param);
}

ALWAYS_INLINE float share_against(const Flock *f, uint i, uint j) {
    if (is_driven_body(f, j)) return 1;
    if (!has(f, COLUMN_MASS)) return 0.5f;
    return share_by_mass(float_in(f, COLUMN_MASS, i), float_in(f, COLUMN_MASS, j));
}

typedef struct Contacts {
    Vectors push;
    float pushing;
    bool is_inherited; /* one of them was as deep before the step */
} Contacts;

/* `extra` is as for range_of_pair. A candidate of the other kind than `is_giant` says is left out. */
ALWAYS_INLINE void add_body(Contacts *found, const Flock *f, const Walk *walk, uint i, uint j, uint pass,
                            float extra, bool is_giant) {
    const global Packed *now = positions_before(f, pass);
    float its_radius = float_in(f, COLUMN_RADIUS, j);
    Vectors offset = offset_in(walk, position_in(now, i), position_in(now, j));
    float apart = float_in(f, COLUMN_RADIUS, i) + its_radius;
    float allowed = apart * allowed_share_in(pass, f->job.pushing_passes);
    if (!(dot(offset, offset) < allowed * allowed)) return;
    if (its_radius == 0 || (its_radius > f->job.usual_radius) != is_giant) return;
    if (j == i && !walk->is_across) return;
    Vectors before = offset_in(walk, position_in(f->sorted, i), position_in(f->sorted, j));
    float range = range_of_pair(f->job.reach, extra, is_giant ? its_radius : 0);
    if (!(dot(before, before) < range * range)) return;
    found->pushing += 1;
    if (pass > f->job.pushing_passes) {
        bool is_inherited = dot(before, before) < allowed * allowed;
        found->is_inherited |= is_inherited;
        if (!is_inherited && has_moved(position_in(f->sorted, j), position_in(now, j)))
            wake(f, j, pass + 1);
        return;
    }
    if (dot(offset, offset) < COINCIDENT)
        offset = stacked_offset(direction_from_id(f, i), direction_from_id(f, j));
    found->push =
        sum_of(found->push, contact_push(offset, dot(offset, offset), apart, share_against(f, i, j)));
    wake(f, j, pass + 1);
}

/* Cell by cell, since one slot may serve several of those that it covers. */
ALWAYS_INLINE void add_bodies_round_giant(Contacts *found, const Flock *f, uint i, uint pass) {
    const float radius = float_in(f, COLUMN_RADIUS, i);
    const float half_side = 1.001f * range_of_pair(f->job.reach, radius, 0);
    const Vectors corner = {half_side, half_side, IF_3D(half_side)};
    const Lines low = lines_at(f, difference(position_in(f->sorted, i), corner));
    const Lines high = lines_at(f, sum_of(position_in(f->sorted, i), corner));
    const Walk open = {0};
    for (int slab = low.on[AXIS_Z]; slab <= high.on[AXIS_Z]; slab++) {
        for (int row = low.on[AXIS_Y]; row <= high.on[AXIS_Y]; row++) {
            for (int column = low.on[AXIS_X]; column <= high.on[AXIS_X]; column++) {
                const uint slot = slot_of(f, (Lines){{column, row, slab}}) & f->job.table.mask;
                const uint end = slot == f->job.table.mask ? f->job.count : start_of(f, slot + 1);
                for (uint j = start_of(f, slot); j < end; j++) {
                    const Lines cell = lines_at(f, position_in(f->sorted, j));
                    if (cell.on[AXIS_X] == column && cell.on[AXIS_Y] == row && cell.on[AXIS_Z] == slab)
                        add_body(found, f, &open, i, j, pass, radius, false);
                }
            }
        }
    }
}

ALWAYS_INLINE Contacts find_contacts(const Flock *f, uint i, uint pass) {
    const float radius = float_in(f, COLUMN_RADIUS, i);
    const float extra = radius > f->job.usual_radius ? radius : 0;
    Contacts found = {0};
    if (extra > 0)
        add_bodies_round_giant(&found, f, i, pass);
    else
        for (Walk walk = walk_from(f, position_in(f->sorted, i), true); next_span(&walk, f);)
            for (uint j = walk.begin; j < walk.end; j++) add_body(&found, f, &walk, i, j, pass, 0, false);
    const Walk open = {0};
    for (uint n = 0; n < f->counters[COUNTER_GIANTS]; n++)
        add_body(&found, f, &open, i, f->counters[GIANTS_IN_ORDER + n], pass, extra, true);
    return found;
}

KERNEL(order_giants) {
    const Flock f = THE_FLOCK;
    if (item_of(launch) >= counters[COUNTER_GIANTS]) return;
    const uint place = counters[GIANTS_AS_FOUND + item_of(launch)];
    uint before = 0;
    for (uint n = 0; n < counters[COUNTER_GIANTS]; n++)
        before += ids_in(&f)[counters[GIANTS_AS_FOUND + n]] < ids_in(&f)[place];
    counters[GIANTS_IN_ORDER + before] = place;
}

ALWAYS_INLINE void slow_down(const Flock *f, uint i, Vectors push) {
    if (f->job.per_dt == 0) return;
    Floats param[PARAM_COUNT];
    load_params(param, f, i);
    f->moved[2 * (size_t)i + 1] =
        packed(after_push(velocity_in(f->moved, i), push, dot(push, push) > 0, f->job.per_dt,
                          param[PARAM_MIN_SPEED], f->job.has_min_speed));
}

ALWAYS_INLINE void part_body(const Flock *f, uint i, uint pass) {
    if (is_ghost(f, i)) return;
    const Contacts found = find_contacts(f, i, pass);
    const Vectors binned_at = position_in(f->sorted, i);
    const bool takes_back = pass > f->job.pushing_passes;
    Vectors at = position_in(positions_before(f, pass), i);
    bool is_pushed = found.pushing > 0 && !is_driven_body(f, i) &&
                     (!takes_back || (!found.is_inherited && has_moved(binned_at, at)));
    if (is_pushed) {
        Vectors push = takes_back ? difference(binned_at, at) : damped_push(found.push, found.pushing);
        wake(f, i, pass + 1);
        slow_down(f, i, push);
        at = takes_back ? binned_at : sum_of(at, push);
        if (!takes_back && f->job.has_bounds)
            at = clamped_vectors(at, PARTS_OF(f->job.lowest), PARTS_OF(f->job.highest));
    }
    positions_before(f, pass + 1)[2 * (size_t)i] = packed(at);
}

/* Items are places in the first pass, and entries of the list in the others. */
KERNEL(part_bodies) {
    const Flock f = THE_FLOCK;
    const uint pass = launch.number;
    const uint end = pass == 1 ? launch.end : min(launch.end, listed_for(&f, pass));
    for (uint n = item_of(launch); n < end; n += get_global_size(0))
        if (pass > 1 || rank[n]) part_body(&f, pass > 1 ? list_for(&f, pass)[n] : n, pass);
}

/* One group takes all the passes from `first` to `end`. By then few bodies are left, if any. */
SHARING_KERNEL(part_last_bodies) {
    const Flock f = THE_FLOCK;
    for (uint pass = launch.first; pass < launch.end && listed_for(&f, pass); pass++) {
        for (uint n = get_local_id(0); n < listed_for(&f, pass); n += GROUP)
            part_body(&f, list_for(&f, pass)[n], pass);
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}

/* `number` is the last pass. Seams come only now, since a body must stay beside its cell. */
SHARING_KERNEL(end_contacts) {
    const Flock f = THE_FLOCK;
    uint i = item_of(launch);
    if (i >= launch.end) return;
    Vectors at = position_in(positions_before(&f, launch.number + 1), i);
    if (!job.is_only_steering) {
        at = inside_seams(&f, at);
        /* On the CPU these go through wrapped() even if they are inside, which makes -0 into 0. */
        const Vectors period = PARTS_OF(job.period);
        at = (Vectors){period.x > 0 ? fabs(at.x) : at.x, period.y > 0 ? fabs(at.y) : at.y,
                       IF_3D(period.z > 0 ? fabs(at.z) : at.z)};
        count_agent(&f, i, at);
    }
    moved[2 * (size_t)i] = packed(at);
}
