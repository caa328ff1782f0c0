/* Finds where a mesh ends. Sides that two triangles share by index are dropped at once. For the
 * rest it looks just beyond the side for ground at about the same height, which deals alike with
 * unwelded corners, T-junctions, cracks, overlaps and low steps. */
#include "ground/dynamic_array.h"
#include "ground/sides.h"

#include <stdlib.h>

typedef struct Finder {
    const Mesh *mesh;
    Heap *heap;
    float max_step;
    uint32_t *starts, *sides; /* by vertex: those that leave it, as 3 * triangle + corner */
    uint32_t owner;           /* of the side in hand */
    DynamicArray boundary, covered;
    bool stacked;
} Finder;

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

static Vertex point_along(Vertex from, Vertex to, double share) {
    return (Vertex){along(from.at, minus(to.at, from.at), (float)share),
                    from.height + (to.height - from.height) * (float)share};
}

static void compare_with(Finder *finder, uint32_t triangle, Vertex from, Vertex to, Vec left) {
    Stretch beyond = part_leading_to(finder->mesh, triangle, from, to, left, finder->max_step);
    if (beyond.from < beyond.to) append(finder->heap, &finder->covered, &beyond, sizeof beyond);
    Stretch inside = clip(finder->mesh, triangle, from.at, to.at, times(left, SHORTEST));
    if (inside.from < inside.to)
        inside = shared_part(
            inside, clip(finder->mesh, finder->owner, from.at, to.at, times(left, SHORTEST)));
    if ((inside.to - inside.from) * distance(from.at, to.at) < 2 * SHORTEST) return;
    Vertex own = point_along(from, to, (inside.from + inside.to) / 2);
    Slope slope = slope_of(finder->mesh, triangle);
    finder->stacked |= fabsf(height_on(slope, own.at) - own.height) >
                       finder->max_step + SHORTEST * (2 + norm(slope.rise));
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
            append(finder->heap, &finder->boundary, &edge, sizeof edge);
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

static void examine_sides(Finder *finder, bool stops_if_stacked) {
    const Mesh *mesh = finder->mesh;
    list_sides(finder);
    for (uint32_t v = 0; v < mesh->vertex_count && !(stops_if_stacked && finder->stacked); v++)
        for (uint32_t s = finder->starts[v]; s < finder->starts[v + 1]; s++)
            if (!has_side(finder, far_end(finder, s), v)) {
                finder->owner = finder->sides[s] / 3;
                keep_uncovered_parts(finder, mesh->vertices[v], mesh->vertices[far_end(finder, s)]);
            }
}

static void examine_listed_sides(Finder *finder, bool stops_if_stacked) {
    const Mesh *mesh = finder->mesh;
    finder->starts =
        drove_heap_allocate(finder->heap, ((uint64_t)mesh->vertex_count + 1) * sizeof(uint32_t));
    finder->sides = drove_heap_allocate(finder->heap, 3 * (uint64_t)mesh->count * sizeof(uint32_t));
    if (finder->starts && finder->sides)
        examine_sides(finder, stops_if_stacked);
    else
        finder->boundary.out_of_memory = true;
    drove_heap_free(finder->heap, finder->starts);
    drove_heap_free(finder->heap, finder->sides);
}

/* Beyond each side of a height map's triangle is one known other. */
static void examine_lattice(Finder *finder) {
    const Mesh *mesh = finder->mesh;
    const uint32_t in_a_row = 2 * mesh->lattice.columns;
    for (uint32_t t = 0; t < mesh->count; t++) {
        if (!has_triangle(mesh, t)) continue;
        const uint32_t in_next_row = t % 2 ? t - in_a_row - 1 : t + in_a_row + 1;
        const uint32_t in_next_column = t % 2 ? t - 3 : t + 3;
        const uint32_t beyond[3] = {mesh->lattice.is_mirrored ? in_next_column : in_next_row, t ^ 1,
                                    mesh->lattice.is_mirrored ? in_next_row : in_next_column};
        for (int c = 0; c < 3; c++) {
            if (has_triangle(mesh, beyond[c])) continue;
            BoundaryEdge edge = {corner_of(mesh, t, c).at, corner_of(mesh, t, (c + 1) % 3).at};
            append(finder->heap, &finder->boundary, &edge, sizeof edge);
        }
    }
}

bool drove_find_boundary(const Mesh *mesh, Heap *heap, float max_step, bool *is_stacked,
                         BoundaryEdge **boundary, uint32_t *count) {
    Finder finder = {.mesh = mesh, .heap = heap, .max_step = max_step};
    if (is_height_map(mesh))
        examine_lattice(&finder);
    else
        examine_listed_sides(&finder, is_stacked != NULL);
    drove_heap_free(heap, finder.covered.items);
    if (is_stacked) *is_stacked = finder.stacked;
    *boundary = finder.boundary.items;
    *count = join_straight_runs(*boundary, finder.boundary.count);
    return !finder.boundary.out_of_memory && !finder.covered.out_of_memory;
}
