#include "ground/mesh.h"

#include "base/compiler.h"
#include "base/errors.h"
#include "base/views.h"
#include "ground/height_map.h"

static drove_status out_of_memory(drove_error *error) {
    return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the mesh");
}

drove_status drove_take_vertex(Point origin, Point point, float height, uint32_t number,
                               Vertex *vertex, drove_error *error) {
    vertex->height = height;
    if (!(fabsf(height) <= DROVE_MAX_MAGNITUDE))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "vertex %u has height %g; it must be from %g to %g", number, height,
                          -DROVE_MAX_MAGNITUDE, DROVE_MAX_MAGNITUDE);
    return drove_take_point(origin, point, "vertex", number, &vertex->at, error);
}

static drove_status take_vertices(Mesh *mesh, Point origin, const drove_ground_plan *plan,
                                  drove_error *error) {
    drove_status status = DROVE_OK;
    for (uint32_t v = 0; status == DROVE_OK && v < mesh->vertex_count; v++)
        status = drove_take_vertex(origin, read_vector(&plan->vertices, v),
                                   float_at(&plan->heights, v, 0), v, &mesh->vertices[v], error);
    return status;
}

uint32_t drove_corners_of_triangle(const void *items, uint32_t number, Vec corners[3]) {
    const Mesh *mesh = items;
    const Triangle triangle = triangle_of(mesh, number);
    for (int c = 0; c < 3; c++) corners[c] = mesh->vertices[triangle.corners[c]].at;
    return 3;
}

/* Those with no area from above, such as the faces of walls, are left out. */
static drove_status take_triangles(Mesh *mesh, const drove_ground_plan *plan, drove_error *error) {
    for (size_t t = 0; t < plan->triangle_count; t++) {
        uint32_t *corners = mesh->triangles[mesh->count].corners;
        for (size_t c = 0; c < 3; c++) {
            corners[c] = plan->triangles ? plan->triangles[3 * t + c] : (uint32_t)(3 * t + c);
            if (corners[c] >= mesh->vertex_count)
                return drove_fail(error, DROVE_BAD_INPUT,
                                  "triangle %zu uses vertex %u, but there are only %u", t,
                                  corners[c], mesh->vertex_count);
        }
        Vec at[3];
        drove_corners_of_triangle(mesh, mesh->count, at);
        double twice = side_of(at[0], at[1], at[2]);
        if (fabs(twice) < DEGENERATE) continue;
        uint32_t second = corners[1];
        if (twice < 0) {
            corners[1] = corners[2];
            corners[2] = second;
        }
        mesh->count++;
        mesh->cut_off_count += t + plan->cut_off_triangles >= plan->triangle_count;
    }
    if (!mesh->count)
        return drove_fail(error, DROVE_BAD_INPUT, "no triangle has any area when seen from above");
    return DROVE_OK;
}

static bool bucket_triangles(Mesh *mesh, Heap *heap) {
    double area = 0;
    double length = 0;
    mesh->bounds = NO_BOUNDS;
    for (uint32_t t = 0; t < mesh->count; t++) {
        Vec at[3];
        drove_corners_of_triangle(mesh, t, at);
        mesh->bounds = including(including(including(mesh->bounds, at[0]), at[1]), at[2]);
        area += side_of(at[0], at[1], at[2]) / 2;
        length += distance(at[0], at[1]) + distance(at[0], at[2]);
    }
    /* A few triangles to a cell, unless slivers would then each cross a great many. */
    float cell =
        (float)fmax(fmax(2 * sqrt(area / mesh->count), length / (16.0 * mesh->count + 1e6)), 0.1);
    BucketPlan plan = {mesh, mesh->count, drove_corners_of_triangle, mesh->bounds, cell, 8 * CRACK};
    return drove_buckets_fill(&mesh->buckets, heap, &plan);
}

bool drove_mesh_adopt(Mesh *mesh, Heap *heap, Vertex *corners, uint32_t triangles) {
    *mesh = (Mesh){.vertices = corners, .vertex_count = 3 * triangles, .count = triangles};
    mesh->triangles = drove_heap_allocate(heap, triangles * (uint64_t)sizeof(Triangle));
    if (!mesh->triangles) return false;
    for (uint32_t t = 0; t < triangles; t++)
        mesh->triangles[t] = (Triangle){{3 * t, 3 * t + 1, 3 * t + 2}};
    return bucket_triangles(mesh, heap);
}

drove_status drove_mesh_fill(Mesh *mesh, Heap *heap, Point origin, const drove_ground_plan *plan,
                             drove_error *error) {
    drove_ground_plan own = *plan;
    *mesh = (Mesh){0};
    if (own.height_map) return drove_take_height_map(mesh, heap, origin, own.height_map, error);
    if (!own.triangle_count) return DROVE_OK;
    ViewCheck check = {own.vertex_count, error, DROVE_OK};
    drove_check_vectors(&check, "vertices", &own.vertices);
    drove_check_values(&check, "heights", &own.heights, sizeof(float));
    if (check.status != DROVE_OK) return check.status;
    if (!own.vertices.x) return drove_fail(error, DROVE_BAD_INPUT, "triangles need vertices");
    mesh->vertex_count = (uint32_t)own.vertex_count;
    mesh->vertices = drove_heap_allocate(heap, own.vertex_count * (uint64_t)sizeof(Vertex));
    mesh->triangles = drove_heap_allocate(heap, own.triangle_count * (uint64_t)sizeof(Triangle));
    if (!mesh->vertices || !mesh->triangles) return out_of_memory(error);
    drove_status status = take_vertices(mesh, origin, &own, error);
    if (status == DROVE_OK) status = take_triangles(mesh, &own, error);
    if (status != DROVE_OK) return status;
    return bucket_triangles(mesh, heap) ? DROVE_OK : out_of_memory(error);
}

void drove_mesh_free(Mesh *mesh, Heap *heap) {
    drove_heap_free(heap, mesh->vertices);
    drove_heap_free(heap, mesh->triangles);
    drove_heap_free(heap, mesh->lattice.is_walkable);
    drove_buckets_free(&mesh->buckets, heap);
    *mesh = (Mesh){0};
}

/* Above 0 inside the triangle, and 0 on its outline. */
ALWAYS_INLINE double least_side(const Mesh *mesh, uint32_t triangle, Vec at) {
    const Triangle own = triangle_of(mesh, triangle);
    const Vec first = mesh->vertices[own.corners[0]].at;
    const Vec second = mesh->vertices[own.corners[1]].at;
    const Vec third = mesh->vertices[own.corners[2]].at;
    double a = side_of(first, second, at);
    double b = side_of(second, third, at);
    double c = side_of(third, first, at);
    a = a < b ? a : b;
    return a < c ? a : c;
}

float drove_distance_to_outline(const Mesh *mesh, uint32_t triangle, Vec at) {
    Vec corner[3];
    drove_corners_of_triangle(mesh, triangle, corner);
    float nearest = INFINITY;
    for (int c = 0; c < 3; c++)
        nearest =
            least(nearest, distance(at, nearest_on_segment(corner[c], corner[(c + 1) % 3], at)));
    return nearest;
}

static MeshLocation locate_among(const Mesh *mesh, List list, Vec at) {
    for (const uint32_t *t = list.begin; t < list.end; t++)
        if (least_side(mesh, *t, at) >= 0) return (MeshLocation){*t, false};
    for (const uint32_t *t = list.begin; t < list.end; t++)
        if (drove_distance_to_outline(mesh, *t, at) <= 2 * CRACK) return (MeshLocation){*t, true};
    return (MeshLocation){NO_TRIANGLE, false};
}

static MeshLocation locate_on_height_map(const Mesh *mesh, Vec at) {
    const LatticeCell guess = guess_lattice_cell(mesh, at);
    const uint32_t likely = 2 * (guess.row * mesh->lattice.columns + guess.column) + guess.half;
    for (uint32_t other = 0; other < 2; other++)
        if (least_side(mesh, likely ^ other, at) >= 0 && has_triangle(mesh, likely ^ other))
            return (MeshLocation){likely ^ other, false};
    uint32_t near[TRIANGLES_ROUND_A_CELL];
    const uint32_t count =
        drove_list_round_cell(mesh, drove_find_lattice_cell(mesh, at, guess), near);
    return locate_among(mesh, (List){near, near + count}, at);
}

MeshLocation drove_mesh_locate(const Mesh *mesh, Vec at) {
    if (!mesh->count || !within(widened(mesh->bounds, CRACK), at))
        return (MeshLocation){NO_TRIANGLE, false};
    return is_height_map(mesh) ? locate_on_height_map(mesh, at)
                               : locate_among(mesh, list_at(&mesh->buckets, at), at);
}
