#include "farm.h"

drove_ground_plan plan_of(const drove_shape *shapes, size_t count) {
    drove_ground_plan plan;
    drove_ground_plan_init(&plan, sizeof plan);
    plan.shapes = shapes;
    plan.shape_count = count;
    return plan;
}

drove_sim_options options_on(const drove_ground *ground, uint64_t seed) {
    static drove_options kernel;
    drove_options_init(&kernel, sizeof kernel);
    kernel.threads = 1; /* tests run side by side, and idle OpenMP threads spin */
    drove_sim_options options;
    drove_sim_options_init(&options, sizeof options);
    options.ground = ground;
    options.seed = seed;
    options.kernel = &kernel;
    return options;
}

Farm farm_on(const drove_ground_plan *plan, uint64_t seed) {
    Farm farm = {0};
    succeeds(drove_ground_create(plan, &farm.ground, &last_error));
    drove_sim_options options = options_on(farm.ground, seed);
    succeeds(drove_sim_create(&options, &farm.sim, &last_error));
    return farm;
}

Farm farm_of(const drove_shape *shapes, size_t count, uint64_t seed) {
    drove_ground_plan plan = plan_of(shapes, count);
    return farm_on(&plan, seed);
}

void close_farm(Farm *farm) {
    drove_sim_destroy(farm->sim);
    drove_ground_destroy(farm->ground);
    free(farm->sheep);
}

void scatter(Farm *farm, size_t count, drove_vectors corners, size_t corner_count) {
    succeeds(drove_sim_scatter(farm->sim, count, corners, corner_count, &last_error));
}

void add_sheep_at(Farm *farm, double x, double y, float vx, float vy, uint32_t state) {
    float alarm = state == DROVE_STRESSED;
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = 1;
    sheep.position = drove_doubles(&x, &y, 0);
    sheep.velocity = drove_floats(&vx, &vy, 0);
    sheep.state = drove_strided(&state, 0);
    sheep.alarm = drove_strided(&alarm, 0);
    succeeds(drove_sim_add(farm->sim, &sheep, &last_error));
}

uint32_t add_dog_at(Farm *farm, double x, double y, const char *policy) {
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    dog.x = x;
    dog.y = y;
    dog.policy = policy;
    uint32_t id = 0;
    succeeds(drove_sim_add_dog(farm->sim, &dog, &id, &last_error));
    return id;
}

void add_patrol_dog(Farm *farm, float speed, drove_vectors path, size_t count) {
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    dog.x = *(double *)path.x;
    dog.y = *(double *)path.y;
    dog.policy = "patrol";
    dog.speed = speed;
    dog.path = path;
    dog.path_count = count;
    succeeds(drove_sim_add_dog(farm->sim, &dog, NULL, &last_error));
}

drove_dog dog_of(const Farm *farm, uint32_t index) {
    drove_dog dog;
    assert_true(drove_sim_dog(farm->sim, index, &dog, sizeof dog));
    return dog;
}

void set_in_states(Farm *farm, size_t offset, float value) {
    drove_state state;
    for (uint32_t s = 0; drove_sim_state(farm->sim, s, &state, sizeof state); s++) {
        memcpy((char *)&state + offset, &value, sizeof value);
        succeeds(drove_sim_set_state(farm->sim, s, &state, &last_error));
    }
}

void set_in_traits(Farm *farm, size_t offset, float value) {
    drove_traits traits;
    drove_sim_traits(farm->sim, &traits, sizeof traits);
    memcpy((char *)&traits + offset, &value, sizeof value);
    succeeds(drove_sim_set_traits(farm->sim, &traits, &last_error));
}

const SheepSnapshot *snapshot_sheep(Farm *farm) {
    free(farm->sheep);
    farm->count = drove_sim_count(farm->sim);
    SheepSnapshot *first = farm->sheep = allocate(farm->count, sizeof *first);
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = farm->count;
    sheep.position = drove_doubles(&first->at.x, &first->at.y, sizeof *first);
    sheep.shown = drove_doubles(&first->shown.x, &first->shown.y, sizeof *first);
    sheep.velocity = drove_floats(&first->vx, &first->vy, sizeof *first);
    sheep.heading = drove_floats(&first->heading_x, &first->heading_y, sizeof *first);
    sheep.alarm = drove_strided(&first->alarm, sizeof *first);
    sheep.height = drove_strided(&first->height, sizeof *first);
    sheep.normal = drove_strided(first->normal, sizeof *first);
    sheep.id = drove_strided(&first->id, sizeof *first);
    sheep.state = drove_strided(&first->state, sizeof *first);
    succeeds(drove_sim_read(farm->sim, &sheep, &last_error));
    return first;
}

drove_sim_stats sim_stats(const Farm *farm) {
    drove_sim_stats stats;
    drove_sim_measure(farm->sim, &stats, sizeof stats);
    return stats;
}

static long steps_in(const Farm *farm, double seconds) {
    return lround(seconds / sim_stats(farm).step_seconds);
}

void run_for(Farm *farm, double seconds) {
    for (long step = steps_in(farm, seconds); step > 0; step--) drove_sim_step(farm->sim);
    snapshot_sheep(farm);
}

static double orientation(Position a, Position b, Position c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void check_move(const Farm *farm, Position from, Position to) {
    if (!drove_ground_walkable(farm->ground, to.x, to.y))
        fail_msg("(%f, %f) is not walkable", to.x, to.y);
    drove_wall wall;
    for (size_t w = 0; drove_ground_wall(farm->ground, w, &wall); w++) {
        Position a = {wall.x0, wall.y0};
        Position b = {wall.x1, wall.y1};
        if (orientation(a, b, from) * orientation(a, b, to) < 0 &&
            orientation(from, to, a) * orientation(from, to, b) <= 0 &&
            !drove_sim_gate_is_open(farm->sim, wall.gate))
            fail_msg("(%f, %f) to (%f, %f) crosses wall %zu", from.x, from.y, to.x, to.y, w);
    }
}

static void read_positions(Farm *farm, Position *positions) {
    snapshot_sheep(farm);
    for (size_t s = 0; s < farm->count; s++) positions[s] = farm->sheep[s].at;
    drove_dog dog;
    for (uint32_t d = 0; drove_sim_dog(farm->sim, d, &dog, sizeof dog); d++)
        positions[farm->count + d] = (Position){dog.x, dog.y};
}

void run_checking_walls(Farm *farm, double seconds) {
    size_t count = drove_sim_count(farm->sim) + sim_stats(farm).dogs;
    Position *before = allocate(count, sizeof *before);
    Position *after = allocate(count, sizeof *after);
    read_positions(farm, before);
    for (long step = steps_in(farm, seconds); step > 0; step--) {
        drove_sim_step(farm->sim);
        read_positions(farm, after);
        for (size_t n = 0; n < count; n++) check_move(farm, before[n], after[n]);
        memcpy(before, after, count * sizeof *before);
    }
    free(before);
    free(after);
}

Position centre_of(const Farm *farm) {
    Position sum = {0, 0};
    for (size_t s = 0; s < farm->count; s++) {
        sum.x += farm->sheep[s].at.x;
        sum.y += farm->sheep[s].at.y;
    }
    return (Position){sum.x / (double)farm->count, sum.y / (double)farm->count};
}

double spread_of(const Farm *farm) {
    Position centre = centre_of(farm);
    double sum = 0;
    for (size_t s = 0; s < farm->count; s++) sum += distance_between(farm->sheep[s].at, centre);
    return sum / (double)farm->count;
}

double polarisation_of(const Farm *farm) {
    Position sum = {0, 0};
    for (size_t s = 0; s < farm->count; s++) {
        sum.x += farm->sheep[s].heading_x;
        sum.y += farm->sheep[s].heading_y;
    }
    return hypot(sum.x, sum.y) / (double)farm->count;
}
