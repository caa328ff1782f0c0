/* Finds where a mesh ends. Sides that two triangles share by index are dropped at once. For the
 * rest it looks just beyond the side for ground at about the same height, which deals alike with
 * unwelded corners, T-junctions, cracks, overlaps and low steps. */
#include "base/errors.h"
#include "ground/mesh.h"

#include <stdlib.h>

/* m: less than this left of a side is rounding, and would stand as a post. */
#define SHORTEST 0.05f

/* Part of a side, in shares of its length. */
typedef struct Stretch {
    double from, to;
} Stretch;

typedef struct DynamicArray {
    void *items;
    uint32_t count, capacity;
} DynamicArray;

typedef struct Finder {
    const Mesh *mesh;
    Heap *heap;
    float max_step;
    uint32_t *starts, *sides; /* by vertex: those that leave it, as 3 * triangle + corner */
    uint32_t owner;           /* of the side in hand */
    DynamicArray boundary, covered;
    bool out_of_memory, stacked;
    Vertex lower, upper; /* where it is stacked */
} Finder;

static void append(Finder *finder, DynamicArray *list, const void *item, size_t size) {
    if (list->count == list->capacity) {
        void *items = drove_heap_allocate(finder->heap, (2 * (uint64_t)list->capacity + 64) * size);
        finder->out_of_memory |= !items;
        if (!items) return;
        if (list->items) memcpy(items, list->items, list->count * size);
        drove_heap_free(finder->heap, list->items);
        list->items = items;
        list->capacity = 2 * list->capacity + 64;
    }
    memcpy((char *)list->items + list->count++ * size, item, size);
}

static void list_sides(Finder *finder) {
    const Mesh *mesh = finder->mesh;
    const Triangle *end = mesh->triangles + mesh->count;
    memset(finder->starts, 0, ((size_t)mesh->vertex_count + 1) * sizeof(uint32_t));
    for (const Triangle *t = mesh->triangles; t < end; t++)
        for (int c = 0; c < 3; c++) finder->starts[t->corners[c]]++;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) finder->starts[v + 1] += finder->starts[v];
    for (const Triangle *t = mesh->triangles; t < end; t++)
        for (int c = 0; c < 3; c++)
            finder->sides[--finder->starts[t->corners[c]]] =
                (uint32_t)(3 * (t - mesh->triangles) + c);
}

static uint32_t far_end(const Finder *finder, uint32_t s) {
    return finder->mesh->triangles[finder->sides[s] / 3].corners[(finder->sides[s] + 1) % 3];
}

static bool has_side(const Finder *finder, uint32_t from, uint32_t to) {
    for (uint32_t s = finder->starts[from]; s < finder->starts[from + 1]; s++)
        if (far_end(finder, s) == to) return true;
    return false;
}

/* The part of the side that lies in the triangle, once it is moved `aside` to its left. */
static Stretch clip(const Mesh *mesh, uint32_t triangle, Vec from, Vec to, Vec aside) {
    Stretch inside = {0, 1};
    const uint32_t *corners = mesh->triangles[triangle].corners;
    for (int c = 0; c < 3 && inside.from < inside.to; c++) {
        Vec a = mesh->vertices[corners[c]].at;
        Vec b = mesh->vertices[corners[(c + 1) % 3]].at;
        double shift = cross(minus(b, a), aside);
        double start = side_of(a, b, from) + shift;
        double end = side_of(a, b, to) + shift;
        if (start < 0 && end < 0) return (Stretch){0, 0};
        if (start < 0) inside.from = fmax(inside.from, start / (start - end));
        if (end < 0) inside.to = fmin(inside.to, start / (start - end));
    }
    return inside;
}

static Vertex point_along(Vertex from, Vertex to, double share) {
    return (Vertex){along(from.at, minus(to.at, from.at), (float)share),
                    from.height + (to.height - from.height) * (float)share};
}

static Stretch shared_part(Stretch a, Stretch b) {
    return (Stretch){fmax(a.from, b.from), fmin(a.to, b.to)};
}

/* The part of the side that is within a step of the plane. */
static Stretch within_a_step(Slope slope, Vertex from, Vertex to, double step) {
    double first = height_on(slope, from.at) - from.height;
    double growth = height_on(slope, to.at) - to.height - first;
    if (fabs(growth) < 1e-9) return (Stretch){0, fabs(first) <= step};
    double below = (-step - first) / growth;
    double above = (step - first) / growth;
    return (Stretch){fmin(below, above), fmax(below, above)};
}

static void compare_with(Finder *finder, uint32_t triangle, Vertex from, Vertex to, Vec left) {
    Stretch beyond = clip(finder->mesh, triangle, from.at, to.at, times(left, -CRACK));
    if (beyond.from < beyond.to)
        beyond = shared_part(beyond, within_a_step(slope_of(finder->mesh, triangle), from, to,
                                                   finder->max_step + CRACK));
    if (beyond.from < beyond.to) append(finder, &finder->covered, &beyond, sizeof beyond);
    Stretch inside = clip(finder->mesh, triangle, from.at, to.at, times(left, SHORTEST));
    if (inside.from < inside.to)
        inside = shared_part(
            inside, clip(finder->mesh, finder->owner, from.at, to.at, times(left, SHORTEST)));
    if ((inside.to - inside.from) * distance(from.at, to.at) < 2 * SHORTEST) return;
    Vertex own = point_along(from, to, (inside.from + inside.to) / 2);
    Slope slope = slope_of(finder->mesh, triangle);
    Vertex other = {own.at, height_on(slope, own.at)};
    if (fabsf(other.height - own.height) <= finder->max_step + SHORTEST * (2 + norm(slope.rise)))
        return;
    finder->stacked = true;
    finder->lower = own.height < other.height ? own : other;
    finder->upper = own.height < other.height ? other : own;
}

static void compare_with_near_triangles(Finder *finder, Vertex from, Vertex to) {
    const Buckets *buckets = &finder->mesh->buckets;
    Vec span = minus(to.at, from.at);
    Vec left = unit(left_of(span));
    uint32_t pieces = 1 + (uint32_t)(norm(span) * buckets->cells_per_metre / 2);
    for (uint32_t p = 0; p < pieces; p++) {
        Vec start = along(from.at, span, (float)p / pieces);
        Bounds box =
            including((Bounds){start, start}, along(from.at, span, (float)(p + 1) / pieces));
        for (int32_t row = cell_of(buckets, box.low.y); row <= cell_of(buckets, box.high.y);
             row++) {
            for (int32_t column = cell_of(buckets, box.low.x);
                 column <= cell_of(buckets, box.high.x); column++) {
                List list = list_in(buckets, column, row);
                for (const uint32_t *t = list.begin; t < list.end; t++)
                    compare_with(finder, *t, from, to, left);
            }
        }
    }
}

static int earliest_first(const void *a, const void *b) {
    double one = ((const Stretch *)a)->from;
    double other = ((const Stretch *)b)->from;
    return (one > other) - (one < other);
}

static void keep_uncovered_parts(Finder *finder, Vertex from, Vertex to) {
    finder->covered.count = 0;
    compare_with_near_triangles(finder, from, to);
    Stretch *covered = finder->covered.items;
    uint32_t count = finder->covered.count;
    if (count > 1) qsort(covered, count, sizeof *covered, earliest_first);
    double reached = 0;
    for (uint32_t c = 0; c <= count; c++) {
        double next = c < count ? covered[c].from : 1;
        BoundaryEdge edge = {point_along(from, to, reached).at,
                             next == 1 ? to.at : point_along(from, to, next).at};
        if (count == 0 || (next - reached) * distance(from.at, to.at) >= SHORTEST)
            append(finder, &finder->boundary, &edge, sizeof edge);
        if (c < count) reached = fmax(reached, covered[c].to);
    }
}

static int compare_points(Vec a, Vec b) {
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static int by_ends(const void *a, const void *b) {
    int order = compare_points(((const BoundaryEdge *)a)->from, ((const BoundaryEdge *)b)->from);
    return order ? order
                 : compare_points(((const BoundaryEdge *)a)->to, ((const BoundaryEdge *)b)->to);
}

/* The rim that carries straight on from this one, if there is one that has not been used. */
static BoundaryEdge *continuation_of(const BoundaryEdge *edge, BoundaryEdge *boundary,
                                     uint32_t count) {
    uint32_t low = 0;
    uint32_t high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_points(boundary[middle].from, edge->to) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (BoundaryEdge *next = boundary + low;
         next < boundary + count && same_point(next->from, edge->to); next++)
        if (side_of(edge->from, edge->to, next->to) == 0 &&
            inner(minus(edge->to, edge->from), minus(next->to, next->from)) > 0)
            return next;
    return NULL;
}

/* Grids have long straight edges in short pieces, and each piece would cost every ray. */
static uint32_t join_straight_runs(BoundaryEdge *boundary, uint32_t count) {
    if (count > 1) qsort(boundary, count, sizeof *boundary, by_ends);
    for (BoundaryEdge *edge = boundary; edge < boundary + count; edge++)
        for (BoundaryEdge *next; (next = continuation_of(edge, boundary, count));
             next->to = next->from)
            edge->to = next->to;
    uint32_t kept = 0;
    for (uint32_t r = 0; r < count; r++)
        if (!same_point(boundary[r].from, boundary[r].to)) boundary[kept++] = boundary[r];
    return kept;
}

static void examine_sides(Finder *finder) {
    const Mesh *mesh = finder->mesh;
    list_sides(finder);
    for (uint32_t v = 0; v < mesh->vertex_count && !finder->stacked && !finder->out_of_memory; v++)
        for (uint32_t s = finder->starts[v]; s < finder->starts[v + 1]; s++)
            if (!has_side(finder, far_end(finder, s), v)) {
                finder->owner = finder->sides[s] / 3;
                keep_uncovered_parts(finder, mesh->vertices[v], mesh->vertices[far_end(finder, s)]);
            }
}

drove_status drove_find_boundary(const Mesh *mesh, Heap *heap, Point origin, float max_step,
                                 BoundaryEdge **boundary, uint32_t *count, drove_error *error) {
    *boundary = NULL;
    *count = 0;
    if (!mesh->count) return DROVE_OK;
    Finder finder = {.mesh = mesh, .heap = heap, .max_step = max_step};
    finder.starts =
        drove_heap_allocate(heap, ((uint64_t)mesh->vertex_count + 1) * sizeof(uint32_t));
    finder.sides = drove_heap_allocate(heap, 3 * (uint64_t)mesh->count * sizeof(uint32_t));
    finder.out_of_memory = !finder.starts || !finder.sides;
    if (!finder.out_of_memory) examine_sides(&finder);
    drove_heap_free(heap, finder.starts);
    drove_heap_free(heap, finder.sides);
    drove_heap_free(heap, finder.covered.items);
    *boundary = finder.boundary.items;
    if (finder.out_of_memory)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the edge of the mesh");
    if (finder.stacked) {
        Point at = to_world(origin, finder.lower.at);
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the mesh has two floors at (%.2f, %.2f), at heights %.2f and %.2f: give "
                          "one floor only",
                          at.x, at.y, finder.lower.height, finder.upper.height);
    }
    *count = join_straight_runs(*boundary, finder.boundary.count);
    return DROVE_OK;
}
