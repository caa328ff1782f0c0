/* Fills a router's fields, and keeps them up with the gates. */
#include "nav/router.h"

void drove_outdate_routes(Router *router, uint32_t gate_slot) {
    for (uint32_t c = 0; c < RADIUS_CLASSES; c++)
        if (router->roadmaps[c]) drove_relink_roadmap(router->roadmaps[c], gate_slot);
    router->may_be_outdated = true;
}

/* Makes the refill's copy of a roadmap, linked for these gates. */
static const Roadmap *roadmap_as_of(Router *router, const Roadmap *now, const uint8_t *gates) {
    Refill *refill = &router->refill;
    const drove_ground *ground = router->barriers.ground;
    memmove(refill->gates, gates, gate_bytes(ground));
    refill->roadmap = *now;
    refill->roadmap.barriers.open = refill->gates;
    refill->roadmap.links = memcpy(refill->links, now->links, size_of_patch(&now->nodes));
    for (uint32_t slot = 1; slot <= ground->gate_count; slot++)
        if (gates[slot] != router->barriers.open[slot])
            drove_relink_roadmap(&refill->roadmap, slot);
    return &refill->roadmap;
}

static void take_distances(RouteField *field, const RouteField *made) {
    size_t nodes = (size_t)field->roadmap->hex_count + field->roadmap->passage_count;
    memcpy(field->distance, made->distance, nodes * sizeof *field->distance);
}

/* It takes over the refill's march, so a refill must start again. */
static void fill_new_field(Router *router, RouteField *field) {
    const Roadmap *roadmap = field->roadmap;
    if (!has_gates_as(router->barriers, field->gates)) {
        roadmap = roadmap_as_of(router, roadmap, field->gates);
        router->may_be_outdated = true;
    }
    FieldFill *fill = &router->refill.fill;
    drove_begin_field(fill, roadmap, field->destination, &router->march, field->direction);
    drove_fill_field(fill, router->directions, NO_WORK_LIMIT);
    take_distances(field, &fill->field);
    field->is_filled = true;
}

void drove_fill_new_routes(Router *router) {
    for (uint32_t f = 0; router->has_new_fields && f < router->field_count; f++)
        if (router->fields[f].roadmap && !router->fields[f].is_filled)
            fill_new_field(router, &router->fields[f]);
    router->has_new_fields = false;
}

void drove_begin_refill(Router *router, const uint8_t *gates) {
    Refill *refill = &router->refill;
    const RouteField *field = &router->fields[refill->field];
    drove_begin_field(&refill->fill, roadmap_as_of(router, field->roadmap, gates),
                      field->destination, &router->march, refill->direction);
    router->may_be_outdated = true;
}

/* They take turns, so that gates that keep moving starve none. False if all are up to date. */
static bool begin_next_refill(Router *router) {
    for (uint32_t n = 1; n <= router->field_count; n++) {
        uint32_t f = (router->refill.field + n) % router->field_count;
        const RouteField *field = &router->fields[f];
        if (!field->is_filled || has_gates_as(router->barriers, field->gates)) continue;
        router->refill.field = f;
        drove_begin_refill(router, router->barriers.open);
        return true;
    }
    return false;
}

static void end_refill(Router *router) {
    const Refill *refill = &router->refill;
    RouteField *field = &router->fields[refill->field];
    take_distances(field, &refill->fill.field);
    memcpy(field->direction, refill->direction,
           field->roadmap->hex_count * sizeof *field->direction);
    memcpy(field->gates, refill->gates, gate_bytes(router->barriers.ground));
}

void drove_refill_routes(Router *router, uint64_t work) {
    FieldFill *fill = &router->refill.fill;
    while (router->may_be_outdated && work) {
        router->may_be_outdated = is_refilling(router) || begin_next_refill(router);
        if (!router->may_be_outdated || !drove_fill_field(fill, router->directions, work)) return;
        end_refill(router);
        work = may_work(&fill->work) ? fill->work.allowed - fill->work.done : 0;
    }
}

void drove_update_routes(Router *router) {
    drove_fill_new_routes(router);
    drove_refill_routes(router, NO_WORK_LIMIT);
}
