/* Runs to where a network says, given the dog's place by the flock and the way to go. */
#include "base/float_mode.h"
#include "dog/dog.h"
#include "dog/network.h"

/* By the waypoints if there are any, and otherwise round the walls if the dog knows how. */
static bool find_way_for_flock(const drove_sim *sim, Dog *dog, Vec centre, Vec *way) {
    Vec waypoint;
    if (!sim->count || !drove_next_waypoint(sim, dog, centre, &waypoint)) return false;
    *way = (Vec){0, 0};
    if (!sim->waypoints.count && dog->policy->needs_goal && sim->pack->goal)
        *way = drove_route_from(sim->pack->goal, centre).way;
    if (norm(*way) == 0) *way = unit(minus(waypoint, centre));
    if (norm(*way) == 0) *way = (Vec){1, 0};
    return true;
}

static drove_demonstration demonstration_of(const Dog *dog, Vec centre, Vec way) {
    Vec at = minus(dog->body.at, centre);
    Vec target = minus(dog->target, centre);
    return (drove_demonstration){at.x, at.y, way.x, way.y, target.x, target.y};
}

int drove_sim_demonstration(drove_sim *sim, uint32_t index, drove_demonstration *demonstration,
                            double centre[2]) {
    if (index >= sim->pack->count) return 0;
    FloatMode mode = drove_float_mode_enter();
    Dog copy = sim->pack->dogs[index]; /* so that asking changes nothing */
    sim->pack->summary.known = false;
    Vec middle = drove_flock_summary(sim)->centre;
    Vec way;
    bool found = find_way_for_flock(sim, &copy, middle, &way);
    if (found) {
        *demonstration = demonstration_of(&copy, middle, way);
        Point point = to_world(sim->ground->origin, middle);
        centre[0] = point.x;
        centre[1] = point.y;
    }
    drove_float_mode_leave(mode);
    return found;
}

/* The input is squashed, so that a dog far beyond any in the lessons still gets a sane answer. */
void drove_demonstration_encode(const drove_demonstration *demonstration, float input[2],
                                float output[2]) {
    Vec back = unit((Vec){demonstration->way_x, -demonstration->way_y});
    Vec dog = turned((Vec){demonstration->dog_x, demonstration->dog_y}, back);
    Vec target = times(turned((Vec){demonstration->target_x, demonstration->target_y}, back),
                       1 / DROVE_NETWORK_METRES);
    dog = times(dog, 3 / (DROVE_NETWORK_METRES + norm(dog)));
    input[0] = dog.x;
    input[1] = dog.y;
    output[0] = target.x;
    output[1] = target.y;
}

static Order decide(drove_sim *sim, Dog *dog) {
    Vec centre = drove_flock_summary(sim)->centre;
    Vec way;
    if (!find_way_for_flock(sim, dog, centre, &way)) return (Order){.to = dog->body.at};
    drove_demonstration now = demonstration_of(dog, centre, way);
    float input[2], output[2];
    drove_demonstration_encode(&now, input, output);
    drove_evaluate_network(dog->network ? dog->network : &drove_default_network, input, output);
    Vec offset = times(turned((Vec){output[0], output[1]}, way), DROVE_NETWORK_METRES);
    return (Order){.to = drove_spot_beyond(sim, centre, unit(offset),
                                           least(norm(offset), DROVE_NETWORK_REACH)),
                   .speed = INFINITY};
}

const Policy drove_learned_policy = {"learned", .decide = decide, .needs_goal = true};
