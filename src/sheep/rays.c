/* The long-range tier of avoidance, and the search for open ground. */
#include "sheep/kernels.h"

/* Lists as many as fit, and returns the least squared distance to any that it passed, shut or not.
 */
static float cull_walls(const Sheep *sheep, WallsInView *view, float *nearest_shut) {
    const drove_sim *sim = sheep->step->sim;
    float reach = sim->breed.traits.ray_length;
    float nearest = FAR_REACH * FAR_REACH;
    view->count = 0;
    for (List *rest = &view->unlisted; rest->begin < rest->end && view->count < MAX_WALLS_LISTED;
         rest->begin++) {
        const Wall *wall = &sim->ground->walls[*rest->begin];
        Vec offset = offset_from(wall, sheep->at);
        float squared = inner(offset, offset);
        nearest = least(nearest, squared);
        if (is_open(barriers_of(sim), wall, sheep->at)) continue;
        *nearest_shut = least(*nearest_shut, squared);
        view->walls[view->count] = wall;
        view->count += squared < reach * reach; /* no branch: it would be a coin toss */
    }
    return nearest;
}

float drove_find_walls(const Sheep *sheep, WallsInView *view) {
    const drove_sim *sim = sheep->step->sim;
    float shut = INFINITY;
    float any = FAR_REACH * FAR_REACH;
    List all = view->unlisted = list_at(&sim->ground->far, sheep->at);
    view->count = 0;
    uint32_t batches = 0;
    for (; view->unlisted.begin < all.end; batches++)
        any = least(any, cull_walls(sheep, view, &shut));
    if (batches > 1) {
        view->unlisted = all;
        view->count = 0;
    }
    sheep->step->columns.room[sheep->place] = sqrtf(any);
    return least(sim->breed.traits.ray_length, sqrtf(shut));
}

/* Each ray's direction times its free length, in a frame where the heading is (1, 0). */
static Vec sum_of_rays(const BreedConstants *constants, const float *free_length, int first) {
    Vec sum = {0, 0};
    for (int r = first; r < first + FAN_RAYS; r++)
        sum = along(sum, (Vec){constants->ray_x[r], constants->ray_y[r]}, free_length[r]);
    return sum;
}

WallResponse drove_cast_rays(const Sheep *sheep, WallsInView *view, float free_length[RAYS]) {
    const drove_sim *sim = sheep->step->sim;
    float reach = sim->breed.traits.ray_length;
    float unused = 0;
    for (int r = 0; r < RAYS; r++) free_length[r] = reach;
    sim->kernels->shorten_rays(sheep, view, free_length);
    while (view->unlisted.begin < view->unlisted.end) {
        cull_walls(sheep, view, &unused);
        sim->kernels->shorten_rays(sheep, view, free_length);
    }
    Vec ahead = minus(unit(sum_of_rays(&sim->constants, free_length, 0)), (Vec){1, 0});
    /* Hard against a long wall, the mean of the fan all round is 1/pi of a ray. */
    Vec around = times(sum_of_rays(&sim->constants, free_length, FAN_RAYS),
                       3.14159265f / (FAN_RAYS * reach));
    return (WallResponse){turned(ahead, sheep->heading), turned(around, sheep->heading)};
}
