/* Warns at the start of a run when the ground will keep the sheep or the dogs from their work. */
#include "io/scene/scene.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct Check {
    const drove_scene *scene;
    drove_sim *sim;
    /* The same ground with every gate open that will be, and no obstacle that comes and goes. */
    drove_sim *later;
    drove_ground_summary ground;
    Buffer pen; /* Points */
    drove_warner warn;
    void *context;
    drove_error *error;
} Check;

__attribute__((format(printf, 2, 3))) static void say(const Check *check, const char *format, ...) {
    drove_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    check->warn(check->context, warning.message);
}

static bool reaches(drove_goal *goal, double x, double y, double z) {
    drove_route route;
    return goal && drove_goal_route(goal, x, y, z, &route);
}

static size_t count_reaching(const Check *check, drove_goal *goal) {
    drove_arrays sheep;
    drove_flock_arrays(drove_sim_flock(check->sim), &sheep, sizeof sheep);
    size_t count = 0;
    for (size_t i = 0; i < sheep.count; i++) {
        double at[3];
        drove_ground_locate(drove_sim_ground(check->sim), sheep.x[i], sheep.y[i], at);
        count += reaches(goal, at[0], at[1], at[2]);
    }
    return count;
}

static drove_status open_later(Check *check) {
    bool any_opens = false;
    for (uint32_t gate = 0; gate < check->ground.gates; gate++)
        any_opens |=
            drove_sim_gate_will_open(check->sim, gate) && !drove_sim_gate_is_open(check->sim, gate);
    check->later = check->sim;
    drove_feature feature;
    if (!any_opens &&
        !drove_router_feature(drove_sim_router(check->sim), 0, &feature, sizeof feature))
        return DROVE_OK;
    drove_sim_options options;
    drove_sim_options_init(&options, sizeof options);
    options.ground = drove_sim_ground(check->sim);
    options.grass_span = 1;
    drove_status status = drove_sim_create(&options, &check->later, check->error);
    for (uint32_t gate = 0; status == DROVE_OK && gate < check->ground.gates; gate++)
        drove_sim_set_gate(check->later, gate, drove_sim_gate_will_open(check->sim, gate), NULL);
    return status;
}

static drove_status make_pen_field(const Check *check, drove_sim *sim, drove_goal **goal) {
    *goal = NULL;
    double x, y, z = NAN;
    drove_sim_pen_corner(check->sim, 0, &x, &y, &z);
    return check->pen.length ? drove_goal_create(sim, view_of_area(&check->pen, &z),
                                                 point_count(&check->pen), 0, goal, check->error)
                             : DROVE_OK;
}

/* A dog that can get to the pen can get to any sheep that can. Each other one costs a field. */
static drove_status check_dogs(const Check *check, drove_goal *to_pen, size_t can_be_penned) {
    int fields_left = 4;
    drove_dog dog;
    for (uint32_t d = 0; fields_left && drove_sim_dog(check->sim, d, &dog, sizeof dog); d++) {
        bool herds = strcmp(dog.policy, "still") != 0 && strcmp(dog.policy, "patrol") != 0;
        if (!herds || (can_be_penned && reaches(to_pen, dog.x, dog.y, dog.surface.height)))
            continue;
        drove_goal *to_dog;
        double z = dog.surface.height;
        drove_status status =
            drove_goal_create(check->later, drove_doubles3(&dog.x, &dog.y, &z, sizeof dog), 1, 0,
                              &to_dog, check->error);
        if (status != DROVE_OK) return status;
        if (!count_reaching(check, to_dog))
            say(check, "dog %u, at (%.10g, %.10g), has no way to any sheep", dog.id, dog.x, dog.y);
        drove_goal_destroy(to_dog);
        fields_left--;
    }
    return DROVE_OK;
}

static drove_status check_ways(const Check *check, drove_goal *to_pen) {
    size_t sheep = drove_sim_count(check->sim);
    size_t can_be_penned = count_reaching(check, to_pen);
    if (to_pen && can_be_penned < sheep)
        say(check, "the pen is unreachable for %zu of %zu sheep%s", sheep - can_be_penned, sheep,
            check->ground.gates ? ", by any gate that is open or timed to open" : "");
    double x, y, z;
    for (size_t w = 0; can_be_penned && drove_sim_waypoint(check->sim, w, &x, &y, &z); w++) {
        if (drove_ground_walkable(drove_sim_ground(check->sim), x, y, z) &&
            !reaches(to_pen, x, y, z))
            say(check, "waypoint %zu, at (%.10g, %.10g), is walled off from the pen", w, x, y);
    }
    return sheep ? check_dogs(check, to_pen, can_be_penned) : DROVE_OK;
}

drove_status drove_scene_check_routes(const drove_scene *scene, drove_sim *sim, drove_warner warn,
                                      void *context, drove_goal **to_pen, drove_error *error) {
    Check check = {scene, sim, .warn = warn, .context = context, .error = error};
    drove_ground_summarise(drove_sim_ground(sim), &check.ground, sizeof check.ground);
    for (Point at; drove_sim_pen_corner(sim, point_count(&check.pen), &at.x, &at.y);)
        if (!buffer_append(&check.pen, &at, sizeof at)) {
            free(check.pen.bytes);
            return source_out_of_memory(&(Source){.name = scene->path, .error = error});
        }
    drove_goal *goal = NULL;
    drove_status status = open_later(&check);
    if (status == DROVE_OK && (check.ground.walls || to_pen))
        status = make_pen_field(&check, check.later, &goal);
    if (status == DROVE_OK && check.ground.walls) status = check_ways(&check, goal);
    if (status == DROVE_OK && to_pen && check.later == sim) {
        *to_pen = goal;
    } else {
        drove_goal_destroy(goal);
        if (status == DROVE_OK && to_pen) status = make_pen_field(&check, sim, to_pen);
    }
    if (check.later != sim) drove_sim_destroy(check.later);
    free(check.pen.bytes);
    return status;
}
