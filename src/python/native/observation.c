#include "observation.h"

#include <math.h>
#include <stdlib.h>

static drove_status route_to_the_pen(Observer *observer, const drove_sim *sim, drove_error *error) {
    size_t count = 0;
    double x, y;
    while (drove_sim_pen_corner(sim, count, &x, &y)) count++;
    double(*corners)[2] = calloc(count + 1, sizeof *corners);
    if (!corners) return DROVE_OUT_OF_MEMORY;
    for (size_t c = 0; c < count; c++) {
        drove_sim_pen_corner(sim, c, &corners[c][0], &corners[c][1]);
        observer->pen_x += corners[c][0] / (double)count;
        observer->pen_y += corners[c][1] / (double)count;
    }
    double z = NAN;
    drove_sim_pen_corner(sim, 0, &x, &y, &z);
    drove_vectors pen = drove_doubles(&corners[0][0], &corners[0][1], sizeof *corners);
    pen.z = drove_strided(&z, 0);
    drove_status status =
        drove_goal_create(observer->open_ground, pen, count, 0, &observer->pen, error);
    free((void *)corners);
    return status;
}

static drove_status make_empty_simulation(const drove_ground *ground, drove_sim **sim,
                                          drove_error *error) {
    drove_options kernel;
    drove_options_init(&kernel, sizeof kernel);
    kernel.threads = 1;
    drove_sim_options options;
    drove_sim_options_init(&options, sizeof options);
    options.ground = ground;
    options.kernel = &kernel;
    options.grass_span = 64; /* m: nothing grazes there */
    return drove_sim_create(&options, sim, error);
}

drove_status open_observer(Observer *observer, drove_sim *sim, drove_error *error) {
    *observer = (Observer){.sheep = calloc(drove_sim_count(sim), sizeof(SheepView))};
    if (!observer->sheep) return DROVE_OUT_OF_MEMORY;
    drove_router_options options;
    drove_router_options_init(&options, sizeof options);
    options.ground = drove_sim_ground(sim);
    options.radius = DROVE_BODY_RADIUS;
    drove_ground_summary ground;
    drove_ground_summarise(options.ground, &ground, sizeof ground);
    observer->has_floors = ground.layers > 0;
    drove_status status = drove_router_create(&options, &observer->router, error);
    if (status == DROVE_OK)
        status = make_empty_simulation(options.ground, &observer->open_ground, error);
    for (uint32_t gate = 0; status == DROVE_OK && gate < ground.gates; gate++) {
        status = drove_router_set_gate(observer->router, gate, 1, error);
        if (status == DROVE_OK) status = drove_sim_set_gate(observer->open_ground, gate, 1, error);
    }
    return status == DROVE_OK ? route_to_the_pen(observer, sim, error) : status;
}

void close_observer(Observer *observer) {
    drove_goal_destroy(observer->pen);
    drove_sim_destroy(observer->open_ground);
    drove_router_destroy(observer->router);
    free(observer->sheep);
}

static void look_at_sheep(Observer *observer, drove_sim *sim) {
    SheepView *first = observer->sheep;
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = drove_sim_count(sim);
    sheep.position = drove_doubles(&first->x, &first->y, sizeof *first);
    sheep.velocity = drove_floats(&first->vx, &first->vy, sizeof *first);
    if (observer->has_floors) sheep.position.z = drove_strided(&first->height, sizeof *first);
    drove_sim_read(sim, &sheep, NULL);
    /* One that has no way there must not make the reward infinite. */
    for (SheepView *one = first; one < first + sheep.count; one++) {
        drove_route route;
        drove_goal_route(observer->pen, one->x, one->y, observer->has_floors ? one->height : NAN,
                         &route);
        one->way_x = route.x;
        one->way_y = route.y;
        one->distance = route.distance;
        double east = observer->pen_x - one->x;
        double north = observer->pen_y - one->y;
        if (isinf(one->distance)) one->distance = (float)sqrt(east * east + north * north);
    }
}

static void observe_dog(const drove_sim *sim, const drove_dog *dog, const SheepView *centre,
                        float *values) {
    const double reach = 10; /* m */
    const double d = 0.7071067811865476;
    const double rays[WALL_RAYS][2] = {{1, 0},  {d, d},   {0, 1},  {-d, d},
                                       {-1, 0}, {-d, -d}, {0, -1}, {d, -d}};
    values[0] = (float)(dog->x - centre->x);
    values[1] = (float)(dog->y - centre->y);
    values[2] = dog->vx;
    values[3] = dog->vy;
    for (int r = 0; r < WALL_RAYS; r++)
        values[4 + r] = (float)fmin(
            reach, drove_sim_free_run(sim, dog->x, dog->y, dog->surface.height,
                                      dog->x + reach * rays[r][0], dog->y + reach * rays[r][1]));
}

static SheepView mean_of(const SheepView *sheep, size_t count) {
    double sums[7] = {0};
    for (const SheepView *one = sheep; one < sheep + count; one++) {
        double parts[] = {one->x, one->y, one->vx, one->vy, one->way_x, one->way_y, one->distance};
        for (int p = 0; p < 7; p++) sums[p] += parts[p];
    }
    for (int p = 0; p < 7; p++) sums[p] /= (double)count;
    return (SheepView){sums[0],        sums[1],        (float)sums[2], (float)sums[3],
                       (float)sums[4], (float)sums[5], (float)sums[6], 0};
}

double observe(Observer *observer, drove_sim *sim, size_t penned, float *values) {
    size_t count = drove_sim_count(sim);
    look_at_sheep(observer, sim);
    SheepView mean = mean_of(observer->sheep, count);
    const SheepView *last = observer->sheep;
    double spread = 0;
    for (const SheepView *one = observer->sheep; one < observer->sheep + count; one++) {
        spread = fmax(spread, (one->x - mean.x) * (one->x - mean.x) +
                                  (one->y - mean.y) * (one->y - mean.y));
        if (one->distance > last->distance) last = one;
    }
    float way = fmaxf(sqrtf(mean.way_x * mean.way_x + mean.way_y * mean.way_y), 1e-6f);
    const float flock[FLOCK_VALUES] = {mean.way_x / way,
                                       mean.way_y / way,
                                       mean.distance,
                                       mean.vx,
                                       mean.vy,
                                       (float)sqrt(spread),
                                       (float)(last->x - mean.x),
                                       (float)(last->y - mean.y),
                                       last->way_x,
                                       last->way_y,
                                       (float)penned / (float)count};
    for (int v = 0; v < FLOCK_VALUES; v++) values[v] = flock[v];
    drove_dog dog;
    for (uint32_t d = 0; drove_sim_dog(sim, d, &dog, sizeof dog); d++)
        observe_dog(sim, &dog, &mean, values + FLOCK_VALUES + (size_t)d * DOG_VALUES);
    return mean.distance;
}
