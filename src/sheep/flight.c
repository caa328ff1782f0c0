/* Fear of dogs. */
#include "sheep/mind.h"

void drove_find_near_dogs(const drove_sim *sim, Bounds sheep, NearDogs *dogs) {
    const float rounding = 1;
    Bounds reach = widened(sheep, sim->breed.traits.dog_range + rounding);
    dogs->count = 0;
    for (uint32_t d = 0; d < sim->pack.count; d++) {
        if (!within(reach, sim->pack.dogs[d].at)) continue;
        if (dogs->count < MOST_DOGS_LISTED) dogs->index[dogs->count] = (uint16_t)d;
        dogs->count++;
    }
}

static void fear_dog(Fright *fright, const Mind *mind, const Dog *dog) {
    float range = mind->moment->sim->breed.traits.dog_range;
    Vec offset = minus(mind->at, dog->at);
    if (inner(offset, offset) >= range * range) return;
    float gap = norm(offset), nearness = 1 - gap / range;
    Vec away = gap > 1e-6f ? times(offset, 1 / gap) : mind->heading;
    fright->alarm = greatest(fright->alarm, least(2 * nearness, 1));
    /* A dog is feared by the length of its path, and a little even through a fence. */
    const float through_a_fence = 0.3f;
    Escape escape =
        drove_escape_at(dog->flee, barriers_of(mind->moment->sim), mind->at, mind->room <= 1);
    float fear = greatest(nearness - escape.detour / range, 0);
    fright->flight = along(fright->flight, turned(away, escape.bend), fear);
    fright->flight = along(fright->flight, away, greatest(through_a_fence * nearness - fear, 0));
}

Fright drove_fright(const Mind *mind, const NearDogs *dogs) {
    const Pack *pack = &mind->moment->sim->pack;
    Fright fright = {0};
    bool listed = dogs->count <= MOST_DOGS_LISTED;
    for (uint32_t n = 0; n < (listed ? dogs->count : pack->count); n++)
        fear_dog(&fright, mind, &pack->dogs[listed ? dogs->index[n] : n]);
    if (fright.alarm > 0) fright.flight = no_longer_than(fright.flight, 1);
    return fright;
}
