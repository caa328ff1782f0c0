/* Runs where it is sent. It keeps track of the waypoints, so that its demonstrations say which way
 * the flock should go. */
#include "dog/dog.h"

static Order decide(drove_sim *sim, Dog *dog) {
    Vec waypoint;
    if (sim->sheep.count && sim->waypoints.count)
        drove_next_waypoint(sim, dog, sim->pack->summary.centre, &waypoint);
    return (Order){.to = dog->target, .speed = INFINITY};
}

const Policy drove_player_policy = {"player", .decide = decide, .coordinate = drove_summarise_flock,
                                    .needs_goal = true, .can_be_sent = true};
