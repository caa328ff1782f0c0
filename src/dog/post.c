#include "dog/post.h"

void drove_take_post(Post *post, const Dog *dog, const Mob *mob, Vec spot) {
    bool leaving_another = distance(dog->body.at, post->berth.centre) < post->berth.radius &&
                           distance(dog->body.at, mob->centre) > mob->radius + 2 * WIDE_BERTH;
    if (!leaving_another) post->berth = (Berth){mob->centre, mob->radius + WIDE_BERTH};
    post->spot = spot;
    post->drift = mob->velocity;
}

Order drove_hold_post(const drove_sim *sim, const Dog *dog, Post *post) {
    const float hurry = 4; /* m/s for each metre out of place */
    if (post->berth.radius == 0) return (Order){.to = dog->body.at};
    Vec drifted = along(post->spot, post->drift, sim->dt);
    if (drove_line_of_sight(barriers_of(sim), post->spot,
                            along(drifted, unit(post->drift), DROVE_BODY_RADIUS)))
        post->spot = drifted;
    return (Order){post->spot,
                   norm(post->drift) +
                       hurry * distance(dog_beside(sim, dog, post->spot), post->spot),
                   false, post->berth};
}
