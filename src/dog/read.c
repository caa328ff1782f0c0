/* Shows the dogs to the host. */
#include "base/sized.h"
#include "dog/dog.h"

int drove_sim_dog(const drove_sim *sim, uint32_t index, drove_dog *dog, size_t size) {
    if (index >= sim->dogs.count) return 0;
    const Dog *own = &sim->pack->dogs[index];
    Point at = in_world(sim->ground, own->body.at);
    Point target = in_world(sim->ground, own->target);
    Vec between = along(own->body.was_at, minus(own->body.at, own->body.was_at), frame_share(sim));
    Point shown = in_world(sim->ground, between);
    drove_surface surface = surface_at(&sim->ground->mesh, own->body.at);
    drove_dog report = {
        .size = size,
        .id = own->id,
        .policy = own->policy->name,
        .x = at.x,
        .y = at.y,
        .shown_x = shown.x,
        .shown_y = shown.y,
        .target_x = target.x,
        .target_y = target.y,
        .vx = own->body.velocity.x,
        .vy = own->body.velocity.y,
        .heading_x = own->body.heading.x,
        .heading_y = own->body.heading.y,
        .surface = surface,
        .shown_surface = surface_at(&sim->ground->mesh, between),
    };
    drove_export_sized(dog, size, &report, sizeof report);
    return 1;
}

int drove_sim_dog_route(const drove_sim *sim, uint32_t index, size_t number, double *x, double *y) {
    if (index >= sim->dogs.count) return 0;
    const Path *path = &sim->pack->dogs[index].path;
    if (number >= path->count - path->next) return 0;
    Point point = to_world(sim->ground->origin, path->points[path->next + number]);
    *x = point.x - shift_at(sim->ground, sim->pack->dogs[index].body.at);
    *y = point.y;
    return 1;
}
