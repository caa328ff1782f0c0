/* Shows the dogs to the host. */
#include "base/sized.h"
#include "sim.h"

int drove_sim_dog(const drove_sim *sim, uint32_t index, drove_dog *hosts, size_t size) {
    if (index >= sim->pack.count) return 0;
    const Dog *dog = &sim->pack.dogs[index];
    Point origin = sim->ground->origin, at = to_world(origin, dog->at),
          target = to_world(origin, dog->target);
    Vec between = along(dog->was_at, minus(dog->at, dog->was_at), frame_share(sim));
    Point shown = to_world(origin, between);
    uint32_t triangle = NO_TRIANGLE;
    drove_surface surface = surface_at(&sim->ground->mesh, dog->at, &triangle);
    drove_dog own = {
        .size = size,
        .id = dog->id,
        .policy = dog->policy->name,
        .x = at.x,
        .y = at.y,
        .shown_x = shown.x,
        .shown_y = shown.y,
        .target_x = target.x,
        .target_y = target.y,
        .vx = dog->velocity.x,
        .vy = dog->velocity.y,
        .heading_x = dog->heading.x,
        .heading_y = dog->heading.y,
        .surface = surface,
        .shown_surface = surface_at(&sim->ground->mesh, between, &triangle),
    };
    drove_give_sized(hosts, size, &own, sizeof own);
    return 1;
}

int drove_sim_dog_route(const drove_sim *sim, uint32_t index, size_t number, double *x, double *y) {
    if (index >= sim->pack.count) return 0;
    const Track *track = &sim->pack.dogs[index].track;
    if (number >= track->count - track->next) return 0;
    Point point = to_world(sim->ground->origin, track->points[track->next + number]);
    *x = point.x, *y = point.y;
    return 1;
}
