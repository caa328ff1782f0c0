/* Splits a mesh small wherever a portal may have to run. */
#include "ground/floors/pieces.h"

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

/* Only a region that passes over itself needs portals. Of each pair, the smaller says where. */
static bool is_crossing(const Pieces *coarse, uint32_t t) {
    const Mesh *mesh = &coarse->mesh;
    const Buckets *buckets = &mesh->buckets;
    float area = area_of_triangle(mesh, t);
    List cells = related_to(&coarse->cells, t);
    for (const uint32_t *cell = cells.begin; cell < cells.end; cell++) {
        for (uint32_t n = buckets->starts[*cell]; n < buckets->starts[*cell + 1]; n++) {
            uint32_t other = buckets->items[n];
            if (coarse->region[other] == coarse->region[t] && other != t &&
                area <= area_of_triangle(mesh, other) && drove_are_stacked(coarse, t, other))
                return true;
        }
    }
    return false;
}

static bool find_crossings(Splitter *splitter, const Pieces *coarse) {
    const float cell = 8; /* m */
    const Mesh *mesh = splitter->whole;
    for (uint32_t t = 0; t < mesh->count; t++)
        if (is_crossing(coarse, t)) append(splitter->heap, &splitter->crossings, &t, sizeof t);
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

bool drove_make_pieces(Pieces *pieces, Heap *heap, const Mesh *whole, float max_step) {
    *pieces = (Pieces){.max_step = max_step};
    Pieces coarse = {*whole, .max_step = max_step};
    Splitter splitter = {.heap = heap, .whole = whole};
    bool has_room = drove_relate_pieces(&coarse, heap) && find_crossings(&splitter, &coarse);
    uint32_t within_reach = 0;
    for (uint32_t t = 0; has_room && t < whole->count; t++) {
        split(&splitter,
              (Vertex[]){corner_of(whole, t, 0), corner_of(whole, t, 1), corner_of(whole, t, 2)});
        if (t < whole->count - whole->cut_off_count) within_reach = splitter.corners.count;
    }
    drove_free_relations(&coarse, heap);
    drove_heap_free(heap, splitter.crossings.items);
    drove_buckets_free(&splitter.near_crossings, heap);
    pieces->mesh.vertices = splitter.corners.items;
    if (!has_room || splitter.corners.out_of_memory ||
        !drove_mesh_adopt(&pieces->mesh, heap, splitter.corners.items, splitter.corners.count))
        return false;
    pieces->mesh.cut_off_count = pieces->mesh.count - within_reach;
    return drove_relate_pieces(pieces, heap);
}

void drove_free_pieces(Pieces *pieces, Heap *heap) {
    drove_free_relations(pieces, heap);
    drove_mesh_free(&pieces->mesh, heap);
}
