/* The route fields of one ground, for crowds with many goals and bodies of several sizes. */
#ifndef DROVE_NAV_ROUTER_H
#define DROVE_NAV_ROUTER_H

#include "nav/route_field.h"

/* Radii are rounded up to a multiple of this, and each multiple has a roadmap. */
#define RADIUS_STEP 0.025f /* m */
enum { RADIUS_CLASSES = 20 };

#define NO_FIELD UINT32_MAX /* on ground without walls, where every way is straight */

/* Fills a field again beside the one that is in use, for gates that may move on meanwhile. */
typedef struct Refill {
    uint32_t field; /* the one that it is on, or was last */
    FieldFill fill;
    Roadmap roadmap; /* a copy, with these two of its own: */
    uint8_t *links, *gates;
    uint16_t *direction; /* the start of their block; NULL on ground without gates */
} Refill;

typedef struct Router {
    Heap *heap;
    Barriers barriers;
    ClearanceMap map;
    Roadmap *roadmaps[RADIUS_CLASSES];
    bool has_new_fields, may_be_outdated;
    Refill refill;
    RouteField *fields;
    uint32_t field_count, field_capacity;
    March march;
    uint32_t march_capacity;
    Vec directions[DIRECTIONS];
} Router;

/* Stop it even after a failure. It must not move in memory. */
drove_status drove_start_router(Router *router, Heap *heap, Barriers barriers, drove_error *error);
void drove_stop_router(Router *router);

static inline bool is_walker_radius(float radius) {
    return radius >= DROVE_MIN_WALKER_RADIUS && radius <= DROVE_MAX_WALKER_RADIUS;
}

/* Of the fields, and the maps that they are made from. */
uint64_t drove_router_bytes(const Router *router);

uint32_t drove_radius_class(float radius);

static inline float radius_of_class(uint32_t radius_class) {
    return (float)(radius_class + 1) * RADIUS_STEP;
}

/* Adds a field at the end, or in `slot` if that is free. False if there is no memory. */
bool drove_add_field(Router *router, uint32_t slot, Destination destination, uint32_t radius_class);

/* Finds or makes a field that leads there, though it may not be filled yet. Once there are many, a
 * point shares the field of another that is in plain view. False if there is no memory. */
bool drove_field_for(Router *router, Destination destination, float radius, uint32_t *field);

/* Frees every field whose `is_used` has not been set since the last call. */
void drove_drop_unused_fields(Router *router);

static inline void mark_field_used(Router *router, uint32_t field) {
    if (field != NO_FIELD) router->fields[field].is_used = true;
}

/* ---- route_upkeep.c. None of these allocates. ---- */

/* For when that gate has moved. */
void drove_outdate_routes(Router *router, uint32_t gate_slot);

/* Fills those that have never been, each for its own `gates`. */
void drove_fill_new_routes(Router *router);

/* Does about that much work on the fields that are out of date, one at a time. */
void drove_refill_routes(Router *router, uint64_t work);

/* Both, to the end. */
void drove_update_routes(Router *router);

/* Starts the refill on its `field`, for these gates. */
void drove_begin_refill(Router *router, const uint8_t *gates);

static inline bool is_refilling(const Router *router) {
    return router->refill.fill.stage != FILL_IDLE;
}

/* ---- Lookups ---- */

/* The field must have been filled. Safe from many threads. */
Route drove_find_route(const Router *router, Destination destination, uint32_t field, Vec at);

static inline bool is_shared(const RouteField *field, Destination destination) {
    return !destination.area && !same_point(field->destination.point, destination.point);
}

/* Where a field has the way for a cell, for callers who look up many at once. */
static inline const uint16_t *direction_entry(const Router *router, uint32_t field, InCell cell) {
    static const uint16_t search = DIRECTION_NEEDS_SEARCH;
    return field == NO_FIELD || cell.index == OFF_PATCH
               ? &search
               : router->fields[field].direction + cell.index;
}

#endif
