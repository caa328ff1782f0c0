/* Runs along a path, whatever the sheep do. */
#include "sim.h"

Order drove_patrol(const drove_sim *sim, Dog *dog) {
    if (dog->leg >= dog->path.count) return (Order){dog->at, 0, false};
    float near_enough =
        DROVE_BODY_RADIUS * 1.5f + norm(dog->velocity) * sim->dt; /* to one in a corner */
    bool last = !dog->loops && dog->leg + 1 == dog->path.count;
    if (!last && distance(dog->at, dog->path.corners[dog->leg]) < near_enough)
        dog->leg = (dog->leg + 1) % dog->path.count;
    return (Order){dog->path.corners[dog->leg], INFINITY, !last};
}
