#include "ground/outline.h"

#include "base/errors.h"
#include "base/views.h"

#include <stdio.h>
#include <stdlib.h>

drove_status drove_take_point(Point origin, Point point, const char *what, size_t number, Vec *at,
                              drove_error *error) {
    if (in_range(origin, point)) {
        *at = to_local(origin, point);
        return DROVE_OK;
    }
    char numbered[24] = "";
    if (number != SIZE_MAX) snprintf(numbered, sizeof numbered, " %zu", number);
    if (!isfinite(point.x) || !isfinite(point.y))
        return drove_fail(error, DROVE_BAD_INPUT, "%s%s is at (%g, %g), which is not a point", what,
                          numbered, point.x, point.y);
    return drove_fail(
        error, DROVE_BAD_INPUT,
        "%s%s is at (%.10g, %.10g), over %g km from the ground's origin (%.10g, %.10g)", what,
        numbered, point.x, point.y, DROVE_MAX_RANGE / 1000, origin.x, origin.y);
}

static void reverse(Vec *corners, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        Vec first = corners[i];
        corners[i] = corners[count - 1 - i];
        corners[count - 1 - i] = first;
    }
}

void drove_reverse_outline(Outline outline) { reverse(outline.corners, outline.count); }

static double twice_the_area(Outline outline) {
    double sum = 0;
    for (uint32_t i = 2; i < outline.count; i++)
        sum += side_of(outline.corners[0], outline.corners[i - 1], outline.corners[i]);
    return sum;
}

static void put_in_standard_order(Outline outline) {
    Vec *corners = outline.corners;
    if (twice_the_area(outline) < 0) reverse(corners, outline.count);
    uint32_t first = 0;
    for (uint32_t i = 1; i < outline.count; i++)
        if (corners[i].x < corners[first].x ||
            (corners[i].x == corners[first].x && corners[i].y < corners[first].y))
            first = i;
    reverse(corners, first);
    reverse(corners + first, outline.count - first);
    reverse(corners, outline.count);
}

typedef struct Side {
    Bounds bounds;
    Vec from, to;
    uint32_t number;
} Side;

static int leftmost_first(const void *a, const void *b) {
    const Side *one = a;
    const Side *other = b;
    if (one->bounds.low.x != other->bounds.low.x)
        return one->bounds.low.x < other->bounds.low.x ? -1 : 1;
    return one->number < other->number ? -1 : 1;
}

static bool straddles(const Side *line, const Side *side) {
    return side_of(line->from, line->to, side->from) * side_of(line->from, line->to, side->to) <= 0;
}

/* A sweep from left to right, so that only sides whose boxes overlap are compared. */
static const Side *side_that_meets_another(Outline outline, Side *sides) {
    uint32_t count = outline.count;
    for (uint32_t i = 0; i < count; i++) {
        Vec from = outline.corners[i];
        Vec to = outline.corners[(i + 1) % count];
        sides[i] = (Side){including((Bounds){from, from}, to), from, to, i};
    }
    qsort(sides, count, sizeof *sides, leftmost_first);
    for (const Side *a = sides, *end = sides + count; a < end; a++) {
        for (const Side *b = a + 1; b < end && b->bounds.low.x <= a->bounds.high.x; b++) {
            if (b->bounds.low.y > a->bounds.high.y || a->bounds.low.y > b->bounds.high.y) continue;
            bool adjacent =
                (a->number + 1) % count == b->number || (b->number + 1) % count == a->number;
            if (!adjacent && straddles(a, b) && straddles(b, a)) return a;
        }
    }
    return NULL;
}

static drove_status check_polygon(Heap *heap, Point origin, const char *name, Outline outline,
                                  drove_error *error) {
    if (outline.count < 3)
        return drove_fail(error, DROVE_BAD_INPUT, "%s has no area: it needs 3 different corners",
                          name);
    Side *sides = drove_heap_allocate(heap, outline.count * (uint64_t)sizeof *sides);
    if (!sides) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory to check %s", name);
    drove_status status = DROVE_OK;
    const Side *side = side_that_meets_another(outline, sides);
    if (side) {
        Point from = to_world(origin, side->from);
        Point to = to_world(origin, side->to);
        status = drove_fail(error, DROVE_BAD_INPUT,
                            "%s crosses or touches itself, on its side from (%.2f, %.2f) to (%.2f, "
                            "%.2f): list the corners in order round the outline",
                            name, from.x, from.y, to.x, to.y);
    } else if (twice_the_area(outline) == 0) {
        status =
            drove_fail(error, DROVE_BAD_INPUT, "%s has no area: its corners are in line", name);
    }
    drove_heap_free(heap, sides);
    return status;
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
    drove_status status = check_polygon(heap, origin, shape->name, *outline, error);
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
    drove_check_vectors(&check, own.name, &own.corners);
    if (check.status != DROVE_OK) return check.status;
    if (own.count && !own.corners.x)
        return drove_fail(error, DROVE_BAD_INPUT, "%s has a count but no points", own.name);
    outline->corners = drove_heap_allocate(heap, own.count * sizeof(Vec));
    if (!outline->corners)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %s", own.name);
    drove_status status = fill_outline(heap, origin, &own, kind, outline, error);
    if (status == DROVE_OK) return status;
    drove_heap_free(heap, outline->corners);
    *outline = (Outline){0};
    return status;
}
