#include "ground/crossings.h"

#include "base/views.h"

#include <stdlib.h>

typedef struct Side {
    Point from, to;
    uint32_t number;
} Side;

static double left_end(const Side *side) { return fmin(side->from.x, side->to.x); }

static int leftmost_first(const void *a, const void *b) {
    const Side *one = a;
    const Side *other = b;
    if (left_end(one) != left_end(other)) return left_end(one) < left_end(other) ? -1 : 1;
    return one->number < other->number ? -1 : 1;
}

static double turn_to(const Side *line, Point at) {
    return (line->to.x - line->from.x) * (at.y - line->from.y) -
           (line->to.y - line->from.y) * (at.x - line->from.x);
}

static bool straddles(const Side *line, const Side *side) {
    return turn_to(line, side->from) * turn_to(line, side->to) <= 0;
}

static bool is_above(const Side *a, const Side *b) {
    return a->from.y > b->from.y && a->from.y > b->to.y && a->to.y > b->from.y && a->to.y > b->to.y;
}

/* A sweep from left to right, so that only sides whose boxes overlap are compared. Each side comes
 * with only its start. */
static const Side *side_that_meets_another(Side *sides, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        sides[i] = (Side){sides[i].from, sides[(i + 1) % count].from, i};
    qsort(sides, count, sizeof *sides, leftmost_first);
    for (const Side *a = sides, *end = sides + count; a < end; a++) {
        double right = fmax(a->from.x, a->to.x);
        for (const Side *b = a + 1; b < end && (b->from.x <= right || b->to.x <= right); b++) {
            if (is_above(a, b) || is_above(b, a)) continue;
            bool adjacent =
                (a->number + 1) % count == b->number || (b->number + 1) % count == a->number;
            if (!adjacent && straddles(a, b) && straddles(b, a)) return a;
        }
    }
    return NULL;
}

static bool are_apart(Point a, Point b, double gap) {
    return fabs(a.x - b.x) > gap || fabs(a.y - b.y) > gap;
}

/* Of the host's own corners, less each that is within `gap` of the one before. */
static bool is_simple(Point origin, const drove_shape *shape, double gap, Side *sides) {
    uint32_t count = 0;
    for (size_t i = 0; i < shape->count; i++) {
        Point corner = read_vector(&shape->corners, i);
        corner = (Point){corner.x - origin.x, corner.y - origin.y};
        if (!count || are_apart(corner, sides[count - 1].from, gap)) sides[count++].from = corner;
    }
    while (count > 1 && !are_apart(sides[count - 1].from, sides[0].from, gap)) count--;
    return count >= 3 && !side_that_meets_another(sides, count);
}

bool drove_find_crossing(Heap *heap, Point origin, const drove_shape *shape, Outline outline,
                         Crossing *crossing) {
    const double millimetre = 0.001;
    Side *sides = drove_heap_allocate(heap, shape->count * (uint64_t)sizeof *sides);
    if (!sides) return false;
    for (uint32_t i = 0; i < outline.count; i++)
        sides[i].from = (Point){outline.corners[i].x, outline.corners[i].y};
    const Side *side = side_that_meets_another(sides, outline.count);
    *crossing = (Crossing){0};
    if (side) {
        crossing->from = (Point){origin.x + side->from.x, origin.y + side->from.y};
        crossing->to = (Point){origin.x + side->to.x, origin.y + side->to.y};
        crossing->exists =
            !is_simple(origin, shape, 0, sides) && !is_simple(origin, shape, millimetre, sides);
    }
    drove_heap_free(heap, sides);
    return true;
}
