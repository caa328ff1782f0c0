/* Steers each agent and moves it on, in one work-item. forces/ does the same for the CPU. */

/* A kernel is compiled for each, so that a plain flock pays nothing for the rest. */
typedef enum Features {
    PLAIN,        /* flocking with wide views, in a world with no seams */
    ANY_FLOCKING, /* and groups, narrow views, far sight and seams */
    EVERYTHING    /* and avoidance, and steering only */
} Features;

typedef struct Steered {
    Vectors acceleration;
    Terms terms;
    uint seen;
    float closeness;
} Steered;

ALWAYS_INLINE Steered flocked(const Flock *f, uint i, Motion own, Features features) {
    const int view_test = features == PLAIN ? WIDE_VIEWS : ANY_VIEWS_AND_GROUPS;
    Floats param[PARAM_COUNT];
    load_params(param, f, i);
    const View view = view_of(f, i, own, param);
    const float edge_push = param[PARAM_EDGE_PUSH];
    Seen seen = {0};
    Vectors separation = zero_vectors();
    float push_total = 0;
    uint coincident = 0;
    for (Walk walk = walk_from(f, own.position, features != PLAIN); next_span(&walk, f);) {
        for (uint j = walk.begin; j < walk.end; j++) {
            Motion other = motion_in(f->sorted, j);
            Vectors offset = offset_in(&walk, own.position, other.position);
            add_if_seen(&seen, f, &view, j, offset, other.velocity, view_test);
            float squared = dot(offset, offset);
            if (squared >= f->job.pushing_range_squared) continue;
            add_push(&separation, &push_total, offset, edge_push);
            if (!walk.is_across) coincident = count_if_coincident(squared, coincident);
        }
    }
    load_params(param, f, i);
    if (features != PLAIN && is_far_sighted(f, param)) seen = seen_from_afar(f, i);
    Terms terms = terms_from(&seen, separation, own.velocity);
    Vectors sum = add_weighted(force_on(f, i), &terms, param);
    if (coincident > 1 && max_push(edge_push) > 0)
        sum = add_scaled(sum, direction_from_id(f, i), param[PARAM_SEPARATION]);
    return (Steered){within_limits(sum, param, f->job.limits_acceleration, f->job.has_driven), terms,
                     (uint)(int)seen.count - 1, closeness_from(push_total, edge_push)};
}

ALWAYS_INLINE void add_avoidance(Steered *steered, const Flock *f, uint i, Motion own) {
    Floats param[PARAM_COUNT];
    load_params(param, f, i);
    const Avoider avoider = avoider_from(own.position, vector_in(f, COLUMN_WANTED_X, i),
                                         float_in(f, COLUMN_RADIUS, i), param);
    AvoidanceSums sums = {0};
    for (Walk walk = walk_from(f, own.position, true); next_span(&walk, f);) {
        for (uint j = walk.begin; j < walk.end; j++) {
            Motion other = motion_in(f->sorted, j);
            Vectors offset = offset_in(&walk, own.position, other.position);
            if (dot(offset, offset) < avoider.sight_squared)
                add_neighbour(&sums, &avoider, offset, other.velocity,
                              vector_in(f, COLUMN_WANTED_X, j), float_in(f, COLUMN_RADIUS, j));
        }
    }
    load_params(param, f, i);
    Vectors sum = f->job.flocks ? steered->acceleration : force_on(f, i);
    sum = with_avoidance(sum, &sums, &avoider, own.velocity, has_wanted(f, i), param);
    steered->acceleration = within_limits(sum, param, f->job.limits_acceleration, f->job.has_driven);
    if (!f->job.flocks) steered->seen = (uint)(int)sums.count - 1;
}

ALWAYS_INLINE Motion integrated(const Flock *f, uint i, Motion old, const Steered *steered) {
    const Job *job = &f->job;
    Floats param[PARAM_COUNT];
    load_params(param, f, i);
    if (is_driven(param)) return old;
    float limit = param[PARAM_MAX_SPEED];
    if (has(f, COLUMN_MAX_SPEED)) limit = v_min(float_in(f, COLUMN_MAX_SPEED, i), limit);
    Vectors velocity = add_scaled(old.velocity, steered->acceleration, job->dt);
    if (job->may_overshoot)
        velocity = long_step_velocity(old.velocity, steered->acceleration, force_on(f, i),
                                      has(f, COLUMN_FORCE_X), (int)steered->seen > 0,
                                      job->avoids && has_wanted(f, i), param, job->dt);
    float speed = v_sqrt(dot(velocity, velocity));
    velocity = limited(velocity, speed, limit);
    if (job->has_min_speed) {
        float least = v_min(param[PARAM_MIN_SPEED], limit);
        Vectors heading = old.velocity;
        if (is_aimless(speed, least) && !(dot(heading, heading) > 0)) heading = direction_from_id(f, i);
        velocity = sped_up(velocity, speed, least, heading);
        speed = v_max(speed, least);
    }
    Motion next = moved_on(old, velocity, v_min(speed, limit), job->dt, job->dither);
    if (job->has_bounds && any_outside(next.position, PARTS_OF(job->lowest), PARTS_OF(job->highest)))
        next = bounced(next, PARTS_OF(job->lowest), PARTS_OF(job->highest));
    return next;
}

NEVER_INLINE float wrapped_coordinate(float at, float period) { return (float)wrapped(at, period); }

static inline float inside_period(float at, float period) {
    return period > 0 && !(at >= 0 && at < period) ? wrapped_coordinate(at, period) : at;
}

ALWAYS_INLINE Vectors inside_seams(const Flock *f, Vectors at) {
    const Vectors period = PARTS_OF(f->job.period);
    return (Vectors){inside_period(at.x, period.x), inside_period(at.y, period.y),
                     IF_3D(inside_period(at.z, period.z))};
}

ALWAYS_INLINE void store_result(const Flock *f, uint result, uint i, Vectors value) {
    const size_t apart = f->job.capacity;
    global float *first = f->results + result * DIMENSIONS * apart + column_in(f, COLUMN_INDEX)[i];
    first[0] = value.x;
    first[apart] = value.y;
    IF_3D(first[2 * apart] = value.z);
}

/* Until contacts end, `rank` says whom their first pass looks at. */
ALWAYS_INLINE void start_contacts(const Flock *f, uint i, Vectors from, Vectors to, float closeness) {
    float safe = f->job.safe_distance;
    f->rank[i] = float_in(f, COLUMN_RADIUS, i) > 0 && !(safe > 0 && touches_nobody(closeness, from, to, safe));
    f->awake[i] = 0;
    if (float_in(f, COLUMN_RADIUS, i) > f->job.usual_radius)
        f->counters[GIANTS_AS_FOUND + atomic_inc(f->counters + COUNTER_GIANTS)] = i;
    f->spare[2 * (size_t)i] = packed(to);
}

ALWAYS_INLINE void step_agent(const Flock *f, Launch launch, Features features) {
    uint i = item_of(launch);
    if (i >= launch.end) return;
    const bool is_only_steering = features == EVERYTHING && f->job.is_only_steering;
    const Motion own = motion_in(f->sorted, i);
    Motion next = own;
    Steered steered = {0};
    if (!is_ghost(f, i)) {
        if (features != EVERYTHING || f->job.flocks) steered = flocked(f, i, own, features);
        if (features == EVERYTHING && f->job.avoids) add_avoidance(&steered, f, i, own);
        if (!is_only_steering) next = integrated(f, i, own, &steered);
    }
    f->seen[i] = steered.seen;
    if (is_only_steering) {
        store_result(f, RESULT_ACCELERATION, i, steered.acceleration);
        store_result(f, RESULT_COHESION, i, steered.terms.cohesion);
        store_result(f, RESULT_ALIGNMENT, i, steered.terms.alignment);
        store_result(f, RESULT_SEPARATION, i, steered.terms.separation);
    }
    if (f->job.has_bodies) {
        start_contacts(f, i, own.position, next.position, steered.closeness);
    } else if (!is_only_steering) {
        if (features != PLAIN) next.position = inside_seams(f, next.position);
        count_agent(f, i, next.position);
    }
    set_motion(f->moved, i, next);
}

KERNEL(step_plain) {
    const Flock f = THE_FLOCK;
    step_agent(&f, launch, PLAIN);
}

KERNEL(step_flocking) {
    const Flock f = THE_FLOCK;
    step_agent(&f, launch, ANY_FLOCKING);
}

KERNEL(step_everything) {
    const Flock f = THE_FLOCK;
    step_agent(&f, launch, EVERYTHING);
}
