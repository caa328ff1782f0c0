/* Demonstrations by the policy standoff: 20 sheep in a bare field, and waypoints drawn at random.
 */
#include "cli/messages.h"
#include "outputs/demonstration.h"
#include "train/fit.h"

#include <stdlib.h>

enum { DRIVES = 60, LEGS = 4, STEPS_PER_LEG = 450, SHEEP = 20 };
#define SIDE 90.0 /* m */

static drove_vectors view_of(const double *pairs) {
    return drove_doubles(pairs, pairs + 1, 2 * sizeof *pairs);
}

static drove_ground *bare_field(void) {
    static const double corners[] = {0, 0, SIDE, 0, SIDE, SIDE, 0, SIDE};
    drove_shape field = {DROVE_FIELD, 4, view_of(corners), NULL};
    drove_ground_plan plan;
    drove_ground_plan_init(&plan, sizeof plan);
    plan.shapes = &field;
    plan.shape_count = 1;
    drove_ground *ground;
    drove_error error;
    require(drove_ground_create(&plan, &ground, &error), &error);
    return ground;
}

static double random_coordinate(uint64_t *random) {
    return 1 + (SIDE - 2) * random_uniform(random);
}

static drove_sim *start_drive(const drove_ground *ground, uint64_t *random) {
    static const double middle[] = {40, 40, 50, 40, 50, 50, 40, 50};
    drove_sim_options options;
    drove_sim_options_init(&options, sizeof options);
    options.ground = ground;
    options.seed = *random;
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    dog.policy = "standoff";
    dog.x = random_coordinate(random);
    dog.y = random_coordinate(random);
    drove_sim *sim;
    drove_error error;
    require(drove_sim_create(&options, &sim, &error), &error);
    require(drove_sim_scatter(sim, SHEEP, view_of(middle), 4, &error), &error);
    require(drove_sim_add_dog(sim, &dog, NULL, &error), &error);
    return sim;
}

drove_lesson *record_standoff(uint64_t seed, size_t *count) {
    drove_lesson *rows = allocate((size_t)DRIVES * LEGS * STEPS_PER_LEG, sizeof *rows);
    Observations *observations = allocate(1, sizeof *observations);
    drove_ground *ground = bare_field();
    uint64_t random = seed;
    *count = 0;
    for (int drive = 0; drive < DRIVES; drive++) {
        show_progress("watching standoff: drive %d of %d", drive + 1, DRIVES);
        drove_sim *sim = start_drive(ground, &random);
        for (int leg = 0; leg < LEGS; leg++) {
            double waypoint[2];
            for (int n = 0; n < 2; n++) waypoint[n] = random_coordinate(&random);
            drove_error error;
            require(drove_sim_set_waypoints(sim, view_of(waypoint), 1, &error), &error);
            for (int step = 0; step < STEPS_PER_LEG; step++) {
                record_observations(observations, sim);
                drove_sim_step(sim);
                record_targets(observations, sim);
                rows[(*count)++] = observations->of[0].shown;
            }
        }
        drove_sim_destroy(sim);
    }
    clear_progress();
    drove_ground_destroy(ground);
    free(observations);
    return rows;
}
