#include "golden.h"

#include <stdbool.h>

#define POINTS(array) drove_doubles(&(array)[0][0], &(array)[0][1], sizeof(array)[0])

static drove_ground *make_ground(void) {
    static const double field[][2] = {{0, 0}, {130, -3}, {125, 70}, {2, 64}};
    static const double rock[][2] = {{30, 30}, {37, 31}, {33, 38}};
    static const double fence[][2] = {{60, -1}, {61, 30}};
    static const double gate[][2] = {{61, 30}, {61.5, 34}};
    static const double grass[][2] = {{5, 5}, {80, 8}, {40, 60}};
    const drove_shape shapes[] = {
        {DROVE_FIELD, 4, POINTS(field), NULL}, {DROVE_OBSTACLE, 3, POINTS(rock), NULL},
        {DROVE_FENCE, 2, POINTS(fence), NULL}, {DROVE_GATE, 2, POINTS(gate), NULL},
        {DROVE_GRASS, 3, POINTS(grass), NULL},
    };
    drove_ground_plan plan;
    drove_ground_plan_init(&plan, sizeof plan);
    static const double corners[][2] = {{-5, -9}, {140, -9}, {140, 80},
                                        {-5, 80}, {50, 40},  {70, 80}};
    static const float heights[] = {0, 3, 1, 2, 9, 0};
    static const uint32_t triangles[] = {0, 1, 4, 1, 2, 4, 3, 0, 4, 5, 3, 4};
    plan.vertices = POINTS(corners);
    plan.heights = drove_strided(heights, 0);
    plan.vertex_count = 6;
    plan.triangles = triangles;
    plan.triangle_count = 4;
    plan.shapes = shapes;
    plan.shape_count = sizeof shapes / sizeof shapes[0];
    drove_ground *ground;
    drove_ground_create(&plan, &ground, NULL);
    return ground;
}

static bool populate(drove_sim *sim) {
    static const double west[][2] = {{3, 3}, {90, 3}, {90, 60}, {3, 60}};
    static const double round[][2] = {{55, 32}, {20, 20}};
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    dog.x = 45;
    dog.y = 30;
    dog.policy = "patrol";
    dog.loop = 1;
    dog.path = POINTS(round);
    dog.path_count = 2;
    static const double pen[][2] = {{100, 5}, {120, 5}, {110, 25}};
    drove_dog_options other = dog;
    const char *const policies[] = {"standoff", "collect-drive", "shepherd", "learned", "player"};
    for (size_t p = 0; p < sizeof policies / sizeof policies[0]; p++, other.y += 8) {
        other.policy = policies[p];
        if (drove_sim_add_dog(sim, &other, NULL, NULL) != DROVE_OK) return false;
    }
    return drove_sim_set_pen(sim, POINTS(pen), 3, NULL) == DROVE_OK &&
           drove_sim_scatter(sim, 2200, POINTS(west), 4, NULL) == DROVE_OK &&
           drove_sim_scatter(sim, 40, (drove_vectors){0}, 0, NULL) == DROVE_OK &&
           drove_sim_add_dog(sim, &dog, NULL, NULL) == DROVE_OK;
}

/* Two streams that meet at the gate, among the sheep. */
static bool add_people(drove_sim *sim) {
    enum { COUNT = 240 };
    static const double east[][2] = {{64, 30}, {70, 31}, {66, 36}};
    static const double west[][2] = {{50, 25}};
    static const double start[][2] = {{55, 26}, {66, 26}, {66, 37}, {55, 37}};
    uint32_t bits[COUNT];
    for (uint32_t n = 0; n < COUNT; n++) bits[n] = n % 3 == 0;
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = COUNT - 1;
    people.goal = drove_strided(bits, 0);
    people.leaves = drove_strided(bits + 1, 0);
    return drove_sim_set_goal(sim, 0, POINTS(east), 3, NULL) == DROVE_OK &&
           drove_sim_set_goal(sim, 1, POINTS(west), 1, NULL) == DROVE_OK &&
           drove_sim_scatter_people(sim, &people, POINTS(start), 4, NULL) == DROVE_OK;
}

/* Draws of every kind, a journey, and a queue at the gate. */
static bool add_plans(drove_sim *sim) {
    static const double start[][2] = {{52, 26}, {58, 26}, {58, 37}, {52, 37}};
    const drove_stage stage = {0, {DROVE_LOGNORMAL, -2, 0.5, 0, 1}, 0};
    const drove_journey journey = {sizeof journey, {DROVE_LOGNORMAL, -2, 1, 0, 9}, &stage, 1};
    const drove_announcement alarm = {sizeof alarm, 2.8, 1, 1, 1, 0};
    drove_entry entry;
    drove_entry_init(&entry, sizeof entry);
    entry.corners = POINTS(start);
    entry.corner_count = 4;
    entry.count = 40;
    entry.first_seconds = 2;
    entry.per_second = 40;
    entry.speed = (drove_distribution){DROVE_NORMAL, 1.34, 0.26, 0.5, 2.2};
    entry.goal = entry.group = 1;
    entry.journey = 0;
    return drove_sim_set_journey(sim, 0, &journey, NULL) == DROVE_OK &&
           drove_sim_set_entry(sim, 0, &entry, NULL) == DROVE_OK &&
           drove_sim_announce(sim, &alarm, NULL) == DROVE_OK &&
           drove_sim_set_gate_capacity(sim, 0, 0, 10, NULL) == DROVE_OK;
}

uint64_t golden_sim_run(drove_options kernel) {
    static const uint32_t leaving[] = {700, 3, 41};
    drove_ground *ground = make_ground();
    drove_sim_options options;
    drove_sim_options_init(&options, sizeof options);
    options.kernel = &kernel;
    options.ground = ground;
    options.seed = 7;
    drove_sim *sim = NULL;
    bool sound = ground && drove_sim_create(&options, &sim, NULL) == DROVE_OK && populate(sim);
    for (int step = 0; sound && step < 100; step++) {
        if (step == 0) sound = drove_sim_set_gate(sim, 0, 1, NULL) == DROVE_OK;
        if (step == 60) sound = add_people(sim) && add_plans(sim);
        if (step == 80) sound = drove_sim_set_gate(sim, 0, 0, NULL) == DROVE_OK;
        if (step == 50) sound = drove_sim_remove(sim, leaving, 3, NULL) == DROVE_OK;
        drove_sim_step(sim);
    }
    uint64_t hash = sound ? drove_sim_hash(sim) : 0;
    drove_sim_destroy(sim);
    drove_ground_destroy(ground);
    return hash;
}
