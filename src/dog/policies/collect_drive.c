/* The two rules of Strombom et al. 2014, J. R. Soc. Interface 11:20140719. */
#include "dog/dog.h"

/* By Newton's method: libm's last bit varies between systems. */
static float cube_root(float number) {
    float root = sqrtf(number);
    for (int round = 0; round < 16; round++) root = (2 * root + number / (root * root)) / 3;
    return root;
}

/* The mean distance between neighbours in a driven flock, for the default sheep and in proportion
 * for others. */
static float spacing_of(const Breed *breed) {
    return 0.8f * breed->states[min_u32(DROVE_STRESSED, breed->state_count - 1)].space;
}

static Order decide(drove_sim *sim, Dog *dog) {
    const FlockSummary *flock = &sim->pack->summary;
    float r = spacing_of(&sim->breed);
    float sheep = (float)sim->sheep.count;
    size_t too_close = 0;
    drove_flock_query(sim->sheep.flock, dog->body.at.x, dog->body.at.y, 3 * r, NULL, NULL, 0,
                      &too_close, NULL);
    Vec waypoint;
    if (!sim->sheep.count || too_close || !drove_next_waypoint(sim, dog, flock->centre, &waypoint))
        return (Order){.to = dog->body.at};
    Vec out = minus(flock->farthest, flock->centre);
    Vec spot = norm(out) > r * cube_root(sheep) * cube_root(sheep)
                   ? drove_spot_beyond(sim, flock->farthest, unit(out), r)
                   : drove_spot_beyond(sim, flock->centre, unit(minus(flock->centre, waypoint)),
                                       r * sqrtf(sheep));
    return (Order){.to = spot, .speed = INFINITY};
}

const Policy drove_collect_drive_policy = {"collect-drive", .decide = decide,
                                           .coordinate = drove_summarise_flock};
