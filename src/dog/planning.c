/* Who searches for a path, and when. A short search is made at once, on any worker. Any other waits
 * for the one long search, which does a little in each step. */
#include "dog/dog.h"

enum { SHORT_SEARCH_HEXES = 16384, SHORT_SEARCH_WORK = 1500 * WORK_TO_SETTLE };

void drove_free_searches(drove_sim *sim) {
    Pack *pack = sim->pack;
    for (uint32_t worker = 0; pack->short_searches && worker < sim->threads; worker++)
        drove_free_search(&pack->short_searches[worker], &sim->heap);
    drove_heap_free(&sim->heap, pack->short_searches);
    pack->short_searches = NULL;
    drove_free_search(&pack->long_search, &sim->heap);
}

bool drove_reserve_searches(drove_sim *sim) {
    Pack *pack = sim->pack;
    if (pack->short_searches) return true;
    pack->short_searches = drove_heap_allocate(&sim->heap, sim->threads * sizeof(PathSearch));
    if (!pack->short_searches) return false;
    memset(pack->short_searches, 0, sim->threads * sizeof(PathSearch));
    uint32_t capacity = drove_search_capacity(sim->ground);
    bool has_all = drove_make_search(&pack->long_search, &sim->navigator, capacity);
    for (uint32_t worker = 0; has_all && worker < sim->threads; worker++)
        has_all = drove_make_search(&pack->short_searches[worker], &sim->navigator,
                                    min_u32(capacity, SHORT_SEARCH_HEXES));
    if (!has_all) drove_free_searches(sim);
    return has_all;
}

void drove_plan_briefly(const drove_sim *sim, Dog *dog, uint32_t worker) {
    Path *path = &dog->path;
    if (!drove_needs_planning(barriers_of(sim), path, dog->body.at, &dog->order, sim->dt) ||
        !has_its_turn(sim, dog))
        return;
    PathSearch *search = &sim->pack->short_searches[worker];
    drove_begin_search(search, dog->body.at, &dog->order);
    if (drove_search_on(search, SHORT_SEARCH_WORK, dog->body.at, path)) return;
    path->planned_for = dog->order.to;
    path->age = 0;
    path->is_waiting = 1;
}

/* A dog that has already failed to get there is likely to fail again, and slowly. */
static bool is_hopeful(const Dog *dog) { return dog->path.outcome == PATH_COMPLETE; }

/* The one being searched for keeps its place, unless it is not hopeful and another is. Otherwise
 * they take turns. NULL if none is waiting. */
static Dog *next_searcher(const drove_sim *sim) {
    const Pack *pack = sim->pack;
    uint32_t first = 0;
    while (first < sim->dogs.count && pack->dogs[first].id < pack->searcher) first++;
    first += pack->long_search.stage == SEARCH_IDLE;
    Dog *chosen = NULL;
    for (uint32_t n = 0; n < sim->dogs.count; n++) {
        Dog *dog = &pack->dogs[(first + n) % sim->dogs.count];
        if (!dog->path.is_waiting) continue;
        if (is_hopeful(dog)) return dog;
        if (!chosen) chosen = dog;
    }
    return chosen;
}

void drove_continue_long_search(drove_sim *sim) {
    Pack *pack = sim->pack;
    PathSearch *search = &pack->long_search;
    Dog *dog = next_searcher(sim);
    if (!dog) {
        search->stage = SEARCH_IDLE;
        return;
    }
    if (search->stage == SEARCH_IDLE || dog->id != pack->searcher)
        drove_begin_search(search, dog->body.at, &dog->order);
    pack->searcher = dog->id;
    /* In a great pack, many wait at once. */
    uint64_t work = spare_work(sim) + (uint64_t)sim->dogs.count * SHORT_SEARCH_WORK / 32;
    drove_search_on(search, work, dog->body.at, &dog->path);
}
