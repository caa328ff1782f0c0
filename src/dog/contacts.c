/* A dog's body against other dogs, people and sheep. It runs first, and presses a little way into a
 * sheep. The sheep then give way to it as to a wall, and the kernel's contacts pass that on. */
#include "dog/dog.h"
#include "people/animals.h"

/* A sheep that is squeezed against another has nowhere to go, so the dog does not press into it. */
static bool can_be_shoved(const Contacts *near, const Contact *one) {
    const float squeezed = 0.996f * 2 * DROVE_BODY_RADIUS; /* m between two sheep */
    for (const Contact *other = near->list; other < near->list + near->count; other++)
        if (other != one && other->is_sheep && distance(one->at, other->at) < squeezed)
            return false;
    return one->is_sheep;
}

static void find_contacts(const drove_sim *sim, const Dog *dog, Contacts *near) {
    const float range =
        4.4f * DROVE_BODY_RADIUS; /* m: those that it touches, and that they touch */
    begin_contacts(near, dog->body.at, DROVE_BODY_RADIUS, range, MAX_CONTACTS);
    for (const Dog *other = sim->pack->dogs; other < sim->pack->dogs + sim->dogs.count; other++)
        if (fabsf(other->body.at.y - dog->body.at.y) < range && other != dog)
            drove_add_contact(near, dog_beside(sim, other, dog->body.at), false);
    drove_add_near_sheep(sim, near);
    drove_add_near_people(sim, near);
}

void drove_keep_dog_clear(const drove_sim *sim, Dog *dog) {
    enum { PASSES = 4 };
    const Vec veer = {0.995f, 0.0999f}; /* so that it slips past one that it meets head on */
    const float easing = 0.03f;         /* m in a step, out of one that it overlaps already */
    const float tolerance = 1e-3f;      /* m */
    Runner *runner = &dog->body;
    Contacts near;
    float needed[MAX_CONTACTS]; /* m between the centres: the least that it accepts */
    find_contacts(sim, dog, &near);
    for (uint32_t n = 0; n < near.count; n++) {
        Contact *one = &near.list[n];
        float apart = can_be_shoved(&near, one) ? SHOVING_DISTANCE : one->apart;
        float had = distance(one->at, runner->was_at);
        one->apart = least(had + easing, apart);
        needed[n] = least(had, apart - tolerance);
    }
    Vec at = runner->at;
    for (int pass = 0; pass < PASSES; pass++)
        at = drove_pushed_out(&near, at, runner->heading, veer);
    if (same_point(at, runner->at)) return;
    at = drove_slide(barriers_of(sim), runner->was_at, within_range(at));
    for (uint32_t n = 0; n < near.count; n++)
        if (distance(at, near.list[n].at) < needed[n]) at = runner->was_at;
    runner->at = at;
    runner->velocity =
        no_longer_than(times(minus(at, runner->was_at), 1 / sim->dt), norm(runner->velocity));
}

/* Out of their way, and on ahead of them where there is no room beside. */
static Order make_way(const Dog *dog, const Contact *person, Vec their_way) {
    const float trot = 2.5f; /* m/s */
    const float side = cross(their_way, minus(dog->body.at, person->at)) < 0 ? -1 : 1;
    return (Order){
        .to = plus(along(dog->body.at, left_of(their_way), side), their_way), trot, true};
}

Order drove_mind_people(const drove_sim *sim, const Dog *dog, Order order) {
    const float notice = 1.6f;  /* m */
    const float comfort = 0.3f; /* m between the two bodies */
    const Vec at = dog->body.at;
    Contacts near;
    begin_contacts(&near, at, DROVE_BODY_RADIUS, notice, MAX_CONTACTS);
    drove_add_near_people(sim, &near);
    const Contact *blocker = NULL;
    Vec past = {0, 0};
    for (const Contact *one = near.list; one < near.list + near.count; one++) {
        const drove_arrays *people = &sim->crowd->shown;
        const Vec their_way =
            unit((Vec){people->wanted_x[one->place], people->wanted_y[one->place]});
        const Contact itself = {at, one->apart, false, 0};
        if (!is_zero(drove_way_past(sim, one->at, their_way, &itself, comfort)))
            return make_way(dog, one, their_way);
        const float gap = distance(at, one->at);
        const Vec own = drove_way_past(sim, at, unit(minus(order.to, at)), one, comfort);
        if (is_zero(own) || gap > distance(at, order.to) ||
            (blocker && gap > distance(at, blocker->at)))
            continue;
        blocker = one;
        past = own;
    }
    return blocker ? (Order){plus(at, past), order.speed, true, order.berth} : order;
}
