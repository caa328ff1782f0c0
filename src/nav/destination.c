#include "nav/destination.h"

#include "base/errors.h"
#include "ground/passing.h"

#include <stdio.h>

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
    if (!places->entrances.out_of_memory &&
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

NearestEntrance drove_nearest_entrance(const drove_ground *ground, Destination destination,
                                       Vec at) {
    NearestEntrance nearest = {destination.point, INFINITY, 0, false};
    for (uint32_t n = 0; n < entrance_count(destination); n++) {
        const Edge entrance = entrance_of(destination, n);
        const Vec own = in_layer_of(ground, entrance.from, at);
        const Vec to_box = minus(
            nearest_in(including((Bounds){entrance.from, entrance.from}, entrance.to), own), own);
        if (inner(to_box, to_box) >= nearest.distance * nearest.distance) continue;
        const Vec point = nearest_on_segment(entrance.from, entrance.to, own);
        const float gap = distance(point, own);
        if (gap < nearest.distance)
            nearest = (NearestEntrance){point, gap, n, same_point(entrance.from, entrance.to)};
    }
    return nearest;
}
