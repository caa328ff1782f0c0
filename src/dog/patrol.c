/* Runs along a path, whatever the sheep do. */
#include "sim.h"

Order drove_patrol(drove_sim *sim, Dog *dog) {
    if (dog->leg >= dog->path.count) return (Order){.to = dog->at};
    Vec point = dog->path.corners[dog->leg];
    float near_enough =
        DROVE_BODY_RADIUS * 1.5f + norm(dog->velocity) * sim->dt; /* to one in a corner */
    bool arrived = distance(dog->at, point) < near_enough ||
                   (same_point(dog->track.planned_for, point) && is_at_a_dead_end(dog));
    bool last = !dog->loops && dog->leg + 1 == dog->path.count;
    if (arrived && !last) dog->leg = (dog->leg + 1) % dog->path.count;
    return (Order){.to = dog->path.corners[dog->leg], .speed = INFINITY, .passing = !last};
}
