/* Where a dog should stand to work a mob, kept up with the mob between plans. */
#ifndef DROVE_DOG_POST_H
#define DROVE_DOG_POST_H

#include "dog/mob.h"

#define WIDE_BERTH 7.0f /* m: far enough to pass a mob and hardly move it */

typedef struct Post {
    Vec spot;
    Vec drift;   /* the mob's velocity */
    Berth berth; /* round the mob that it is working, or has just left; none until it has a post */
} Post;

static inline bool is_time_to_plan(const drove_sim *sim, const Dog *dog) {
    return (sim->steps + dog->id) % sim->constants.calm_period == 0;
}

/* `gap` beyond the mob, as nearly along the unit vector `back` as the walls leave room for. */
Vec drove_spot_behind(const drove_sim *sim, const Dog *dog, const Mob *mob, Vec back, float gap);

void drove_take_post(Post *post, const Dog *dog, const Mob *mob, Vec spot);

/* Once a step. */
Order drove_hold_post(const drove_sim *sim, const Dog *dog, Post *post);

#endif
