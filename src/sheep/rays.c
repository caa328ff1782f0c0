/* The long-range tier of avoidance, and the search for open ground. */
#include "isa/kernels.h"

/* Lists as many as fit, and returns the least squared distance to any that it passed, shut or not.
 */
static float sift_walls(const Mind *mind, WallsInView *view, float *nearest_shut) {
    const drove_sim *sim = mind->moment->sim;
    float reach = sim->breed.traits.ray_length, nearest = FAR_REACH * FAR_REACH;
    view->count = 0;
    for (List *rest = &view->unlisted; rest->begin < rest->end && view->count < MOST_WALLS_LISTED;
         rest->begin++) {
        const Wall *wall = &sim->ground->walls[*rest->begin];
        Vec offset = offset_from(wall, mind->at);
        float squared = inner(offset, offset);
        nearest = least(nearest, squared);
        if (is_open(barriers_of(sim), wall)) continue;
        *nearest_shut = least(*nearest_shut, squared);
        view->walls[view->count] = wall;
        view->count += squared < reach * reach; /* no branch: it would be a coin toss */
    }
    return nearest;
}

float drove_find_walls(const Mind *mind, WallsInView *view) {
    const drove_sim *sim = mind->moment->sim;
    float shut = INFINITY, any = FAR_REACH * FAR_REACH;
    List all = view->unlisted = list_at(&sim->ground->far, mind->at);
    view->count = 0;
    uint32_t batches = 0;
    for (; view->unlisted.begin < all.end; batches++)
        any = least(any, sift_walls(mind, view, &shut));
    if (batches > 1) view->unlisted = all, view->count = 0;
    mind->moment->herd.room[mind->place] = sqrtf(any);
    return least(sim->breed.traits.ray_length, sqrtf(shut));
}

/* Each ray's direction times its free length, in a frame where the heading is (1, 0). */
static Vec sum_of_fan(const Habits *habits, const float *free_length, int first) {
    Vec sum = {0, 0};
    for (int r = first; r < first + FAN_RAYS; r++)
        sum = along(sum, (Vec){habits->ray_x[r], habits->ray_y[r]}, free_length[r]);
    return sum;
}

Outlook drove_cast_rays(const Mind *mind, WallsInView *view, float free_length[RAYS]) {
    const drove_sim *sim = mind->moment->sim;
    float reach = sim->breed.traits.ray_length, unused = 0;
    for (int r = 0; r < RAYS; r++) free_length[r] = reach;
    sim->kernels->shorten_rays(mind, view, free_length);
    while (view->unlisted.begin < view->unlisted.end) {
        sift_walls(mind, view, &unused);
        sim->kernels->shorten_rays(mind, view, free_length);
    }
    Vec ahead = minus(unit(sum_of_fan(&sim->habits, free_length, 0)), (Vec){1, 0});
    /* Hard against a long wall, the mean of the fan all round is 1/pi of a ray. */
    Vec around =
        times(sum_of_fan(&sim->habits, free_length, FAN_RAYS), 3.14159265f / (FAN_RAYS * reach));
    return (Outlook){turned(ahead, mind->heading), turned(around, mind->heading)};
}
