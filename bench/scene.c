#include "scene.h"

#include "cli/messages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

drove_profile standard_profile(void) {
    drove_profile profile;
    drove_profile_init(&profile, sizeof profile);
    return profile;
}

static drove_profile profile_in(const Scene *scene, bool far_sighted) {
    drove_profile profile = standard_profile();
    if (scene->all_round) profile.view_degrees = 360;
    if (scene->sight > 0) profile.sight = scene->sight;
    if (far_sighted) profile.sight = FAR_SIGHT;
    if (scene->max_speed > 0) profile.max_speed = scene->max_speed;
    if (scene->pedestrians) profile.cohesion = profile.alignment = profile.separation = 0;
    profile.min_speed = scene->min_speed;
    return profile;
}

drove_profile usual_profile(const Scene *scene) { return profile_in(scene, false); }

drove_profile profile_of(const Scene *scene, uint32_t agent) {
    return profile_in(scene, scene->far_sighted && scene->far_sighted[agent]);
}

/* Marsaglia's xorshift with a multiplier on the way out. Adding 1 lets the seed be 0. */
double next_random(uint64_t *state) {
    uint64_t bits = *state + 1;
    bits ^= bits >> 12;
    bits ^= bits << 25;
    bits ^= bits >> 27;
    *state = bits - 1;
    return (double)(bits * 0x2545f4914f6cdd1du >> 11) * 0x1p-53;
}

typedef struct Offset {
    double x, y;
} Offset;

/* By rejection and not by sine and cosine, so that a scene is the same bits on every system. */
static Offset in_unit_disc(uint64_t *random) {
    for (;;) {
        double x = 2 * next_random(random) - 1;
        double y = 2 * next_random(random) - 1;
        if (x * x + y * y <= 1 && (x != 0 || y != 0)) return (Offset){x, y};
    }
}

static Agent random_agent_at(double x, double y, uint64_t *random) {
    Offset direction = in_unit_disc(random);
    double length = sqrt(direction.x * direction.x + direction.y * direction.y);
    return (Agent){(float)x, (float)y, (float)(direction.x / length), (float)(direction.y / length),
                   0,        0};
}

static Agent random_agent_in_square(Offset corner, double side, uint64_t *random) {
    double x = corner.x + side * next_random(random);
    double y = corner.y + side * next_random(random);
    return random_agent_at(x, y, random);
}

static double side_for(double count, double neighbours) {
    return standard_profile().sight * sqrt(3.14159265358979323846 * count / neighbours);
}

static Scene blank_scene(size_t count) {
    return (Scene){.agents = allocate(count, sizeof(Agent)), .count = (uint32_t)count};
}

/* Small seeds are mostly zero bits, which xorshift takes a while to forget. */
static uint64_t seeded(uint64_t seed) { return seed * 0x9e3779b97f4a7c15u; }

Scene uniform_share(uint32_t count, double neighbours, uint64_t seed, uint32_t begin,
                    uint32_t end) {
    Scene scene = blank_scene(end - begin);
    uint64_t random = seeded(seed);
    scene.side = (float)side_for(count, neighbours);
    for (uint32_t i = 0; i < end; i++) {
        Agent agent = random_agent_in_square((Offset){0, 0}, scene.side, &random);
        if (i >= begin) scene.agents[i - begin] = agent;
    }
    return scene;
}

Scene uniform_scene(uint32_t count, double neighbours, uint64_t seed) {
    return uniform_share(count, neighbours, seed, 0, count);
}

Scene volume_scene(uint32_t count, double neighbours, uint64_t seed) {
    const double unit_ball = 4 * 3.14159265358979323846 / 3;
    Scene scene = blank_scene(count);
    uint64_t random = seeded(seed);
    scene.is_volume = true;
    scene.side = (float)(standard_profile().sight * cbrt(unit_ball * count / neighbours));
    for (Agent *agent = scene.agents; agent < scene.agents + count; agent++) {
        *agent = random_agent_in_square((Offset){0, 0}, scene.side, &random);
        agent->z = (float)(scene.side * next_random(&random));
        /* Over a sphere, the height is spread evenly. */
        double rise = 2 * next_random(&random) - 1;
        double level = sqrt(1 - rise * rise);
        agent->vx = (float)(agent->vx * level);
        agent->vy = (float)(agent->vy * level);
        agent->vz = (float)rise;
    }
    return scene;
}

static Scene wrapped_square(uint32_t count, float sight, uint64_t seed) {
    const double area_each = 2; /* m^2 */
    Scene scene = blank_scene(count);
    uint64_t random = seeded(seed);
    /* A few agents are spread thinner, since a world must be two sights wide. */
    float side = (float)fmax(sqrt(area_each * count), 2 * sight);
    scene.period[0] = side;
    scene.period[1] = side;
    scene.sight = sight;
    for (uint32_t i = 0; i < count; i++)
        scene.agents[i] = random_agent_in_square((Offset){0, 0}, side, &random);
    return scene;
}

Scene torus_scene(uint32_t count, uint64_t seed) {
    Scene scene = wrapped_square(count, standard_profile().sight, seed);
    scene.all_round = true;
    scene.min_speed = 0.5f;
    scene.max_speed = 1;
    return scene;
}

Scene streams_scene(uint32_t count, uint64_t seed) {
    const float sight = 3;     /* m */
    const float radius = 0.2f; /* m */
    const float pace = 1.34f;  /* m/s */
    Scene scene = wrapped_square(count, sight, seed);
    scene.pedestrians = allocate(count, sizeof *scene.pedestrians);
    for (uint32_t i = 0; i < count; i++) {
        scene.pedestrians[i] = (Pedestrian){i % 2 ? -pace : pace, 0, radius};
        scene.agents[i].vx = scene.pedestrians[i].wanted_x;
        scene.agents[i].vy = 0;
    }
    return scene;
}

Scene scattered_scene(uint32_t count, double neighbours, uint64_t seed) {
    enum { ACROSS = 10, FLOCKS = ACROSS * ACROSS, PLOT_METRES = 10000 };
    Scene scene = blank_scene(count);
    uint64_t random = seeded(seed);
    double side = side_for(ceil((double)count / FLOCKS), neighbours);
    double max_offset = PLOT_METRES - side;
    Offset corners[FLOCKS];
    for (int flock = 0; flock < FLOCKS; flock++) {
        int column = flock % ACROSS - ACROSS / 2;
        int row = flock / ACROSS - ACROSS / 2;
        corners[flock].x = column * PLOT_METRES + max_offset * next_random(&random);
        corners[flock].y = row * PLOT_METRES + max_offset * next_random(&random);
    }
    for (uint32_t i = 0; i < count; i++)
        scene.agents[i] = random_agent_in_square(corners[i % FLOCKS], side, &random);
    return scene;
}

Scene pile_scene(uint32_t count, uint64_t seed) {
    Scene scene = blank_scene(count);
    uint64_t random = seeded(seed);
    double radius = standard_profile().sight / 2;
    scene.budget = 256;
    for (uint32_t i = 0; i < count; i++) {
        Offset at = in_unit_disc(&random);
        scene.agents[i] = random_agent_at(radius * at.x, radius * at.y, &random);
    }
    return scene;
}

/* Through a flock, which finds the origin that lets map coordinates fit in floats. */
Scene scene_from_file(const drove_agent_file *file) {
    drove_agents given;
    drove_agent_file_agents(file, &given, sizeof given);
    drove_flock *flock;
    drove_error error;
    Scene scene = blank_scene(given.count);
    scene.is_volume = given.position.z.data != NULL;
    drove_options options = options_for(&scene, DROVE_ISA_BEST, 1);
    require(drove_flock_create(&options, &flock, &error), &error);
    require(drove_flock_add(flock, &given, &error), &error);
    drove_arrays stored;
    drove_flock_arrays(flock, &stored, sizeof stored);
    for (size_t i = 0; i < given.count; i++)
        scene.agents[stored.index[i]] = (Agent){stored.x[i],
                                                stored.y[i],
                                                stored.vx[i],
                                                stored.vy[i],
                                                stored.z ? stored.z[i] : 0,
                                                stored.z ? stored.vz[i] : 0};
    drove_flock_destroy(flock);
    return scene;
}

drove_agents agents_of(const Scene *scene) {
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = scene->count;
    agents.position = drove_floats(&scene->agents->x, &scene->agents->y, sizeof(Agent));
    agents.velocity = drove_floats(&scene->agents->vx, &scene->agents->vy, sizeof(Agent));
    if (scene->is_volume) {
        agents.position.z = drove_strided(&scene->agents->z, sizeof(Agent));
        agents.velocity.z = drove_strided(&scene->agents->vz, sizeof(Agent));
    }
    if (scene->pedestrians) {
        agents.wanted = drove_floats(&scene->pedestrians->wanted_x, &scene->pedestrians->wanted_y,
                                     sizeof(Pedestrian));
        agents.radius = drove_strided(&scene->pedestrians->radius, sizeof(Pedestrian));
    }
    agents.profile = drove_strided(scene->far_sighted, 0);
    return agents;
}

drove_options options_for(const Scene *scene, drove_isa isa, uint32_t threads) {
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.isa = isa;
    options.threads = threads;
    options.budget = scene->budget;
    options.dimensions = scene->is_volume ? 3 : 2;
    options.wrap_x = scene->period[0];
    options.wrap_y = scene->period[1];
    options.wrap_z = scene->period[2];
    if (scene->side > 0) {
        options.min_x = options.min_y = options.min_z = 0;
        options.max_x = options.max_y = options.max_z = scene->side;
    }
    return options;
}

drove_flock *empty_flock_for(const Scene *scene, const drove_options *options) {
    drove_flock *flock;
    drove_error error;
    drove_profile profiles[] = {profile_in(scene, false), profile_in(scene, true)};
    require(drove_flock_create(options, &flock, &error), &error);
    require(drove_flock_set_profiles(flock, profiles, scene->far_sighted ? 2 : 1, &error), &error);
    return flock;
}

drove_flock *flock_for(const Scene *scene, const drove_options *options) {
    drove_flock *flock = empty_flock_for(scene, options);
    drove_error error;
    drove_agents agents = agents_of(scene);
    require(drove_flock_add(flock, &agents, &error), &error);
    return flock;
}

uint32_t *spatial_order(const Scene *scene) {
    drove_options options = options_for(scene, DROVE_ISA_BEST, 1);
    drove_flock *flock = flock_for(scene, &options);
    drove_arrays sorted;
    drove_flock_bin(flock);
    drove_flock_arrays(flock, &sorted, sizeof sorted);
    uint32_t *order = allocate(scene->count, sizeof *order);
    memcpy(order, sorted.index, scene->count * sizeof *order);
    drove_flock_destroy(flock);
    return order;
}

void free_scene(Scene *scene) {
    free(scene->agents);
    free(scene->far_sighted);
    free(scene->pedestrians);
    *scene = (Scene){0};
}
