#include "ground/outline.h"

#include "base/errors.h"
#include "base/views.h"
#include "ground/crossings.h"

#include <stdio.h>

drove_status drove_take_point(Point origin, Point point, const char *what, size_t number, Vec *at,
                              drove_error *error) {
    if (in_range(origin, point)) {
        *at = to_local(origin, point);
        return DROVE_OK;
    }
    if (!isfinite(point.x) || !isfinite(point.y))
        return drove_refuse_item(error, what, number, " is at (%g, %g), which is not a point",
                                 point.x, point.y);
    return drove_refuse_item(
        error, what, number,
        " is at (%.10g, %.10g), over %g km from the ground's origin (%.10g, %.10g)", point.x,
        point.y, DROVE_MAX_RANGE / 1000, origin.x, origin.y);
}

static void reverse(Vec *corners, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        Vec first = corners[i];
        corners[i] = corners[count - 1 - i];
        corners[count - 1 - i] = first;
    }
}

void drove_reverse_outline(Outline outline) { reverse(outline.corners, outline.count); }

double drove_twice_the_area(Outline outline) {
    double sum = 0;
    for (uint32_t i = 2; i < outline.count; i++)
        sum += side_of(outline.corners[0], outline.corners[i - 1], outline.corners[i]);
    return sum;
}

static void put_in_standard_order(Outline outline) {
    Vec *corners = outline.corners;
    if (drove_twice_the_area(outline) < 0) reverse(corners, outline.count);
    uint32_t first = 0;
    for (uint32_t i = 1; i < outline.count; i++)
        if (corners[i].x < corners[first].x ||
            (corners[i].x == corners[first].x && corners[i].y < corners[first].y))
            first = i;
    reverse(corners, first);
    reverse(corners + first, outline.count - first);
    reverse(corners, outline.count);
}

static drove_status check_polygon(Heap *heap, Point origin, const drove_shape *shape,
                                  Outline outline, drove_error *error) {
    const char *name = shape->name;
    if (outline.count < 3)
        return drove_fail(error, DROVE_BAD_INPUT, "%s has no area: it needs 3 different corners",
                          name);
    Crossing crossing;
    if (!drove_find_crossing(heap, origin, shape, outline, &crossing))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory to check %s", name);
    if (crossing.exists)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "%s crosses or touches itself, on its side from (%.2f, %.2f) to (%.2f, "
                          "%.2f): list the corners in order round the outline",
                          name, crossing.from.x, crossing.from.y, crossing.to.x, crossing.to.y);
    if (drove_twice_the_area(outline) == 0)
        return drove_fail(error, DROVE_BAD_INPUT, "%s has no area: its corners are in line", name);
    return DROVE_OK;
}

static drove_status fill_outline(Heap *heap, Point origin, const drove_shape *shape,
                                 OutlineKind kind, Outline *outline, drove_error *error) {
    char what[300];
    snprintf(what, sizeof what, "%s: point", shape->name);
    Vec *corners = outline->corners;
    for (size_t i = 0; i < shape->count; i++) {
        Vec at;
        drove_status status =
            drove_take_point(origin, read_vector(&shape->corners, i), what, i, &at, error);
        if (status != DROVE_OK) return status;
        if (kind == POINTS || !outline->count || !same_point(at, corners[outline->count - 1]))
            corners[outline->count++] = at;
    }
    if (kind == POLYLINE && outline->count < 2)
        return drove_fail(error, DROVE_BAD_INPUT, "%s has no length: it needs 2 different points",
                          shape->name);
    if (kind != POLYGON) return DROVE_OK;
    if (outline->count > 1 && same_point(corners[0], corners[outline->count - 1])) outline->count--;
    drove_status status = check_polygon(heap, origin, shape, *outline, error);
    if (status == DROVE_OK) put_in_standard_order(*outline);
    return status;
}

drove_status drove_take_outline(Heap *heap, Point origin, const drove_shape *shape,
                                OutlineKind kind, Outline *outline, drove_error *error) {
    drove_shape own = *shape;
    *outline = (Outline){0};
    if (own.count > DROVE_MAX_PATH)
        return drove_fail(error, DROVE_BAD_INPUT, "%s has %zu points; the limit is %u", own.name,
                          own.count, DROVE_MAX_PATH);
    ViewCheck check = {own.count, error, DROVE_OK};
    drove_check_vectors3(&check, own.name, &own.corners);
    if (check.status != DROVE_OK) return check.status;
    if (own.count && !own.corners.x)
        return drove_fail(error, DROVE_BAD_INPUT, "%s has a count but no points", own.name);
    outline->corners = drove_heap_allocate(heap, own.count * sizeof(Vec));
    if (!outline->corners)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %s", own.name);
    drove_status status = fill_outline(heap, origin, &own, kind, outline, error);
    return status == DROVE_OK ? status : drop_outline(heap, outline, status);
}
