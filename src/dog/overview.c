/* The flock as one body, and the waypoint to drive it to. */
#include "sim.h"

const Overview *drove_overview(drove_sim *sim) {
    Overview *overview = &sim->pack.overview;
    if (overview->known || !sim->count) return overview;
    Herd herd = drove_herd_of(sim);
    Point sum = {0, 0};
    for (uint32_t i = 0; i < herd.count; i++) sum.x += herd.kernel.x[i], sum.y += herd.kernel.y[i];
    Vec centre = {(float)(sum.x / herd.count), (float)(sum.y / herd.count)};
    *overview = (Overview){true, centre, centre};
    float widest = 0;
    for (uint32_t i = 0; i < herd.count; i++) {
        Vec offset = minus(position_of(&herd, i), centre);
        if (inner(offset, offset) > widest)
            widest = inner(offset, offset), overview->farthest = position_of(&herd, i);
    }
    return overview;
}

static Vec waypoint_number(const drove_sim *sim, uint32_t number) {
    return number < sim->waypoints.count ? sim->waypoints.corners[number]
                                         : middle_of(sim->pen.bounds);
}

bool drove_next_waypoint(const drove_sim *sim, Dog *dog, Vec from, Vec *waypoint) {
    uint32_t count = sim->waypoints.count + has_areas(&sim->pen), beyond = count;
    if (!count) return false;
    while (beyond && !drove_has_way(barriers_of(sim), from, waypoint_number(sim, beyond - 1)))
        beyond--;
    dog->leg = beyond ? beyond - 1 : min_u32(dog->leg, count - 1);
    *waypoint = waypoint_number(sim, dog->leg);
    return true;
}

Vec drove_spot_beyond(const drove_sim *sim, Vec from, Vec way, float gap) {
    const float margin = 1.5f * DROVE_BODY_RADIUS;
    return along(from, way,
                 greatest(drove_free_run(barriers_of(sim), from, way, gap + margin) - margin, 0));
}
