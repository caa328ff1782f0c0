/* The walk towards grass. */
#include "sheep/mind.h"

/* It samples in opposite pairs, so that even grass pulls no way and the sheep ambles on. */
Vec drove_seek_grass(const Mind *mind) {
    enum { PAIRS = 3 };
    const float spacing = 2, ambling = 0.5f;
    const drove_sim *sim = mind->moment->sim;
    uint64_t bits = draw(mind->moment->luck, mind->id, FOR_GRASS);
    Vec sum = times(mind->heading, ambling);
    for (int pair = 1; pair <= PAIRS; pair++, bits /= FAN_RAYS) {
        uint32_t ray = FAN_RAYS + bits % FAN_RAYS;
        Vec way = turned(mind->heading, (Vec){sim->habits.ray_x[ray], sim->habits.ray_y[ray]});
        float reach = least(pair * spacing, mind->room); /* the grass beyond a fence is no use */
        float this_way =
            grass_height(&sim->grass, along(mind->at, way, reach), (uint32_t)sim->steps);
        float that_way =
            grass_height(&sim->grass, along(mind->at, way, -reach), (uint32_t)sim->steps);
        sum = along(sum, way, this_way - that_way);
    }
    return unit(sum);
}
