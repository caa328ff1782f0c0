/* A flock as a kernel sees it. Every kernel takes the same arguments. */

#if DIMENSIONS == 3
typedef float4 Packed;
static inline Packed packed(Vectors a) { return (Packed)(a.x, a.y, a.z, 0); }
#else
typedef float2 Packed;
static inline Packed packed(Vectors a) { return (Packed)(a.x, a.y); }
#endif

static inline Vectors unpacked(Packed a) { return (Vectors){a.x, a.y, IF_3D(a.z)}; }

#define AS_MEMBER(NAME, name, type) global type *name;
#define AS_ARGUMENT(NAME, name, type) , global type *name
#define AS_SOLE_ARGUMENT(NAME, name, type) , global type *restrict name
#define AS_VALUE(NAME, name, type) , name

typedef struct Flock {
    Job job;
    FOR_EACH_BUFFER(AS_MEMBER)
} Flock;

#define IN_GROUPS kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#define KERNEL(name) IN_GROUPS name(Job job, Launch launch FOR_EACH_BUFFER(AS_SOLE_ARGUMENT))
/* For one whose work-items read what others have written before a barrier. */
#define SHARING_KERNEL(name) IN_GROUPS name(Job job, Launch launch FOR_EACH_BUFFER(AS_ARGUMENT))
#define THE_FLOCK {job FOR_EACH_BUFFER(AS_VALUE)}

#define PARTS_OF(array) ((Vectors){(array)[AXIS_X], (array)[AXIS_Y], IF_3D((array)[AXIS_Z])})
#define NO_INDEX UINT_MAX

static inline uint item_of(Launch launch) { return launch.first + (uint)get_global_id(0); }

static inline Vectors position_in(const global Packed *motion, uint i) {
    return unpacked(motion[2 * (size_t)i]);
}

static inline Vectors velocity_in(const global Packed *motion, uint i) {
    return unpacked(motion[2 * (size_t)i + 1]);
}

/* On a plane it is one load, or one store. */
static inline Motion motion_in(const global Packed *motion, uint i) {
#if DIMENSIONS == 3
    return (Motion){position_in(motion, i), velocity_in(motion, i)};
#else
    float4 both = ((const global float4 *)motion)[i];
    return (Motion){unpacked(both.lo), unpacked(both.hi)};
#endif
}

static inline void set_motion(global Packed *motion, uint i, Motion to) {
#if DIMENSIONS == 3
    motion[2 * (size_t)i] = packed(to.position);
    motion[2 * (size_t)i + 1] = packed(to.velocity);
#else
    ((global float4 *)motion)[i] = (float4)(packed(to.position), packed(to.velocity));
#endif
}

ALWAYS_INLINE bool has(const Flock *f, uint column) { return f->job.carried >> column & 1; }

ALWAYS_INLINE global uint *column_in(const Flock *f, uint column) {
    return f->columns + columns_before(f->job.carried, column) * (size_t)f->job.capacity;
}

ALWAYS_INLINE uint word_or(const Flock *f, uint column, uint i, uint unset) {
    return has(f, column) ? column_in(f, column)[i] : unset;
}

ALWAYS_INLINE float float_in(const Flock *f, uint column, uint i) {
    return as_float(column_in(f, column)[i]);
}

/* `column` is that of its x. */
ALWAYS_INLINE Vectors vector_in(const Flock *f, uint column, uint i) {
    return (Vectors){float_in(f, column, i), float_in(f, column + 1, i),
                     IF_3D(float_in(f, column + 2, i))};
}

ALWAYS_INLINE Vectors force_on(const Flock *f, uint i) {
    return has(f, COLUMN_FORCE_X) ? vector_in(f, COLUMN_FORCE_X, i) : zero_vectors();
}

/* Until the host gives ids, the indices serve. */
ALWAYS_INLINE global uint *ids_in(const Flock *f) {
    return column_in(f, has(f, COLUMN_ID) ? COLUMN_ID : COLUMN_INDEX);
}

ALWAYS_INLINE bool is_ghost(const Flock *f, uint i) { return word_or(f, COLUMN_GHOST, i, 0); }

ALWAYS_INLINE bool has_wanted(const Flock *f, uint i) {
    return wants_velocity(word_or(f, COLUMN_HAS_WANTED, i, 1), vector_in(f, COLUMN_WANTED_X, i));
}

/* The compiler drops the loads of those that are not used. */
ALWAYS_INLINE void load_params(Floats param[PARAM_COUNT], const Flock *f, uint i) {
    const global float *own = f->profiles + word_or(f, COLUMN_PROFILE, i, 0) * PROFILE_WORDS;
#pragma unroll
    for (int r = 0; r < PARAM_COUNT; r++) param[r] = own[r];
}

/* It is seldom needed, and its doubles would take registers from the inner loops. */
NEVER_INLINE Packed packed_direction(uint id) {
    UnitVector drawn = draw_direction(DIMENSIONS, id);
    return packed((Vectors){(float)drawn.x, (float)drawn.y, IF_3D((float)drawn.z)});
}

ALWAYS_INLINE Vectors direction_from_id(const Flock *f, uint i) {
    return unpacked(packed_direction(ids_in(f)[i]));
}

ALWAYS_INLINE Lines lines_at(const Flock *f, Vectors at) {
    const Vectors per_metre = PARTS_OF(f->job.per_metre);
    return (Lines){{line_at(at.x, per_metre.x, last_line(DIMENSIONS, AXIS_X)),
                    line_at(at.y, per_metre.y, last_line(DIMENSIONS, AXIS_Y)),
                    IF_3D(line_at(at.z, per_metre.z, last_line(DIMENSIONS, AXIS_Z)))}};
}

/* Of the values of the work-items before this one in its group, all of whom must call it. The
 * group's total is then the last of `sums`. */
ALWAYS_INLINE uint sum_before(uint own, local uint *sums) {
    uint item = get_local_id(0);
    uint so_far = own;
    sums[item] = so_far;
    for (uint back = 1; back < GROUP; back *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        so_far += item >= back ? sums[item - back] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[item] = so_far;
    }
    return so_far - own;
}

ALWAYS_INLINE void carry_columns(const Flock *f, uint from, uint to) {
    const size_t apart = f->job.capacity;
    for (uint c = 0; c < popcount(f->job.carried); c++)
        f->next_columns[c * apart + to] = f->columns[c * apart + from];
}

/* For the host to check that the device rounds as it says. Each item is three operands. */
KERNEL(try_arithmetic) {
    float4 in = survey[item_of(launch)];
    survey[item_of(launch)] = (float4)(v_div(in.x, in.y), v_sqrt(v_abs(in.x)), v_fma(in.x, in.y, in.z),
                                       in.x * in.y + in.z - in.z);
}
