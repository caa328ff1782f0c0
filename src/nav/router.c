#include "nav/router.h"

#include "base/errors.h"

bool drove_start_router(drove_router *router, Heap heap, const drove_ground *ground,
                        double step_seconds) {
    const double between_decisions = 0.265; /* s, to the nearest step */
    memset(router, 0, sizeof *router);
    router->heap = heap_like(heap);
    router->world = 1;
    router->next_change = INFINITY;
    router->step_seconds = step_seconds;
    router->period =
        (uint32_t)fmin(fmax(between_decisions / step_seconds + 0.5, 1), LONGEST_PERIOD);
    router->targets.first_free = NO_TARGET;
    return drove_open_site(&router->site, heap, ground);
}

void drove_stop_router(drove_router *router) {
    Heap *heap = &router->heap;
    while (router->fields.count)
        drove_free_field(router, ((Field **)router->fields.items)[router->fields.count - 1]);
    for (uint32_t r = 0; r < router->roadmaps.count; r++) {
        drove_free_roadmap(((Roadmap **)router->roadmaps.items)[r]);
        drove_heap_free(heap, ((Roadmap **)router->roadmaps.items)[r]);
    }
    for (uint32_t g = 0; g < router->goal_count; g++)
        drove_free_destination(heap, router->goals[g].destination);
    for (uint32_t d = 0; d < router->desk_count; d++)
        drove_free_search(heap, &router->desks[d].search);
    void *blocks[] = {router->map.lines,      router->crowd.tallies, router->link_cache,
                      router->roadmaps.items, router->fields.items,  router->exact_fields.items,
                      router->goals,          router->targets.all,   router->targets.first,
                      router->desks};
    for (size_t b = 0; b < sizeof blocks / sizeof blocks[0]; b++) drove_heap_free(heap, blocks[b]);
    drove_close_site(&router->site);
}

static bool fit_desks(drove_router *router, uint32_t count) {
    for (uint32_t d = 0; d < router->desk_count; d++)
        if (!drove_reserve_search(&router->heap, &router->desks[d].search, count)) return false;
    router->labelled = max_u32(router->labelled, count);
    return true;
}

bool drove_reserve_desks(drove_router *router, uint32_t workers) {
    uint32_t capacity = router->desk_count;
    if (!drove_heap_reserve(&router->heap, (void **)&router->desks, &capacity, workers,
                            sizeof(Desk)))
        return false;
    for (; router->desk_count < workers; router->desk_count++) {
        Desk *desk = &router->desks[router->desk_count];
        *desk = (Desk){0};
        if (drove_reserve_search(&router->heap, &desk->search, router->labelled)) continue;
        drove_free_search(&router->heap, &desk->search);
        return false;
    }
    return true;
}

static bool fit_fields(drove_router *router, const DynamicArray *list, const Roadmap *roadmap,
                       uint32_t count) {
    Field *const *fields = list->items;
    for (uint32_t f = 0; f < list->count; f++)
        if (fields[f]->roadmap == roadmap && !drove_reserve_field(router, fields[f], count))
            return false;
    return true;
}

static bool make_room(void *owner, const Roadmap *roadmap, uint32_t count) {
    drove_router *router = owner;
    return fit_desks(router, count) && fit_fields(router, &router->fields, roadmap, count) &&
           fit_fields(router, &router->exact_fields, roadmap, count);
}

static void forget_labels(const DynamicArray *list, const Roadmap *roadmap) {
    Field *const *fields = list->items;
    for (uint32_t f = 0; f < list->count; f++) {
        if (fields[f]->roadmap != roadmap) continue;
        fields[f]->served.world = fields[f]->sought.world = 0;
        fields[f]->search.queued = 0;
        for (uint32_t n = 0; n < fields[f]->search.capacity; n++)
            fields[f]->labels[n] = fields[f]->search.labels[n] = NO_LABEL;
    }
}

/* In place of the one that is there, which may be all zero. */
static bool lay_roadmap(drove_router *router, Roadmap *roadmap, float radius, float width) {
    Roadmap made;
    if (!drove_make_roadmap(&made, &router->heap, &router->site, radius, width) ||
        !make_room(router, roadmap, made.labelled)) {
        drove_free_roadmap(&made);
        return false;
    }
    if (roadmap->heap) drove_free_roadmap(roadmap);
    *roadmap = made;
    roadmap->make_room = make_room;
    roadmap->owner = router;
    forget_labels(&router->fields, roadmap);
    forget_labels(&router->exact_fields, roadmap);
    return true;
}

static float rounded_radius(float radius) {
    const float rounding = 1e-3f; /* of a step */
    const float per_metre = radius <= 0.5f ? 40 : radius <= 1 ? 20 : radius <= 2 ? 10 : 4;
    return (float)(1 + (uint32_t)(radius * per_metre - rounding)) / per_metre;
}

Roadmap *drove_roadmap_for(drove_router *router, float radius, float width) {
    DynamicArray *all = &router->roadmaps;
    radius = rounded_radius(radius);
    for (uint32_t r = 0; r < all->count; r++) {
        Roadmap *roadmap = ((Roadmap **)all->items)[r];
        if (roadmap->radius == radius && roadmap->width == width) return roadmap;
    }
    if (!drove_heap_reserve(&router->heap, &all->items, &all->capacity, all->count + 1,
                            sizeof(Roadmap *)))
        return NULL;
    Roadmap *roadmap = drove_heap_allocate(&router->heap, sizeof *roadmap);
    if (roadmap) *roadmap = (Roadmap){0};
    if (roadmap && lay_roadmap(router, roadmap, radius, width))
        return ((Roadmap **)all->items)[all->count++] = roadmap;
    drove_heap_free(&router->heap, roadmap);
    return NULL;
}

static bool is_same_box(Bounds a, Bounds b) {
    return same_point(a.low, b.low) && same_point(a.high, b.high);
}

static drove_status make_maps(drove_router *router, drove_error *error) {
    const drove_ground *ground = &router->site.ground;
    if (!ground->wall_count || (router->map.lines && is_same_box(router->mapped, ground->bounds)))
        return DROVE_OK;
    ClearanceMap map;
    Congestion crowd;
    drove_status status = drove_map_clearance(&map, &router->heap, ground, error);
    if (status != DROVE_OK) return status;
    if (!drove_map_congestion(&crowd, &router->heap, ground->bounds)) {
        drove_heap_free(&router->heap, map.lines);
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for a map of the crowd");
    }
    drove_heap_free(&router->heap, router->map.lines);
    drove_heap_free(&router->heap, router->crowd.tallies);
    crowd.version += router->crowd.version;
    renew_edition(&router->heap, map.lines);
    router->map = map;
    router->crowd = crowd;
    router->mapped = ground->bounds;
    return DROVE_OK;
}

drove_status drove_take_walkers(drove_router *router, drove_error *error) {
    drove_status status = make_maps(router, error);
    router->has_walkers |= status == DROVE_OK;
    return status;
}

drove_status drove_fit_router(drove_router *router, drove_error *error) {
    drove_status status = router->has_walkers ? make_maps(router, error) : DROVE_OK;
    for (uint32_t r = 0; status == DROVE_OK && r < router->roadmaps.count; r++) {
        Roadmap *roadmap = ((Roadmap **)router->roadmaps.items)[r];
        bool fits = tile_count(roadmap) && is_same_box(roadmap->bounds, router->site.ground.bounds);
        if (!fits && !lay_roadmap(router, roadmap, roadmap->radius, roadmap->width))
            status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the routes");
    }
    return status == DROVE_OK && router->owner ? router->owner->make_ready(router->sim, error)
                                               : status;
}

/* m that any of its corners has. One of another shape, or on another floor, has moved very far. */
static float distance_moved(const drove_ground *ground, Destination from, Destination to) {
    const float very_far = 1e5f; /* m */
    float most = place_count(from) == place_count(to) ? 0 : very_far;
    for (uint32_t p = 0; most < very_far && p < place_count(to); p++) {
        Outline old = outline_of(&from, p);
        Outline now = outline_of(&to, p);
        if (old.count != now.count) return very_far;
        for (uint32_t c = 0; c < now.count; c++)
            most = greatest(
                most, distance(beside(ground, now.corners[c], old.corners[c]), now.corners[c]));
    }
    return least(most, very_far);
}

void drove_put_goal(drove_router *router, uint32_t number, Destination destination) {
    Goal *goal = &router->goals[number];
    if (number == router->goal_count) {
        router->goal_count++;
        *goal = (Goal){.destination = destination, .target = NO_TARGET};
        return;
    }
    const float moved = distance_moved(&router->site.ground, goal->destination, destination);
    goal->mark =
        drove_has_travellers(router, number) ? goal->mark + 1 + (uint32_t)(100 * moved) : 0;
    drove_free_destination(&router->heap, goal->destination);
    goal->destination = destination;
}
