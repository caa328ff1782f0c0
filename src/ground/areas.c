#include "ground/areas.h"

static uint32_t strip_of(const Areas *areas, float y) {
    return min_u32((uint32_t)((y - areas->bounds.low.y) * areas->strips_per_metre),
                   areas->strips - 1);
}

/* Counts into `starts`, or once there is room for the edges, fills each strip from its end. */
static void file_edges(Areas *areas, Outline outline) {
    for (uint32_t i = 0; i < outline.count; i++) {
        Edge edge = {outline.corners[i], outline.corners[(i + 1) % outline.count]};
        uint32_t last = strip_of(areas, greatest(edge.from.y, edge.to.y));
        for (uint32_t strip = strip_of(areas, least(edge.from.y, edge.to.y)); strip <= last;
             strip++) {
            if (areas->edges)
                areas->edges[--areas->starts[strip]] = edge;
            else
                areas->starts[strip]++;
        }
    }
}

/* Strips a quarter as tall as the mean edge, so that each edge is listed about five times. */
static void choose_strips(Areas *areas, const Outline *outlines, size_t count) {
    double edges = 0;
    double climb = 0;
    areas->bounds = NO_BOUNDS;
    for (const Outline *outline = outlines; outline < outlines + count; outline++) {
        edges += outline->count;
        for (uint32_t i = 0; i < outline->count; i++) {
            areas->bounds = including(areas->bounds, outline->corners[i]);
            climb += fabsf(outline->corners[i].y - outline->corners[(i + 1) % outline->count].y);
        }
    }
    double height = fmax(areas->bounds.high.y - areas->bounds.low.y, 1e-6);
    areas->strips = 1 + (uint32_t)fmin(4 * edges * height / fmax(climb, 1e-6), 4 * edges);
    areas->strips_per_metre = (float)(areas->strips / height);
}

bool drove_areas_fill(Areas *areas, Heap *heap, const Outline *outlines, size_t count) {
    *areas = (Areas){0};
    if (!count) return true;
    choose_strips(areas, outlines, count);
    size_t bytes = ((size_t)areas->strips + 1) * sizeof *areas->starts;
    areas->starts = drove_heap_allocate(heap, bytes);
    if (!areas->starts) return false;
    memset(areas->starts, 0, bytes);
    for (size_t o = 0; o < count; o++) file_edges(areas, outlines[o]);
    for (uint32_t strip = 0; strip < areas->strips; strip++)
        areas->starts[strip + 1] += areas->starts[strip];
    areas->edges = drove_heap_allocate(heap, areas->starts[areas->strips] * (uint64_t)sizeof(Edge));
    if (!areas->edges) return false;
    for (size_t o = 0; o < count; o++) file_edges(areas, outlines[o]);
    return true;
}

void drove_areas_free(Areas *areas, Heap *heap) {
    drove_heap_free(heap, areas->starts);
    drove_heap_free(heap, areas->edges);
    *areas = (Areas){0};
}

bool drove_areas_contain(const Areas *areas, Vec at) {
    if (!has_areas(areas) || !within(areas->bounds, at)) return false;
    const uint32_t *start = areas->starts + strip_of(areas, at.y);
    int winding = 0;
    for (const Edge *edge = areas->edges + start[0]; edge < areas->edges + start[1]; edge++) {
        bool rises = edge->to.y > at.y;
        if (rises == (edge->from.y > at.y)) continue;
        double side = side_of(edge->from, edge->to, at);
        winding += rises ? side > 0 : -(side < 0);
    }
    return winding > 0;
}
