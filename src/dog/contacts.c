/* A dog's body against other dogs and sheep. It runs first, and presses a little way into a sheep.
 * The sheep then give way to it as to a wall, and the kernel's contacts pass that on. */
#include "state/contacts.h"
#include "dog/dog.h"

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
        if (other != dog) drove_add_contact(near, dog_beside(sim, other, dog->body.at), false);
    drove_add_near_sheep(sim, near);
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
