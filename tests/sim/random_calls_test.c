/* Calls every public function of the kernel and the simulation in random order. CI also runs this
 * under ASan and Valgrind. DROVE_RANDOM_SEEDS sets how many sequences each ground gets. */
#include "random_calls/calls.h"

typedef enum GroundKind { OPEN, FENCED, MESHED, STACKED } GroundKind;

/* A slope with a notch cut out of one side. */
static const double mesh_corners[] = {0,  0, 40, 0,  40, 18, 0,  0, 40, 18, 20, 20, 0,  0, 20,
                                      20, 0, 40, 20, 20, 40, 24, 0, 40, 40, 24, 40, 40, 0, 40};
enum { MESH_VERTICES = sizeof mesh_corners / sizeof mesh_corners[0] / 2 };

/* The field, and a ramp that rises from its west side to a deck over the rest. */
static const float stacked_corners[][3] = {
    {0, 0, 0},   {40, 0, 0},  {40, 40, 0}, {0, 0, 0},   {40, 40, 0}, {0, 40, 0},
    {-6, 0, 0},  {0, 0, 0},   {0, 6, 0},   {-6, 0, 0},  {0, 6, 0},   {-6, 6, 0},
    {-6, 6, 0},  {-1, 6, 0},  {-1, 16, 3}, {-6, 6, 0},  {-1, 16, 3}, {-6, 16, 3},
    {-6, 16, 3}, {30, 16, 3}, {30, 30, 3}, {-6, 16, 3}, {30, 30, 3}, {-6, 30, 3}};

static drove_ground *make_ground(GroundKind kind, const drove_options *options) {
    drove_shape shapes[] = {SHAPE(DROVE_GATE, 20, 10, 20, 14),
                            SHAPE(DROVE_FENCE, 20, 0, 20, 10),
                            SHAPE(DROVE_FENCE, 20, 14, 20, 40),
                            SHAPE(DROVE_FIELD, BOX(0, 0, FIELD_SIDE, FIELD_SIDE)),
                            SHAPE(DROVE_OBSTACLE, BOX(28, 28, 32, 31)),
                            SHAPE(DROVE_GRASS, BOX(0, 0, 15, 25))};
    float heights[MESH_VERTICES];
    drove_ground_plan plan;
    drove_ground_plan_init(&plan, sizeof plan);
    plan.allocate = options->allocate;
    plan.release = options->release;
    plan.allocator_context = options->allocator_context;
    plan.shapes = shapes;
    plan.shape_count = kind == FENCED ? 6 : kind == MESHED ? 2 : 0;
    if (kind == MESHED) {
        for (size_t v = 0; v < MESH_VERTICES; v++) heights[v] = 0.1f * (float)mesh_corners[2 * v];
        plan.vertex_count = MESH_VERTICES;
        plan.triangle_count = MESH_VERTICES / 3;
        plan.vertices = view_of_pairs(mesh_corners);
        plan.heights = drove_strided(heights, 0);
    }
    if (kind == STACKED) {
        plan.shape_count = 3;
        static const double floors[] = {0, NAN, 3};
        for (int s = 0; s < 3; s++) shapes[s].corners.z = drove_strided(floors + s, 0);
        plan.vertex_count = sizeof stacked_corners / sizeof *stacked_corners;
        plan.triangle_count = plan.vertex_count / 3;
        plan.vertices =
            drove_floats(&stacked_corners[0][0], &stacked_corners[0][1], sizeof *stacked_corners);
        plan.heights = drove_strided(&stacked_corners[0][2], sizeof *stacked_corners);
    }
    drove_ground *ground;
    succeeds(drove_ground_create(&plan, &ground, &last_error));
    return ground;
}

typedef struct Variant {
    drove_isa isa;
    int rubbish; /* fills new memory and the stack; -1 leaves them unset, for Valgrind to watch */
    bool reads;  /* whether it makes the calls that only read */
    bool strays; /* whether it often makes other calls, and rolls them back */
} Variant;

static void *allocate_dirty(void *rubbish, size_t bytes) {
    void *memory = malloc(bytes);
    return memory && *(int *)rubbish >= 0 ? memset(memory, *(int *)rubbish, bytes) : memory;
}

static void release_dirty(void *rubbish, void *memory, size_t bytes) {
    (void)rubbish;
    (void)bytes;
    free(memory);
}

__attribute__((noinline)) static void dirty_the_stack(int rubbish) {
    char stack[1 << 15];
    memset(stack, rubbish, sizeof stack);
    __asm__ volatile("" : : "r"(stack) : "memory");
}

static World open_world(GroundKind kind, Variant *variant) {
    World world = {0};
    drove_options_init(&world.options, sizeof world.options);
    world.options.isa = variant->isa;
    world.options.allocate = allocate_dirty;
    world.options.release = release_dirty;
    world.options.allocator_context = &variant->rubbish;
    world.ground = make_ground(kind, &world.options);
    drove_sim_options options;
    drove_sim_options_init(&options, sizeof options);
    options.ground = world.ground;
    options.kernel = &world.options;
    options.grass_span = 64;
    succeeds(drove_sim_create(&options, &world.sim, &last_error));
    succeeds(drove_flock_create(&world.options, &world.resident, &last_error));
    succeeds(drove_flock_create(&world.options, &world.steering_only, &last_error));
    return world;
}

static void close_world(World *world) {
    drove_goal_destroy(world->goal);
    drove_sim_destroy(world->sim);
    drove_ground_destroy(world->ground);
    drove_flock_destroy(world->resident);
    drove_flock_destroy(world->steering_only);
}

static const Call *any_call(World *world) {
    static const Call *const tables[] = {kernel_calls, ground_calls, sheep_calls, dog_calls,
                                         people_calls, site_calls,   unit_calls,  planning_calls};
    const Call *table = tables[below(world, sizeof tables / sizeof tables[0])];
    size_t count = 0;
    while (table[count].make) count++;
    return &table[below(world, count)];
}

static void stray_and_roll_back(World *world) {
    enum { CALLS = 12 };
    const World before = *world;
    drove_snapshot *snapshots[3] = {0};
    succeeds(drove_sim_snapshot(world->sim, &snapshots[0], &last_error));
    succeeds(drove_flock_snapshot(world->resident, &snapshots[1], &last_error));
    succeeds(drove_flock_snapshot(world->steering_only, &snapshots[2], &last_error));
    world->will_roll_back = true;
    for (int n = 0; n < CALLS; n++) any_call(world)->make(world);
    succeeds(drove_sim_roll_back(world->sim, snapshots[0], &last_error));
    succeeds(drove_flock_roll_back(world->resident, snapshots[1], &last_error));
    succeeds(drove_flock_roll_back(world->steering_only, snapshots[2], &last_error));
    for (int n = 0; n < 3; n++) drove_snapshot_destroy(snapshots[n]);
    *world = before;
}

typedef struct Outcome {
    uint64_t results, flock, sim;
} Outcome;

static Outcome make_calls(GroundKind kind, uint64_t seed, Variant variant) {
    enum { CALLS = 400 };
    World world = open_world(kind, &variant);
    for (uint64_t number = 0; number < CALLS; number++) {
        if (variant.strays && number % 16 == seed % 16) stray_and_roll_back(&world);
        /* Seeded afresh, so that leaving one call out does not change the next. */
        world.random = (seed * 4 + kind) << 32 | number << 16;
        const Call *call = any_call(&world);
        if (variant.rubbish >= 0) dirty_the_stack(variant.rubbish);
        if (variant.reads || !call->read_only) call->make(&world);
    }
    Outcome outcome = {world.digest, drove_flock_hash(world.resident), drove_sim_hash(world.sim)};
    close_world(&world);
    return outcome;
}

static void try_sequences(GroundKind kind) {
    const char *asked = getenv("DROVE_RANDOM_SEEDS");
    for (uint64_t seed = asked ? strtoull(asked, NULL, 10) : 8; seed > 0; seed--) {
        Outcome plain = make_calls(kind, seed, (Variant){DROVE_ISA_BEST, -1, true});
        Outcome dirty = make_calls(kind, seed, (Variant){DROVE_ISA_SCALAR, 0xfe, true});
        Outcome unwatched = make_calls(kind, seed, (Variant){DROVE_ISA_BEST, 0xff, false});
        Outcome strayed = make_calls(kind, seed, (Variant){DROVE_ISA_BEST, -1, true, true});
        if (memcmp(&plain, &strayed, sizeof plain) != 0)
            fail_msg("seed %d: a rollback has left something behind", (int)seed);
        if (plain.results != dirty.results || plain.flock != dirty.flock || plain.sim != dirty.sim)
            fail_msg("seed %d: results depend on unset memory or the instruction set", (int)seed);
        if (plain.flock != unwatched.flock || plain.sim != unwatched.sim)
            fail_msg("seed %d: a call that only looks has changed the state", (int)seed);
    }
}

TEST(on_open_ground) { try_sequences(OPEN); }
TEST(on_fenced_ground) { try_sequences(FENCED); }
TEST(on_a_mesh) { try_sequences(MESHED); }
TEST(on_floors) { try_sequences(STACKED); }

RUN_TESTS(T(on_open_ground), T(on_fenced_ground), T(on_a_mesh), T(on_floors))
