/* Where a dog should stand to work a group, kept up with the group between plans. */
#ifndef DROVE_DOG_POST_H
#define DROVE_DOG_POST_H

#include "dog/group.h"

#define WIDE_BERTH 7.0f /* m: far enough to pass a group and hardly move it */

typedef struct Post {
    Vec spot;
    Vec drift; /* the group's velocity */
    Berth
        berth; /* round the group that it is working, or has just left; none until it has a post */
} Post;

static inline bool is_time_to_plan(const drove_sim *sim, const Dog *dog) {
    return (sim->steps + dog->id) % sim->constants.calm_period == 0;
}

void drove_take_post(Post *post, const Dog *dog, const Group *group, Vec spot);

/* Once a step. */
Order drove_hold_post(const drove_sim *sim, const Dog *dog, Post *post);

#endif
