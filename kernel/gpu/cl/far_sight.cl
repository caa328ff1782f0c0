/* Cohesion and alignment for the few agents that see beyond the grid's reach. The CPU adds each
 * candidate to the partial sum of its place modulo FAR_LANES, so these need the CPU's own order of
 * all the agents. A merge sort finds it. */

/* It sorts as the CPU's cells do. */
static inline ulong key_of(int slab, int row, int column) {
    return (ulong)(slab + (1 << 15)) << 48 | (ulong)(row + (1 << 23)) << 24 |
           (ulong)(column + (1 << 23));
}

static inline int3 lines_of_key(ulong key) {
    return (int3)((int)(key & 0xffffff) - (1 << 23), (int)(key >> 24 & 0xffffff) - (1 << 23),
                  (int)(key >> 48) - (1 << 15));
}

/* The places in order, after so many rounds of merging. */
ALWAYS_INLINE global uint *order_after(const Flock *f, uint rounds) {
    return f->orders + rounds % 2 * (size_t)f->job.capacity;
}

ALWAYS_INLINE bool is_far_sighted(const Flock *f, const Floats param[PARAM_COUNT]) {
    return f->job.has_far_sight && f->job.reach_squared < param[PARAM_SIGHT_SQUARED];
}

KERNEL(list_far_sighted) {
    const Flock f = THE_FLOCK;
    uint i = item_of(launch);
    if (i >= launch.end) return;
    Lines cell = lines_at(&f, position_in(sorted, i));
    cells[i] = key_of(cell.on[AXIS_Z], cell.on[AXIS_Y], cell.on[AXIS_X]);
    order_after(&f, 0)[i] = i;
    Floats param[PARAM_COUNT];
    load_params(param, &f, i);
    if (is_far_sighted(&f, param) && !is_ghost(&f, i)) listed[atomic_inc(counters + COUNTER_FAR)] = i;
}

/* Within a cell, places are already in order of id. */
ALWAYS_INLINE bool comes_before(const Flock *f, uint place, ulong key, uint other) {
    return f->cells[place] < key || (f->cells[place] == key && place < other);
}

/* The first from `begin` to `end` of the order that does not come before that cell and place. */
ALWAYS_INLINE uint seek(const Flock *f, const global uint *order, uint begin, uint end, ulong key,
                        uint place) {
    while (begin < end) {
        uint middle = begin + (end - begin) / 2;
        if (comes_before(f, order[middle], key, place))
            begin = middle + 1;
        else
            end = middle;
    }
    return begin;
}

/* Each agent finds how many of the neighbouring run come before it. Slots keep most of the order, so
 * most runs do not overlap. */
KERNEL(merge_runs) {
    const Flock f = THE_FLOCK;
    uint i = item_of(launch);
    if (i >= launch.end) return;
    const global uint *order = order_after(&f, launch.number);
    uint run = 1u << launch.number;
    uint first = i & ~(2 * run - 1);
    uint middle = min(first + run, job.count);
    uint end = min(middle + run, job.count);
    uint place = order[i];
    uint to = i;
    if (middle < end && !comes_before(&f, order[middle - 1], cells[order[middle]], order[middle])) {
        uint found = i < middle ? seek(&f, order, middle, end, cells[place], place)
                                : seek(&f, order, first, middle, cells[place], place);
        to = i + found - middle;
    }
    order_after(&f, launch.number + 1)[to] = place;
}

ALWAYS_INLINE View view_of(const Flock *f, uint i, Motion own, const Floats param[PARAM_COUNT]) {
    return view_from(own.position, own.velocity, word_or(f, COLUMN_GROUP, i, 0), param,
                     f->job.has_blind_spot, f->job.has_narrow_view);
}

ALWAYS_INLINE void add_if_seen(Seen *seen, const Flock *f, const View *view, uint j, Vectors offset,
                               Vectors velocity, int view_test) {
    Mask is_seen = exactly_in_view(view, offset, view_test);
    if (view_test == ANY_VIEWS_AND_GROUPS && has(f, COLUMN_GROUP))
        is_seen = m_and(is_seen, view->group == column_in(f, COLUMN_GROUP)[j]);
    add_seen(seen, is_seen, offset, velocity, view_test);
}

/* One lane's share of those in a box of cells. Rows and slabs with nobody in them are skipped. */
ALWAYS_INLINE void add_box(Seen *seen, const Flock *f, const global uint *order, const View *view,
                           const Image *image, int3 low, int3 high, uint lane) {
    const uint count = f->job.count;
    uint at = seek(f, order, 0, count, key_of(low.z, low.y, low.x), 0);
    while (at < count) {
        int3 cell = lines_of_key(f->cells[order[at]]);
        if (cell.z > high.z) return;
        bool is_inside = cell.y >= low.y && cell.y <= high.y && cell.x >= low.x && cell.x <= high.x;
        ulong next = is_inside         ? key_of(cell.z, cell.y, high.x + 1)
                     : cell.y < low.y  ? key_of(cell.z, low.y, low.x)
                     : cell.y > high.y ? key_of(cell.z + 1, low.y, low.x)
                                       : key_of(cell.z, cell.y + (cell.x > high.x), low.x);
        uint end = seek(f, order, at + 1, count, next, 0);
        for (uint n = at + (lane - at) % FAR_LANES; is_inside && n < end; n += FAR_LANES) {
            Motion other = motion_in(f->sorted, order[n]);
            add_if_seen(seen, f, view, order[n], offset_across(image, view->position, other.position),
                        other.velocity, ANY_VIEWS_AND_GROUPS);
        }
        at = end;
    }
}

/* With room for rounding, and for a period that is only nearly whole lines. */
ALWAYS_INLINE int lines_in_sight(const Flock *f, float sight, uint axis) {
    float lines = (sight * 1.0001f + f->job.period[axis] * 0x1p-20f) * f->job.per_metre[axis];
    return axis < DIMENSIONS ? (int)fmin(lines, 0x1p24f) + 2 : 0;
}

ALWAYS_INLINE Seen seen_by_lane(const Flock *f, const global uint *order, uint i, uint lane) {
    Floats param[PARAM_COUNT];
    load_params(param, f, i);
    const View view = view_of(f, i, motion_in(f->sorted, i), param);
    const float sight = v_sqrt(view.sight_squared);
    const Lines cell = lines_at(f, view.position);
    const int3 margin = (int3)(lines_in_sight(f, sight, AXIS_X), lines_in_sight(f, sight, AXIS_Y),
                               lines_in_sight(f, sight, AXIS_Z));
    const int3 last = (int3)(last_line(DIMENSIONS, AXIS_X), last_line(DIMENSIONS, AXIS_Y),
                             DIMENSIONS == 3 ? last_line(DIMENSIONS, AXIS_Z) : 0);
    uint images = images_within(f, cell, (Lines){{margin.x, margin.y, margin.z}});
    Seen seen = {0};
    for (uint number = UNMOVED_IMAGE;; number = take_lowest(&images)) {
        Image image = image_at(f, number);
        int3 centre = (int3)(cell.on[AXIS_X] + image.lines.on[AXIS_X], cell.on[AXIS_Y] + image.lines.on[AXIS_Y],
                             cell.on[AXIS_Z] + image.lines.on[AXIS_Z]);
        add_box(&seen, f, order, &view, &image, clamp(centre - margin, -last, last),
                clamp(centre + margin, -last, last), lane);
        if (!images) return seen;
    }
}

/* Items are the entries of the list. `number` is the rounds of merging. */
KERNEL(see_far) {
    local float partial[FAR_SUMS][GROUP];
    const Flock f = THE_FLOCK;
    const uint item = get_local_id(0);
    const uint lane = item % FAR_LANES;
    const uint end = min(launch.end, counters[COUNTER_FAR]);
    for (uint first = launch.first + get_group_id(0) * (GROUP / FAR_LANES); first < end;
         first += get_global_size(0) / FAR_LANES) {
        uint entry = first + item / FAR_LANES;
        Seen own = {0};
        if (entry < end) own = seen_by_lane(&f, order_after(&f, launch.number), listed[entry], lane);
        const float sums[FAR_SUMS] = {own.count,    own.offset.x,        own.velocity.x,
                                      own.offset.y, own.velocity.y, IF_3D(own.offset.z, own.velocity.z)};
        for (uint s = 0; s < FAR_SUMS; s++) partial[s][item] = sums[s];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (entry < end && lane < FAR_SUMS) {
            float lanes[FAR_LANES];
            for (uint n = 0; n < FAR_LANES; n++) lanes[n] = partial[lane][item - lane + n];
            far_seen[listed[entry] * (size_t)FAR_SUMS + lane] = total_of_partial_sums(lanes);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

ALWAYS_INLINE Seen seen_from_afar(const Flock *f, uint i) {
    const global float *sums = f->far_seen + i * (size_t)FAR_SUMS;
    return (Seen){sums[0], {sums[1], sums[3], IF_3D(sums[5])}, {sums[2], sums[4], IF_3D(sums[6])}};
}
