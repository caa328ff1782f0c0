#include "dog/post.h"

Vec drove_spot_behind(const drove_sim *sim, const Dog *dog, const Mob *mob, Vec back, float gap) {
    static const Vec notch = {0.9659258f, 0.258819f}; /* 15 degrees */
    enum { MAX_TURNS = 10 };
    const float ample = 2.5f; /* m behind the last sheep: any more room is worth nothing */
    /* Against 1 for standing straight behind: */
    const float cramped_cost = 1.5f;
    const float staying_worth = 0.25f; /* so that it does not keep changing sides */
    Vec best = dog->body.at;
    Vec present = unit(offset_in_plan(sim->ground, mob->rear, dog->body.at));
    Vec directions[2] = {back, back};
    float best_worth = -INFINITY;
    for (int turn = 0; turn < MAX_TURNS && best_worth < inner(directions[0], back) + staying_worth;
         turn++) {
        for (int side = 0; side < (turn ? 2 : 1); side++) {
            float extent = drove_extent_towards(mob, directions[side]);
            Vec spot = drove_spot_beyond(sim, mob->rear, directions[side], extent + gap);
            float cramped =
                greatest(1 - (distance(spot, mob->rear) - extent) / least(gap, ample), 0);
            if (turn == 0 && cramped == 0) return spot;
            float worth = inner(directions[side], back) - cramped_cost * cramped +
                          staying_worth * inner(directions[side], present);
            if (worth > best_worth) {
                best_worth = worth;
                best = spot;
            }
        }
        directions[0] = turned(directions[0], notch);
        directions[1] = turned(directions[1], (Vec){notch.x, -notch.y});
    }
    return best;
}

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
