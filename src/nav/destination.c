#include "nav/destination.h"

#include "base/errors.h"
#include "ground/passing.h"

#include <stdio.h>
#include <stdlib.h>

/* They lie just inside, so that a wall along the outline stands in the way. */
static void add_entrances(Heap *heap, const drove_ground *ground, Outline area,
                          DynamicArray *entrances) {
    const float inset = 2 * CRACK;
    for (uint32_t c = 0; c < area.count; c++) {
        const Vec direction = unit(minus(area.corners[(c + 1) % area.count], area.corners[c]));
        const Vec from = along(area.corners[c], left_of(direction), inset);
        const Vec to = along(area.corners[(c + 1) % area.count], left_of(direction), inset);
        FreeStretch part = {0, 0};
        while (drove_next_free_stretch((Barriers){ground, NULL}, inset / 2, from, to, &part)) {
            float trim = least(inset, (part.end - part.begin) / 2);
            Edge entrance = {along(from, direction, part.begin + trim),
                             along(from, direction, part.end - trim)};
            if (drove_is_walkable(ground, along(from, direction, (part.begin + part.end) / 2)))
                append(heap, entrances, &entrance, sizeof entrance);
        }
    }
}

void drove_free_outlines(Heap *heap, Outline *outlines, uint32_t count) {
    for (uint32_t n = 0; n < count; n++) drove_heap_free(heap, outlines[n].corners);
    drove_heap_free(heap, outlines);
}

static int in_order_of_x(const void *a, const void *b) {
    const EntranceAt *one = a;
    const EntranceAt *other = b;
    if (one->x != other->x) return one->x < other->x ? -1 : 1;
    return one->number < other->number ? -1 : 1;
}

static bool sort_entrances(Heap *heap, const drove_ground *ground, Places *places) {
    const float rounding = 0.1f; /* m */
    const uint32_t count = places->entrances.count;
    if (places->count <= FEW_PLACES || !count) return true;
    places->by_x = drove_heap_allocate(heap, count * sizeof *places->by_x);
    if (!places->by_x) return false;
    for (uint32_t n = 0; n < count; n++) {
        const Edge edge = ((const Edge *)places->entrances.items)[n];
        const float x = least(edge.from.x, edge.to.x) - shift_at(ground, edge.from);
        places->by_x[n] = (EntranceAt){x, n};
        places->widest = greatest(places->widest, fabsf(edge.to.x - edge.from.x) + rounding);
    }
    qsort(places->by_x, count, sizeof *places->by_x, in_order_of_x);
    return true;
}

bool drove_destination_from(Heap *heap, const drove_ground *base, Outline *outlines, uint32_t count,
                            Destination *destination) {
    const bool is_a_point = count == 1 && outlines->count == 1;
    Places *places =
        is_a_point ? NULL : drove_heap_allocate(heap, sizeof *places + count * sizeof(Bounds));
    *destination = (Destination){outlines->corners[0], places};
    if (!places) {
        drove_free_outlines(heap, outlines, count);
        return is_a_point;
    }
    *places = (Places){outlines, count, .bounds = NO_BOUNDS, .boxes = (Bounds *)(places + 1)};
    for (const Outline *it = outlines; it < outlines + count; it++) {
        places->boxes[it - outlines] = bounds_of(*it);
        places->bounds = merged(places->bounds, bounds_of(*it));
        places->area += fabs(drove_twice_the_area(*it)) / 2;
        if (it->count == 1)
            append(heap, &places->entrances, &(Edge){*it->corners, *it->corners}, sizeof(Edge));
        else
            add_entrances(heap, base, *it, &places->entrances);
    }
    if (!places->entrances.out_of_memory && sort_entrances(heap, base, places) &&
        drove_areas_fill(&places->inside, heap, outlines, count))
        return true;
    drove_free_destination(heap, *destination);
    destination->places = NULL;
    return false;
}

void drove_free_destination(Heap *heap, Destination destination) {
    if (!destination.places) return;
    drove_areas_free(&destination.places->inside, heap);
    drove_heap_free(heap, destination.places->entrances.items);
    drove_heap_free(heap, destination.places->by_x);
    drove_free_outlines(heap, destination.places->outlines, destination.places->count);
    drove_heap_free(heap, destination.places);
}

static drove_status take_place(Heap *heap, const drove_ground *base, drove_shape shape,
                               uint32_t number, Outline *outline, drove_error *error) {
    char name[24];
    snprintf(name, sizeof name, "goal %u", number);
    if (!shape.name) shape.name = name;
    drove_status status = drove_take_place(base, heap, &shape, outline, error);
    if (status != DROVE_OK || outline->count > 1) return status;
    status =
        drove_take_walkable_point(base, in_world(base, *outline->corners), floor_of_shape(&shape),
                                  "goal", number, outline->corners, error);
    return status == DROVE_OK ? status : drop_outline(heap, outline, status);
}

drove_status drove_take_destination(Heap *heap, const drove_ground *base, const drove_shape *shapes,
                                    size_t count, uint32_t number, Destination *destination,
                                    drove_error *error) {
    if (!shapes) return drove_fail_null(error, "places");
    if (count == 0 || count > DROVE_MAX_PATH)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "goal %u has %zu places; it must have from 1 to %u", number, count,
                          DROVE_MAX_PATH);
    Outline *outlines = drove_heap_allocate(heap, count * sizeof *outlines);
    for (uint32_t n = 0; outlines && n < count; n++) {
        drove_status status = take_place(heap, base, shapes[n], number, &outlines[n], error);
        if (status == DROVE_OK) continue;
        drove_free_outlines(heap, outlines, n);
        return status;
    }
    if (outlines && drove_destination_from(heap, base, outlines, (uint32_t)count, destination))
        return DROVE_OK;
    return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for goal %u", number);
}

static uint32_t first_beyond(const Places *places, float x) {
    Range left = {0, places->entrances.count};
    while (left.begin < left.end) {
        const uint32_t middle = left.begin + length_of(left) / 2;
        left = places->by_x[middle].x > x ? (Range){left.begin, middle}
                                          : (Range){middle + 1, left.end};
    }
    return left.begin;
}

Range drove_entrances_near(const drove_ground *ground, Destination destination, Vec at,
                           float range) {
    const Places *places = destination.places;
    if (!places || !places->by_x) return (Range){0, entrance_count(destination)};
    const float x = at.x - shift_at(ground, at);
    return (Range){first_beyond(places, x - range - places->widest),
                   first_beyond(places, x + range + places->widest)};
}

static inline void keep_if_nearer(NearestEntrance *nearest, const drove_ground *ground,
                                  Destination destination, uint32_t n, Vec at) {
    const Edge entrance = entrance_of(destination, n);
    const Vec own = in_layer_of(ground, entrance.from, at);
    const Vec to_box =
        minus(nearest_in(including((Bounds){entrance.from, entrance.from}, entrance.to), own), own);
    if (inner(to_box, to_box) >= nearest->distance * nearest->distance) return;
    const Vec point = nearest_on_segment(entrance.from, entrance.to, own);
    const float gap = distance(point, own);
    if (gap < nearest->distance)
        *nearest = (NearestEntrance){point, gap, n, same_point(entrance.from, entrance.to)};
}

NearestEntrance drove_nearest_entrance(const drove_ground *ground, Destination destination,
                                       Vec at) {
    NearestEntrance nearest = {destination.point, INFINITY, 0, false};
    const Places *places = destination.places;
    const uint32_t count = entrance_count(destination);
    if (!places || !places->by_x) {
        for (uint32_t n = 0; n < count; n++) keep_if_nearer(&nearest, ground, destination, n, at);
        return nearest;
    }
    const EntranceAt *by_x = places->by_x;
    const float x = at.x - shift_at(ground, at);
    const uint32_t middle = first_beyond(places, x);
    for (uint32_t n = middle; n < count && by_x[n].x - x < nearest.distance + places->widest; n++)
        keep_if_nearer(&nearest, ground, destination, by_x[n].number, at);
    for (uint32_t n = middle; n-- && x - by_x[n].x < nearest.distance + places->widest;)
        keep_if_nearer(&nearest, ground, destination, by_x[n].number, at);
    return nearest;
}
