#include "nav/destination.h"

#include "base/errors.h"

#include <stdio.h>

bool drove_destination_from(Heap *heap, Outline outline, Destination *destination) {
    *destination = (Destination){outline.corners[0], NULL};
    GoalArea *area = outline.count > 1 ? drove_heap_allocate(heap, sizeof *area) : NULL;
    if (!area) {
        drove_heap_free(heap, outline.corners);
        return outline.count == 1;
    }
    area->outline = outline;
    if (drove_areas_fill(&area->inside, heap, &outline, 1)) {
        destination->area = area;
        return true;
    }
    drove_free_destination(heap, (Destination){.area = area});
    return false;
}

void drove_free_destination(Heap *heap, Destination destination) {
    if (!destination.area) return;
    drove_areas_free(&destination.area->inside, heap);
    drove_heap_free(heap, destination.area->outline.corners);
    drove_heap_free(heap, destination.area);
}

drove_status drove_take_destination(Heap *heap, const drove_ground *ground, uint32_t number,
                                    uint32_t goals, drove_vectors corners, size_t count,
                                    Destination *destination, drove_error *error) {
    if (number > goals || number >= DROVE_MAX_AGENTS)
        return drove_fail(error, DROVE_BAD_INPUT, "there is no goal %u, and the next new one is %u",
                          number, goals);
    char name[24];
    snprintf(name, sizeof name, "goal %u", number);
    drove_shape shape = {DROVE_FIELD, count, corners, name};
    Outline outline;
    drove_status status = drove_take_place(ground, heap, &shape, &outline, error);
    if (status != DROVE_OK) return status;
    if (!drove_destination_from(heap, outline, destination))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %s", name);
    if (destination->area) return DROVE_OK;
    return drove_take_walkable_point(ground, in_world(ground, destination->point),
                                     floor_of_shape(&shape), "goal", number, &destination->point,
                                     error);
}

Vec drove_approach_of(const drove_ground *ground, Destination destination, Vec at) {
    const float close = 3; /* m: farther off, the end of an apron could be in the way */
    if (!has_floors(ground)) return at;
    Bounds box = destination.area ? destination.area->inside.bounds
                                  : (Bounds){destination.point, destination.point};
    if (!within(widened(box, close), in_layer_of(ground, box.low, at))) return at;
    Vec copy = beside(ground, box.low, at);
    return distance(copy, drove_nearest_in_destination(destination, copy)) > close ? at : copy;
}

Vec drove_nearest_in_destination(Destination destination, Vec at) {
    if (!destination.area) return destination.point;
    if (drove_areas_contain(&destination.area->inside, at)) return at;
    Outline outline = destination.area->outline;
    Vec nearest = outline.corners[0];
    for (uint32_t c = 0; c < outline.count; c++) {
        Vec its =
            nearest_on_segment(outline.corners[c], outline.corners[(c + 1) % outline.count], at);
        if (distance(its, at) < distance(nearest, at)) nearest = its;
    }
    /* Just inside, so that a wall along the edge stands in the way. */
    const float inset = 0.01f; /* m */
    return along(nearest, unit(minus(nearest, at)), inset);
}
