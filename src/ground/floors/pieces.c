#include "ground/floors/pieces.h"

#include "ground/sides.h"

static Bounds bounds_of_corners(const Vec at[3]) {
    return including(including((Bounds){at[0], at[0]}, at[1]), at[2]);
}

static Bounds bounds_of_triangle(const Mesh *mesh, uint32_t t) {
    Vec at[3];
    drove_corners_of_triangle(mesh, t, at);
    return bounds_of_corners(at);
}

static bool leads_to(const Mesh *mesh, uint32_t own, uint32_t other, float max_step) {
    for (int c = 0; c < 3; c++) {
        Vertex from = corner_of(mesh, own, c);
        Vertex to = corner_of(mesh, own, (c + 1) % 3);
        Vec span = minus(to.at, from.at);
        Stretch part = part_leading_to(mesh, other, from, to, unit(left_of(span)), max_step);
        if (part.to - part.from > 0.5 || (part.to - part.from) * norm(span) >= SHORTEST)
            return true;
    }
    return false;
}

/* Whether a side of one has all of the other beyond it, but for rounding. With more slack, a
 * sliver could lie over a joint of the floor below, and put its walls there. */
static bool is_shut_out(const Vec one[3], const Vec other[3]) {
    for (int c = 0; c < 3; c++) {
        Vec from = one[c];
        Vec to = one[(c + 1) % 3];
        double inmost = fmax(fmax(side_of(from, to, other[0]), side_of(from, to, other[1])),
                             side_of(from, to, other[2]));
        if (inmost <= CRACK / 50 * distance(from, to)) return true;
    }
    return false;
}

/* Whether a side of one passes over or under the other by more than a step. */
static bool passes_clear(const Mesh *mesh, uint32_t own, uint32_t other, float max_step) {
    for (int c = 0; c < 3; c++) {
        Vertex from = corner_of(mesh, own, c);
        Vertex to = corner_of(mesh, own, (c + 1) % 3);
        Vec inward = times(unit(left_of(minus(to.at, from.at))), CRACK);
        Stretch inside = clip(mesh, other, from.at, to.at, inward);
        if (inside.from >= inside.to) continue;
        Stretch level = within_a_step(slope_of(mesh, other), from, to, max_step + SHORTEST);
        if (inside.from < level.from || inside.to > level.to) return true;
    }
    return false;
}

static bool are_stacked(const Mesh *mesh, uint32_t a, uint32_t b, float max_step) {
    Vec one[3], other[3];
    drove_corners_of_triangle(mesh, a, one);
    drove_corners_of_triangle(mesh, b, other);
    return !is_shut_out(one, other) && !is_shut_out(other, one) &&
           (passes_clear(mesh, a, b, max_step) || passes_clear(mesh, b, a, max_step));
}

static void relate(Pieces *pieces, Heap *heap, uint32_t own, uint32_t other, float max_step) {
    const Mesh *mesh = &pieces->mesh;
    if (are_stacked(mesh, own, other, max_step))
        append(heap, &pieces->overlaps.others, &other, sizeof other);
    else if (leads_to(mesh, own, other, max_step) || leads_to(mesh, other, own, max_step))
        append(heap, &pieces->neighbours.others, &other, sizeof other);
}

/* `met_by` says which piece last looked at each, so that a pair is tried once. */
static void relate_to_near(Pieces *pieces, Heap *heap, uint32_t own, float max_step,
                           uint32_t *met_by) {
    const Buckets *buckets = &pieces->mesh.buckets;
    Bounds box = widened(bounds_of_triangle(&pieces->mesh, own), 2 * CRACK);
    met_by[own] = own;
    for (int32_t row = cell_of(buckets, box.low.y); row <= cell_of(buckets, box.high.y); row++) {
        for (int32_t column = cell_of(buckets, box.low.x); column <= cell_of(buckets, box.high.x);
             column++) {
            List list = list_in(buckets, column, row);
            for (const uint32_t *other = list.begin; other < list.end; other++) {
                if (met_by[*other] != own &&
                    overlap(box, bounds_of_triangle(&pieces->mesh, *other)))
                    relate(pieces, heap, own, *other, max_step);
                met_by[*other] = own;
            }
        }
    }
}

static uint32_t root_of(uint32_t *parents, uint32_t piece) {
    while (parents[piece] != piece) piece = parents[piece] = parents[parents[piece]];
    return piece;
}

void drove_label_pieces(const Pieces *pieces, float rise, uint32_t *labels) {
    const Mesh *mesh = &pieces->mesh;
    for (uint32_t p = 0; p < mesh->count; p++) labels[p] = p;
    for (uint32_t p = 0; p < mesh->count; p++) {
        List list = related_to(&pieces->neighbours, p);
        for (const uint32_t *other = list.begin; other < list.end; other++) {
            if (fabsf(middle_height(mesh, p) - middle_height(mesh, *other)) > rise) continue;
            uint32_t a = root_of(labels, p);
            uint32_t b = root_of(labels, *other);
            labels[max_u32(a, b)] = min_u32(a, b);
        }
    }
    for (uint32_t p = 0; p < mesh->count; p++) labels[p] = labels[labels[p]];
}

static bool find_relations(Pieces *pieces, Heap *heap, float max_step) {
    uint32_t count = pieces->mesh.count;
    uint64_t bytes = (count + (uint64_t)1) * sizeof(uint32_t);
    pieces->region = drove_heap_allocate(heap, bytes);
    pieces->neighbours.starts = drove_heap_allocate(heap, bytes);
    pieces->overlaps.starts = drove_heap_allocate(heap, bytes);
    if (!pieces->region || !pieces->neighbours.starts || !pieces->overlaps.starts) return false;
    memset(pieces->region, 0xff, (size_t)bytes);
    for (uint32_t p = 0; p <= count; p++) {
        pieces->neighbours.starts[p] = pieces->neighbours.others.count;
        pieces->overlaps.starts[p] = pieces->overlaps.others.count;
        if (p < count) relate_to_near(pieces, heap, p, max_step, pieces->region);
    }
    drove_label_pieces(pieces, INFINITY, pieces->region);
    return !pieces->neighbours.others.out_of_memory && !pieces->overlaps.others.out_of_memory;
}

/* ---- Splitting ---- */

typedef struct Splitter {
    Heap *heap;
    const Mesh *whole;
    DynamicArray crossings; /* uint32_t: triangles over or under their own region */
    Buckets near_crossings;
    DynamicArray corners; /* Vertex[3] */
} Splitter;

static uint32_t corners_of_crossing(const void *context, uint32_t number, Vec corners[3]) {
    const Splitter *splitter = context;
    const uint32_t *triangles = splitter->crossings.items;
    return drove_corners_of_triangle(splitter->whole, triangles[number], corners);
}

/* Only a region that passes over itself needs seams. Of each pair, the smaller says where. */
static bool find_crossings(Splitter *splitter, const Pieces *coarse) {
    const float cell = 8; /* m */
    const Mesh *mesh = splitter->whole;
    for (uint32_t t = 0; t < mesh->count; t++) {
        List list = related_to(&coarse->overlaps, t);
        bool crosses = false;
        for (const uint32_t *other = list.begin; other < list.end; other++)
            crosses |= coarse->region[*other] == coarse->region[t] &&
                       area_of_triangle(mesh, t) <= area_of_triangle(mesh, *other);
        if (crosses) append(splitter->heap, &splitter->crossings, &t, sizeof t);
    }
    BucketPlan plan = {
        splitter, splitter->crossings.count, corners_of_crossing, mesh->bounds, cell, 1.5f * APRON};
    return !splitter->crossings.out_of_memory &&
           drove_buckets_fill(&splitter->near_crossings, splitter->heap, &plan);
}

static bool is_near_crossing(const Splitter *splitter, const Vertex corners[3]) {
    const Buckets *buckets = &splitter->near_crossings;
    Bounds box = bounds_of_corners((Vec[]){corners[0].at, corners[1].at, corners[2].at});
    if (!splitter->crossings.count) return false;
    for (int32_t row = cell_of(buckets, box.low.y); row <= cell_of(buckets, box.high.y); row++) {
        for (int32_t column = cell_of(buckets, box.low.x); column <= cell_of(buckets, box.high.x);
             column++) {
            List list = list_in(buckets, column, row);
            if (list.begin < list.end) return true;
        }
    }
    return false;
}

static float length_of_side(const Vertex corners[3], int side) {
    return distance(corners[side].at, corners[(side + 1) % 3].at);
}

/* By halving the longest side. */
static void split(Splitter *splitter, const Vertex corners[3]) {
    const float short_enough = 2; /* m */
    if (side_of(corners[0].at, corners[1].at, corners[2].at) < DEGENERATE) return;
    int side = length_of_side(corners, 1) > length_of_side(corners, 0);
    if (length_of_side(corners, 2) > length_of_side(corners, side)) side = 2;
    if (length_of_side(corners, side) <= short_enough || splitter->corners.out_of_memory ||
        !is_near_crossing(splitter, corners)) {
        append(splitter->heap, &splitter->corners, corners, 3 * sizeof *corners);
        return;
    }
    Vertex from = corners[side];
    Vertex to = corners[(side + 1) % 3];
    Vertex middle = {times(plus(from.at, to.at), 0.5f), (from.height + to.height) / 2};
    split(splitter, (Vertex[]){from, middle, corners[(side + 2) % 3]});
    split(splitter, (Vertex[]){middle, to, corners[(side + 2) % 3]});
}

static void free_relations(Pieces *pieces, Heap *heap) {
    drove_heap_free(heap, pieces->neighbours.starts);
    drove_heap_free(heap, pieces->neighbours.others.items);
    drove_heap_free(heap, pieces->overlaps.starts);
    drove_heap_free(heap, pieces->overlaps.others.items);
    drove_heap_free(heap, pieces->region);
}

bool drove_make_pieces(Pieces *pieces, Heap *heap, const Mesh *whole, float max_step) {
    *pieces = (Pieces){0};
    Pieces coarse = {.mesh = *whole};
    Splitter splitter = {.heap = heap, .whole = whole};
    bool has_room = find_relations(&coarse, heap, max_step) && find_crossings(&splitter, &coarse);
    uint32_t within_reach = 0;
    for (uint32_t t = 0; has_room && t < whole->count; t++) {
        split(&splitter,
              (Vertex[]){corner_of(whole, t, 0), corner_of(whole, t, 1), corner_of(whole, t, 2)});
        if (t < whole->count - whole->cut_off_count) within_reach = splitter.corners.count;
    }
    free_relations(&coarse, heap);
    drove_heap_free(heap, splitter.crossings.items);
    drove_buckets_free(&splitter.near_crossings, heap);
    pieces->mesh.vertices = splitter.corners.items;
    if (!has_room || splitter.corners.out_of_memory ||
        !drove_mesh_adopt(&pieces->mesh, heap, splitter.corners.items, splitter.corners.count))
        return false;
    pieces->mesh.cut_off_count = pieces->mesh.count - within_reach;
    return find_relations(pieces, heap, max_step);
}

void drove_free_pieces(Pieces *pieces, Heap *heap) {
    free_relations(pieces, heap);
    drove_mesh_free(&pieces->mesh, heap);
}
