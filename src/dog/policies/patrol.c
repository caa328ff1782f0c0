/* Runs along a path, whatever the sheep do. */
#include "dog/dog.h"

static Order decide(drove_sim *sim, Dog *dog) {
    if (dog->leg >= dog->patrol_path.count) return (Order){.to = dog->body.at};
    Vec point = beside(sim->ground, dog->body.at, dog->patrol_path.corners[dog->leg]);
    float near_enough =
        DROVE_BODY_RADIUS * 1.5f + norm(dog->body.velocity) * sim->dt; /* to one in a corner */
    bool arrived =
        distance(dog->body.at, point) < near_enough ||
        (same_point(dog->path.planned_for, point) && is_at_a_dead_end(&dog->path, dog->body.at));
    bool last = !dog->loops && dog->leg + 1 == dog->patrol_path.count;
    if (arrived && !last) dog->leg = (dog->leg + 1) % dog->patrol_path.count;
    return (Order){.to = dog->patrol_path.corners[dog->leg], .speed = INFINITY, .passing = !last};
}

const Policy drove_patrol_policy = {"patrol", .decide = decide, .needs_path = true};
