/* Stands a fixed distance behind the flock's centre, on the line from the next waypoint. */
#include "dog/dog.h"

/* m: fixed, since one straggler would wreck a distance taken from the spread. */
#define STANDOFF 7.0f

static Order decide(drove_sim *sim, Dog *dog) {
    Vec centre = sim->pack->summary.centre;
    Vec waypoint;
    if (!sim->sheep.count || !drove_next_waypoint(sim, dog, centre, &waypoint))
        return (Order){.to = dog->body.at};
    return (Order){.to = drove_spot_beyond(sim, centre, unit(minus(centre, waypoint)), STANDOFF),
                   .speed = INFINITY};
}

const Policy drove_standoff_policy = {"standoff", .decide = decide,
                                      .coordinate = drove_summarise_flock};
