/* Which pieces lead to which, and which lie over one another. */
#include "ground/floors/pieces.h"

#include "ground/sides.h"

#include <stdlib.h>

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

bool drove_are_stacked(const Pieces *pieces, uint32_t a, uint32_t b) {
    const Mesh *mesh = &pieces->mesh;
    Vec one[3], other[3];
    drove_corners_of_triangle(mesh, a, one);
    drove_corners_of_triangle(mesh, b, other);
    return overlap(bounds_of_corners(one), bounds_of_corners(other)) && !is_shut_out(one, other) &&
           !is_shut_out(other, one) &&
           (passes_clear(mesh, a, b, pieces->max_step) ||
            passes_clear(mesh, b, a, pieces->max_step));
}

static bool are_neighbours(const Pieces *pieces, uint32_t a, uint32_t b) {
    const Mesh *mesh = &pieces->mesh;
    return overlap(widened(bounds_of_triangle(mesh, a), 2 * CRACK), bounds_of_triangle(mesh, b)) &&
           (leads_to(mesh, a, b, pieces->max_step) || leads_to(mesh, b, a, pieces->max_step)) &&
           !drove_are_stacked(pieces, a, b);
}

/* A bucket's pieces from the lowest up, so that a search need not visit every storey. */
typedef struct Shelf {
    float low, highest_so_far;
    uint32_t piece;
} Shelf;

static Shelf shelf_of(const Mesh *mesh, uint32_t piece) {
    float a = corner_of(mesh, piece, 0).height;
    float b = corner_of(mesh, piece, 1).height;
    float c = corner_of(mesh, piece, 2).height;
    return (Shelf){least(a, least(b, c)), greatest(a, greatest(b, c)), piece};
}

static int lowest_first(const void *left, const void *right) {
    const Shelf *a = left;
    const Shelf *b = right;
    if (a->low != b->low) return a->low < b->low ? -1 : 1;
    return (a->piece > b->piece) - (a->piece < b->piece);
}

static Shelf *shelve_pieces(const Mesh *mesh, Heap *heap) {
    const Buckets *buckets = &mesh->buckets;
    uint32_t cells = buckets->columns * buckets->rows;
    Shelf *shelves = drove_heap_allocate(heap, buckets->starts[cells] * (uint64_t)sizeof *shelves);
    for (uint32_t cell = 0; shelves && cell < cells; cell++) {
        Range list = {buckets->starts[cell], buckets->starts[cell + 1]};
        for (uint32_t n = list.begin; n < list.end; n++)
            shelves[n] = shelf_of(mesh, buckets->items[n]);
        qsort(shelves + list.begin, length_of(list), sizeof *shelves, lowest_first);
        for (uint32_t n = list.begin + 1; n < list.end; n++)
            shelves[n].highest_so_far =
                greatest(shelves[n].highest_so_far, shelves[n - 1].highest_so_far);
    }
    return shelves;
}

static uint32_t first_that_reaches(const Shelf *shelves, Range list, float height) {
    while (list.begin < list.end) {
        uint32_t middle = list.begin + length_of(list) / 2;
        if (shelves[middle].highest_so_far < height)
            list.begin = middle + 1;
        else
            list.end = middle;
    }
    return list.begin;
}

/* `met_by` says which piece last looked at each, so that a pair is tried once. */
static void list_neighbours(Pieces *pieces, Heap *heap, uint32_t own, const Shelf *shelves,
                            uint32_t *met_by) {
    const float slack = 0.5f; /* m: a sliver's plane may be steep */
    const uint32_t *starts = pieces->mesh.buckets.starts;
    Shelf heights = shelf_of(&pieces->mesh, own);
    float low = heights.low - pieces->max_step - slack;
    float high = heights.highest_so_far + pieces->max_step + slack;
    met_by[own] = own;
    List cells = related_to(&pieces->cells, own);
    for (const uint32_t *cell = cells.begin; cell < cells.end; cell++) {
        Range list = {starts[*cell], starts[*cell + 1]};
        for (uint32_t n = first_that_reaches(shelves, list, low);
             n < list.end && shelves[n].low <= high; n++) {
            uint32_t other = shelves[n].piece;
            if (met_by[other] != own && are_neighbours(pieces, own, other))
                append(heap, &pieces->neighbours.others, &other, sizeof other);
            met_by[other] = own;
        }
    }
}

/* The buckets' lists, the other way round. */
static bool list_cells(Pieces *pieces, Heap *heap) {
    const Buckets *buckets = &pieces->mesh.buckets;
    uint32_t cells = buckets->columns * buckets->rows;
    uint32_t total = buckets->starts[cells];
    uint32_t *starts = pieces->cells.starts;
    uint32_t *lists = drove_heap_allocate(heap, total * (uint64_t)sizeof *lists);
    pieces->cells.others = (DynamicArray){lists, .count = total, .capacity = total};
    if (!lists) return false;
    memset(starts, 0, (pieces->mesh.count + (size_t)1) * sizeof *starts);
    for (uint32_t n = 0; n < total; n++) starts[buckets->items[n]]++;
    for (uint32_t p = 0; p < pieces->mesh.count; p++) starts[p + 1] += starts[p];
    for (uint32_t cell = 0; cell < cells; cell++)
        for (uint32_t n = buckets->starts[cell]; n < buckets->starts[cell + 1]; n++)
            lists[--starts[buckets->items[n]]] = cell;
    return true;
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

bool drove_relate_pieces(Pieces *pieces, Heap *heap) {
    uint32_t count = pieces->mesh.count;
    uint64_t bytes = (count + (uint64_t)1) * sizeof(uint32_t);
    pieces->region = drove_heap_allocate(heap, bytes);
    pieces->neighbours.starts = drove_heap_allocate(heap, bytes);
    pieces->cells.starts = drove_heap_allocate(heap, bytes);
    if (!pieces->region || !pieces->neighbours.starts || !pieces->cells.starts ||
        !list_cells(pieces, heap))
        return false;
    Shelf *shelves = shelve_pieces(&pieces->mesh, heap);
    if (!shelves) return false;
    memset(pieces->region, 0xff, (size_t)bytes);
    for (uint32_t p = 0; p <= count; p++) {
        pieces->neighbours.starts[p] = pieces->neighbours.others.count;
        if (p < count) list_neighbours(pieces, heap, p, shelves, pieces->region);
    }
    drove_heap_free(heap, shelves);
    drove_label_pieces(pieces, INFINITY, pieces->region);
    return !pieces->neighbours.others.out_of_memory;
}

void drove_free_relations(Pieces *pieces, Heap *heap) {
    drove_heap_free(heap, pieces->neighbours.starts);
    drove_heap_free(heap, pieces->neighbours.others.items);
    drove_heap_free(heap, pieces->cells.starts);
    drove_heap_free(heap, pieces->cells.others.items);
    drove_heap_free(heap, pieces->region);
}
