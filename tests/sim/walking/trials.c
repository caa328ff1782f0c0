#include "trials.h"

#include <stdio.h>
#include <string.h>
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

/* m of crowd in a corridor. The thinning at its ends does not reach the middle in time. */
#define LENGTH 240.0

static void add_ends(Crowd *crowd, double width) {
    add_goal(crowd, POSITIONS(BOX(LENGTH - 2, 0, LENGTH, width)));
    add_goal(crowd, POSITIONS(BOX(-LENGTH, 0, 2 - LENGTH, width)));
}

static Crowd corridor_of(double width, uint64_t seed) {
    Crowd crowd = crowd_on(SHAPES(SHAPE(DROVE_FIELD, BOX(-LENGTH, 0, LENGTH, width))), seed);
    add_ends(&crowd, width);
    return crowd;
}

/* A stretch at a time, so that the density is even along it. */
static void fill_corridor(Crowd *crowd, double width, double density, uint32_t goal) {
    enum { STRETCHES = 24 };
    const double each = density * LENGTH * width / STRETCHES;
    for (int n = 0; n < STRETCHES; n++) {
        double begin = LENGTH * n / STRETCHES - LENGTH / 2;
        scatter_people(crowd, (size_t)(round(each * (n + 1)) - round(each * n)), goal, true,
                       POSITIONS(BOX(begin, 0, begin + LENGTH / STRETCHES, width)));
    }
}

static Trial walk_a_corridor(Crowd crowd, double width) {
    const double middle = 30; /* m to either side, where it is measured */
    const double from = 10;   /* s */
    const double to = 30;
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
    Crowd crowd = corridor_of(width, seed);
    fill_corridor(&crowd, width, density, 0);
    return walk_a_corridor(crowd, width);
}

Trial walk_two_ways(double width, double density, uint64_t seed) {
    Crowd crowd = corridor_of(width, seed);
    for (uint32_t goal = 0; goal < 2; goal++) fill_corridor(&crowd, width, density / 2, goal);
    return walk_a_corridor(crowd, width);
}

/* With an even seed they start off the middle of the lane. */
Trial walk_in_file(double density, uint64_t seed) {
    const double width = 0.6; /* m */
    Crowd crowd = corridor_of(width, seed);
    uint64_t random = seed;
    for (int n = 0; n < density * LENGTH; n++) {
        const Position at = {n / density - LENGTH / 2,
                             width / 2 + (seed % 2 ? 0 : 0.2 * (next_random(&random) - 0.5))};
        const uint32_t id = add_person(&crowd, at, 0, true);
        drove_people slower = people_batch(1);
        slower.speed = drove_strided(&(float){1.2f}, 0);
        succeeds(drove_sim_send_people(crowd.farm.sim, &id, &slower, &last_error));
    }
    return walk_a_corridor(crowd, width);
}

Trial take_stairs(bool goes_up, double density, uint64_t seed) {
    const double width = 2; /* m */
    const float top = (float)LENGTH * 0.57735f;
    drove_ground_plan plan;
    drove_ground_plan_init(&plan, sizeof plan);
    const double corners[] = {BOX(-LENGTH, 0, LENGTH, width)};
    const float heights[] = {-top, top, top, -top};
    plan.vertices = view_of_pairs(corners);
    plan.heights = drove_strided(heights, 0);
    plan.vertex_count = 4;
    plan.triangles = (const uint32_t[]){0, 1, 2, 0, 2, 3};
    plan.triangle_count = 2;
    Crowd crowd = {.farm = farm_on(&plan, seed)};
    add_ends(&crowd, width);
    fill_corridor(&crowd, width, density, !goes_up);
    return walk_a_corridor(crowd, width);
}

/* Where a room stands in the scene. */
typedef struct Frame {
    Position origin, along;
} Frame;

#define AS_DRAWN ((Frame){{0, 0}, {1, 0}})

static drove_vectors box_in(Frame frame, double x0, double y0, double x1, double y1,
                            Position corners[4]) {
    const double drawn[] = {BOX(x0, y0, x1, y1)};
    for (size_t c = 0; c < 4; c++)
        corners[c] = (Position){
            frame.origin.x + drawn[2 * c] * frame.along.x - drawn[2 * c + 1] * frame.along.y,
            frame.origin.y + drawn[2 * c] * frame.along.y + drawn[2 * c + 1] * frame.along.x};
    return view_of_pairs(&corners->x);
}

static double y_in(Frame frame, Position at) {
    return (at.y - frame.origin.y) * frame.along.x - (at.x - frame.origin.x) * frame.along.y;
}

/* People per second from the first to the last that goes below the x axis. All must leave
 * afterwards.
 */
static Trial count_crossings(Crowd *crowd, Frame frame, double limit) {
    size_t count = drove_sim_count_people(crowd->farm.sim);
    double first = INFINITY;
    size_t before = count;
    while (before && seconds_of(crowd) < limit) {
        watch_step(crowd);
        before = 0;
        for (size_t n = 0; n < crowd->count; n++) before += y_in(frame, crowd->people[n].at) > 0;
        if (before < count) first = fmin(first, seconds_of(crowd));
    }
    double flow = (double)(count - 1) / (seconds_of(crowd) - first);
    bool all_pass =
        watch_until_done(crowd, limit) < INFINITY && !drove_sim_count_people(crowd->farm.sim);
    Trial trial = {all_pass ? flow : 0, crowd->worst_overlap};
    close_crowd(crowd);
    return trial;
}

Trial pass_a_gap(Gap gap, uint64_t seed) {
    uint64_t random = seed * 0x9e3779b97f4a7c15u;
    const double angle = 6.283185307179586 * next_random(&random);
    const Frame frame = {{10 * next_random(&random), 10 * next_random(&random)},
                         {cos(angle), sin(angle)}};
    const double half = gap.width / 2;
    const double depth = 1 + gap.count / 20.0; /* m, of the crowd at the start */
    const drove_shape_kind kind = gap.thickness > 0 ? DROVE_OBSTACLE : DROVE_FENCE;
    const size_t count = gap.thickness > 0 ? 4 : 2;
    Position corners[3][4];
    const drove_shape shapes[] = {
        {DROVE_FIELD, 4, box_in(frame, -4, -7, 4, depth, corners[0]), NULL},
        {kind, count, box_in(frame, -5, 0, -half, -gap.thickness, corners[1]), NULL},
        {kind, count, box_in(frame, half, 0, 5, -gap.thickness, corners[2]), NULL}};
    Crowd crowd = crowd_on(shapes, 3, seed);
    drove_sim_options options = options_on(crowd.farm.ground, seed);
    if (gap.step_seconds > 0) options.step_seconds = gap.step_seconds;
    drove_sim_destroy(crowd.farm.sim);
    succeeds(drove_sim_create(&options, &crowd.farm.sim, &last_error));
    const uint32_t goal = add_goal(&crowd, box_in(frame, -4, -7, 4, -6, corners[0]), 4);
    scatter_people(&crowd, gap.count, goal, true, box_in(frame, -4, 1, 4, depth, corners[0]), 4);
    return count_crossings(&crowd, frame, 60 + gap.count / gap.width);
}

/* Adds those who are due. `next` holds the time and place of the next, or a time of INFINITY. */
static uint32_t let_in(Crowd *crowd, FILE *entries, double next[3], uint64_t *random) {
    const double jitter = 0.01; /* m */
    uint32_t count = 0;
    for (char line[100]; next[0] <= seconds_of(crowd);) {
        if (next[0] >= 0) {
            add_person(crowd, (Position){next[1] + jitter * next_random(random), next[2]}, 0, true);
            count++;
        }
        char *comma = fgets(line, sizeof line, entries) ? strchr(line, ',') : NULL;
        for (int n = 0; n < 3; n++) next[n] = comma ? strtod(comma + 1, &comma) : INFINITY;
    }
    return count;
}

/* The density is that of the 2 m before the gap, while the middle three fifths pass. */
Trial pass_the_wide_bottleneck(const char *entries_path, uint64_t seed) {
    enum { COUNT = 348 };
    Crowd crowd = crowd_on(SHAPES(SHAPE(DROVE_FIELD, BOX(-2.25, -8.5, 4, 6.25)),
                                  SHAPE(DROVE_OBSTACLE, BOX(-2.25, -0.53, -0.6, 0.53)),
                                  SHAPE(DROVE_OBSTACLE, BOX(2.4, -0.53, 4, 0.53))),
                           seed);
    add_goal(&crowd, POSITIONS(BOX(-2.25, 5.25, 4, 6.25)));
    FILE *entries = fopen(entries_path, "r");
    assert_non_null(entries);
    assert_non_null(fgets((char[100]){0}, 100, entries));
    double next[3] = {-1};
    double first = INFINITY;
    double density = 0;
    double samples = 0;
    for (uint32_t entered = 0, through = 0; through < COUNT && seconds_of(&crowd) < 200;) {
        through = entered += let_in(&crowd, entries, next, &seed);
        watch_step(&crowd);
        uint32_t in_front = 0;
        for (const PersonSnapshot *one = crowd.people; one < crowd.people + crowd.count; one++) {
            through -= one->at.y < 0;
            in_front += fabs(one->at.x - 0.9) < 1.5 && fabs(one->at.y + 1.53) < 1;
        }
        if (through) first = fmin(first, seconds_of(&crowd));
        if (through < COUNT / 5 || through > COUNT - COUNT / 5) continue;
        density += in_front / 6.0;
        samples++;
    }
    fclose(entries);
    Trial trial = {(COUNT - 1) / (seconds_of(&crowd) - first), crowd.worst_overlap,
                   density / samples};
    close_crowd(&crowd);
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
    Trial trial = count_crossings(&crowd, AS_DRAWN, 300);
    drove_agent_file_destroy(start);
    drove_scene_destroy(scene);
    return trial;
}
