/* When a dog plans its path, and the room that it needs to. */
#include "dog/dog.h"

static size_t bytes_of_a_march(void) {
    return divide_up((uint32_t)drove_march_bytes(BERTH_HEXES), CACHE_LINE) * (size_t)CACHE_LINE;
}

bool drove_reserve_searches(drove_sim *sim) {
    Pack *pack = sim->pack;
    if (!pack->marches)
        pack->marches =
            as_scratch(drove_heap_allocate(&sim->heap, sim->threads * bytes_of_a_march()));
    if (!pack->roadmap) pack->roadmap = drove_roadmap_for(&sim->router, DROVE_BODY_RADIUS, 0);
    return pack->marches && pack->roadmap && drove_reserve_desks(&sim->router, sim->threads);
}

void drove_plan_dog(const drove_sim *sim, Dog *dog, uint32_t worker) {
    if (!drove_needs_planning(barriers_of(sim), &dog->path, dog->body.at, &dog->order, sim->dt) ||
        !has_its_turn(sim, dog))
        return;
    PathPlanner planner = {
        sim->pack->roadmap, &sim->router.desks[worker].search, link_finder_of(sim),
        drove_march_in(sim->pack->marches + worker * bytes_of_a_march(), BERTH_HEXES)};
    drove_plan_path(&planner, dog->body.at, &dog->order, &dog->path);
}
