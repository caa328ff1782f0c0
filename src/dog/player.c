/* Runs where it is sent. It keeps track of the waypoints, so that its demonstrations say which way
 * the flock should go. */
#include "sim.h"

Order drove_obey_player(drove_sim *sim, Dog *dog) {
    Vec waypoint;
    if (sim->count && sim->waypoints.count)
        drove_next_waypoint(sim, dog, drove_overview(sim)->centre, &waypoint);
    return (Order){.to = dog->target, .speed = INFINITY};
}
