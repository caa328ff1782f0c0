#include "trials.h"

#include <stdio.h>
#include <unistd.h>

/* The mean, over people, of the squared balance of the two streams in their own strip of floor. */
static double lane_order(const Crowd *crowd, double from, double to) {
    const double half_width = 0.3; /* m */
    const double half_length = 4;  /* m */
    double sum = 0;
    double people = 0;
    for (const PersonSnapshot *a = crowd->people; a < crowd->people + crowd->count; a++) {
        if (a->at.x < from || a->at.x > to) continue;
        double balance = 0;
        double near = 0;
        for (const PersonSnapshot *b = crowd->people; b < crowd->people + crowd->count; b++) {
            if (fabs(b->at.x - a->at.x) > half_length || fabs(b->at.y - a->at.y) > half_width)
                continue;
            balance += b->goal ? 1 : -1;
            near++;
        }
        sum += pow(balance / near, 2);
        people++;
    }
    return sum / people;
}

/* The crowd is so long that the thinning at its ends does not reach the middle in time. */
static Trial walk_a_corridor(double width, double density, uint32_t ways, uint64_t seed) {
    const double length = 240; /* m of crowd */
    const double middle = 30;  /* m to either side, where it is measured */
    const double from = 10;    /* s */
    const double to = 30;
    enum { STRETCHES = 24 };
    Crowd crowd = crowd_on(SHAPES(SHAPE(DROVE_FIELD, BOX(-length, 0, length, width))), seed);
    add_goal(&crowd, POSITIONS(BOX(length - 2, 0, length, width)));
    add_goal(&crowd, POSITIONS(BOX(-length, 0, 2 - length, width)));
    /* A stretch at a time, so that the density is even along it. */
    for (int n = 0; n < STRETCHES; n++) {
        double begin = length * n / STRETCHES - length / 2;
        double each = density * length * width / ways / STRETCHES;
        for (uint32_t way = 0; way < ways; way++)
            scatter_people(&crowd, (size_t)(round(each * (n + 1)) - round(each * n)), way, true,
                           POSITIONS(BOX(begin, 0, begin + length / STRETCHES, width)));
    }
    double distance = 0;
    double samples = 0;
    double steps = 0;
    double *was_at = allocate(drove_sim_count_people(crowd.farm.sim), sizeof *was_at);
    while (seconds_of(&crowd) < to) {
        watch_step(&crowd);
        for (const PersonSnapshot *one = crowd.people; one < crowd.people + crowd.count; one++) {
            if (seconds_of(&crowd) > from && fabs(one->at.x) < middle) {
                distance += (one->at.x - was_at[one->id]) * (one->goal ? -1 : 1);
                samples++;
            }
            was_at[one->id] = one->at.x;
        }
        steps += seconds_of(&crowd) > from;
    }
    Trial trial = {distance / samples / sim_stats(&crowd.farm).step_seconds, crowd.worst_overlap,
                   samples / steps / (2 * middle * width), lane_order(&crowd, -middle, middle)};
    free(was_at);
    close_crowd(&crowd);
    return trial;
}

Trial walk_one_way(double width, double density, uint64_t seed) {
    return walk_a_corridor(width, density, 1, seed);
}
Trial walk_two_ways(double width, double density, uint64_t seed) {
    return walk_a_corridor(width, density, 2, seed);
}

/* People per second from the first to the last that goes below this y. All must leave afterwards.
 */
static Trial count_crossings(Crowd *crowd, double y, double limit) {
    size_t count = drove_sim_count_people(crowd->farm.sim);
    double first = INFINITY;
    size_t before = count;
    while (before && seconds_of(crowd) < limit) {
        watch_step(crowd);
        before = 0;
        for (size_t n = 0; n < crowd->count; n++) before += crowd->people[n].at.y > y;
        if (before < count) first = fmin(first, seconds_of(crowd));
    }
    double flow = (double)(count - 1) / (seconds_of(crowd) - first);
    bool all_pass =
        watch_until_done(crowd, limit) < INFINITY && !drove_sim_count_people(crowd->farm.sim);
    Trial trial = {all_pass ? flow : 0, crowd->worst_overlap};
    close_crowd(crowd);
    return trial;
}

Trial pass_a_gap(double width, double thickness, uint32_t count, uint64_t seed) {
    double half = width / 2;
    drove_shape_kind kind = thickness > 0 ? DROVE_OBSTACLE : DROVE_FENCE;
    drove_shape shapes[] = {SHAPE(DROVE_FIELD, BOX(-8, -10, 8, 16)),
                            SHAPE(kind, BOX(-8, 0, -half, -thickness)),
                            SHAPE(kind, BOX(half, 0, 8, -thickness))};
    if (thickness == 0) shapes[1].count = shapes[2].count = 2;
    Crowd crowd = crowd_on(shapes, 3, seed);
    uint32_t goal = add_goal(&crowd, POSITIONS(BOX(-8, -10, 8, -8)));
    scatter_people(&crowd, count, goal, true, POSITIONS(BOX(-6, 1, 6, 1 + count / 25.0)));
    Trial trial = count_crossings(&crowd, 0, 60 + count / width);
    trial.value /= width;
    return trial;
}

Trial cross_a_circle(double radius, uint32_t count, uint64_t seed) {
    const double jitter = 0.01; /* m, but none for seed 1, which is the hardest case */
    Crowd crowd = crowd_on(NULL, 0, seed);
    uint64_t random = seed;
    for (uint32_t n = 0; n < count; n++) {
        double angle = 6.283185307179586 * n / count;
        double out = radius + (seed > 1) * jitter * next_random(&random);
        add_person_bound_for(&crowd, (Position){out * cos(angle), out * sin(angle)},
                             (Position){-radius * cos(angle), -radius * sin(angle)});
    }
    Trial trial = {watch_until_done(&crowd, 400), crowd.worst_overlap};
    for (const PersonSnapshot *one = crowd.people; one < crowd.people + crowd.count; one++)
        if (distance_between(one->at, one->own_goal) > 1.5) trial.value = INFINITY;
    close_crowd(&crowd);
    return trial;
}

static drove_scene *scene_from(const char *path) {
    drove_scene *scene;
    succeeds(drove_scene_read(path, &scene, &last_error));
    return scene;
}

static Crowd crowd_on_the_ground_of(const drove_scene *scene, uint64_t seed, bool ignores_crowd) {
    drove_sim_options options;
    drove_scene_options(scene, &options, sizeof options);
    options = options_on(options.ground, seed);
    options.ignores_crowd = ignores_crowd;
    Crowd crowd = {0};
    succeeds(drove_sim_create(&options, &crowd.farm.sim, &last_error));
    return crowd;
}

/* Two rooms by two, with one door in each inner wall. */
static const char small_building[] =
    "field: [1, 1, 32, 32]\n"
    "obstacles: [[16, 1, 17, 9], [16, 10, 17, 20], [16, 21, 17, 32],\n"
    "            [1, 16, 5, 17], [6, 16, 27, 17], [28, 16, 32, 17]]\n";

Trial cross_rooms(const char *map, uint32_t count, uint64_t seed) {
    char path[] = "/tmp/drove-scene-XXXXXX";
    FILE *text = fdopen(mkstemp(path), "w");
    assert_non_null(text);
    if (map) fprintf(text, "ground: {file: '%s'}\n", map);
    fprintf(text, "%sflocks: []\n", map ? "" : small_building);
    fclose(text);
    drove_scene *scene = scene_from(path);
    unlink(path);
    Crowd crowd = crowd_on_the_ground_of(scene, seed, false);
    double far = map ? 49 : 17;
    add_goal(&crowd, POSITIONS(BOX(far + 4, far + 4, far + 11, far + 11)));
    add_goal(&crowd, POSITIONS(BOX(5, 5, 12, 12)));
    scatter_people(&crowd, count / 2, 0, true, POSITIONS(BOX(1, 1, 16, 16)));
    scatter_people(&crowd, count / 2, 1, true, POSITIONS(BOX(far, far, far + 15, far + 15)));
    Trial trial = {watch_until_done(&crowd, map ? 1200 : 400), crowd.worst_overlap};
    if (drove_sim_count_people(crowd.farm.sim)) trial.value = INFINITY;
    close_crowd(&crowd);
    drove_scene_destroy(scene);
    return trial;
}

Trial pass_the_real_bottleneck(const char *scene_path, const char *start_path) {
    drove_scene *scene = scene_from(scene_path);
    drove_agent_file *start;
    succeeds(drove_agent_file_read(start_path, &start, &last_error));
    drove_agents agents;
    drove_agent_file_agents(start, &agents, sizeof agents);
    /* They would otherwise squeeze round the back of the barriers, which the real ones were not to.
     */
    Crowd crowd = crowd_on_the_ground_of(scene, 1, true);
    uint32_t goal = add_goal(&crowd, POSITIONS(BOX(-1, -2, 1, -1.5)));
    for (size_t n = 0; n < agents.count; n++) {
        const double *x =
            (const void *)((const char *)agents.position.x + n * agents.position.stride);
        const double *y =
            (const void *)((const char *)agents.position.y + n * agents.position.stride);
        add_person(&crowd, (Position){*x, *y}, goal, true);
    }
    Trial trial = count_crossings(&crowd, 0, 300);
    drove_agent_file_destroy(start);
    drove_scene_destroy(scene);
    return trial;
}
