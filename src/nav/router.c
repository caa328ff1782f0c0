#include "nav/router.h"

drove_status drove_start_router(Router *router, Heap *heap, Barriers barriers, drove_error *error) {
    memset(router, 0, sizeof *router);
    router->heap = heap;
    router->barriers = barriers;
    drove_list_directions(router->directions);
    return drove_map_clearance(&router->map, heap, barriers.ground, error);
}

void drove_stop_router(Router *router) {
    for (uint32_t f = 0; f < router->field_count; f++)
        drove_heap_free(router->heap, router->fields[f].distance);
    for (uint32_t c = 0; c < RADIUS_CLASSES; c++)
        drove_free_roadmap(router->heap, router->roadmaps[c]);
    drove_heap_free(router->heap, router->fields);
    drove_heap_free(router->heap, router->march.value);
    drove_heap_free(router->heap, router->refill.direction);
    drove_heap_free(router->heap, router->map.lines);
}

static uint64_t bytes_of_field(const Roadmap *roadmap) {
    uint64_t hexes = roadmap->hex_count;
    return (hexes + roadmap->passage_count) * sizeof(float) + hexes * sizeof(uint16_t) +
           gate_bytes(roadmap->barriers.ground);
}

static uint64_t bytes_of_refill(const Router *router, uint32_t nodes) {
    const drove_ground *ground = router->barriers.ground;
    return ground->gate_count ? nodes * (uint64_t)(sizeof(uint16_t) + 1) + gate_bytes(ground) : 0;
}

uint64_t drove_router_bytes(const Router *router) {
    uint64_t bytes = (uint64_t)size_of_patch(&router->map.patch) * BYTES_PER_CELL +
                     (router->march_capacity ? drove_march_bytes(router->march_capacity) +
                                                   bytes_of_refill(router, router->march_capacity)
                                             : 0);
    for (uint32_t c = 0; c < RADIUS_CLASSES; c++) {
        const Roadmap *roadmap = router->roadmaps[c];
        if (roadmap)
            bytes += size_of_patch(&roadmap->nodes) + roadmap->passage_count * sizeof(PassageNode);
    }
    for (uint32_t f = 0; f < router->field_count; f++)
        if (router->fields[f].roadmap) bytes += bytes_of_field(router->fields[f].roadmap);
    return bytes;
}

uint32_t drove_radius_class(float radius) {
    const float rounding = 1e-3f; /* of a step */
    return min_u32((uint32_t)(radius / RADIUS_STEP - rounding), RADIUS_CLASSES - 1);
}

/* Any refill starts again. */
static bool grow_workspace(Router *router, uint32_t nodes) {
    March march;
    if (!drove_allocate_march(&march, router->heap, nodes)) return false;
    uint64_t refill_bytes = bytes_of_refill(router, nodes);
    uint16_t *direction = refill_bytes ? drove_heap_allocate(router->heap, refill_bytes) : NULL;
    if (refill_bytes && !direction) {
        drove_heap_free(router->heap, march.value);
        return false;
    }
    drove_heap_free(router->heap, router->march.value);
    drove_heap_free(router->heap, router->refill.direction);
    router->march = march;
    router->march_capacity = nodes;
    router->refill = (Refill){.field = router->refill.field, .direction = direction};
    if (!direction) return true;
    memset(direction, 0, (size_t)refill_bytes);
    router->refill.links = (uint8_t *)(direction + nodes);
    router->refill.gates = router->refill.links + nodes;
    return true;
}

static const Roadmap *roadmap_for(Router *router, uint32_t radius_class) {
    Roadmap **roadmap = &router->roadmaps[radius_class];
    if (!*roadmap) {
        *roadmap = drove_new_roadmap(router->heap, &router->map, router->barriers,
                                     radius_of_class(radius_class));
        if (!*roadmap) return NULL;
        drove_link_roadmap(*roadmap);
    }
    uint32_t nodes = size_of_patch(&(*roadmap)->nodes);
    return nodes <= router->march_capacity || grow_workspace(router, nodes) ? *roadmap : NULL;
}

bool drove_add_field(Router *router, uint32_t slot, Destination destination,
                     uint32_t radius_class) {
    const Roadmap *roadmap = roadmap_for(router, radius_class);
    if (!roadmap || !drove_heap_reserve(router->heap, (void **)&router->fields,
                                        &router->field_capacity, slot + 1, sizeof *router->fields))
        return false;
    uint64_t nodes = (uint64_t)roadmap->hex_count + roadmap->passage_count;
    float *block = drove_heap_allocate(router->heap, bytes_of_field(roadmap));
    if (!block) return false;
    while (router->field_count <= slot) router->fields[router->field_count++] = (RouteField){0};
    uint16_t *direction = (uint16_t *)(block + nodes);
    uint8_t *gates = (uint8_t *)(direction + roadmap->hex_count);
    memcpy(gates, router->barriers.open, gate_bytes(router->barriers.ground));
    router->fields[slot] =
        (RouteField){roadmap, destination, block, direction, gates, false, false, 0};
    router->has_new_fields = true;
    return true;
}

/* m: as far as keeps the fields to a few hundred, and the detour short. */
#define MAX_SHARING_RANGE 64.0f

static float sharing_range(const drove_ground *ground) {
    const float least_range = 8; /* m */
    return clamped((float)sqrt(area_of(ground->bounds)) / 8, least_range, MAX_SHARING_RANGE);
}

bool drove_field_for(Router *router, Destination destination, float radius, uint32_t *field) {
    enum { UNSHARED_FIELDS = 32 };
    const float margin = 0.1f; /* m: the view must be clear from beside the other point too */
    const drove_ground *ground = router->barriers.ground;
    *field = NO_FIELD;
    if (!ground->wall_count) return true;
    uint32_t radius_class = drove_radius_class(radius);
    uint32_t free_slot = router->field_count;
    float nearest = router->field_count < UNSHARED_FIELDS ? 0 : sharing_range(ground);
    for (uint32_t f = router->field_count; f-- > 0;) {
        const RouteField *other = &router->fields[f];
        if (!other->roadmap) free_slot = f;
        if (!other->roadmap || other->roadmap != router->roadmaps[radius_class] ||
            other->destination.area != destination.area)
            continue;
        float apart = distance(other->destination.point, destination.point);
        if (apart > nearest) continue;
        if (apart > 0 && !drove_can_pass((Barriers){ground, NULL}, other->roadmap->radius + margin,
                                         other->destination.point, destination.point))
            continue;
        nearest = apart;
        *field = f;
    }
    if (*field != NO_FIELD) return true;
    if (!drove_add_field(router, free_slot, destination, radius_class)) return false;
    *field = free_slot;
    return true;
}

void drove_drop_unused_fields(Router *router) {
    for (uint32_t f = 0; f < router->field_count; f++) {
        RouteField *field = &router->fields[f];
        if (!field->is_used) {
            if (f == router->refill.field) router->refill.fill.stage = FILL_IDLE;
            drove_heap_free(router->heap, field->distance);
            *field = (RouteField){0};
        }
        field->is_used = false;
    }
    while (router->field_count && !router->fields[router->field_count - 1].roadmap)
        router->field_count--;
}

Route drove_find_route(const Router *router, Destination destination, uint32_t field, Vec at) {
    if (field == NO_FIELD) return straight_route(at, drove_nearest_in_destination(destination, at));
    const RouteField *own = &router->fields[field];
    at = drove_approach_of(router->barriers.ground, destination, at);
    Route route = drove_route_in_field(own, router->directions, at);
    if (!is_shared(own, destination) || route.distance == INFINITY) return route;
    if (distance(at, destination.point) < 2 * MAX_SHARING_RANGE &&
        drove_can_pass(router->barriers, own->roadmap->radius, at, destination.point))
        return straight_route(at, destination.point);
    route.distance += distance(own->destination.point, destination.point);
    return route;
}
