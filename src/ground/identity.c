#include "ground/identity.h"

#include "base/digest.h"
#include "base/views.h"
#include "ground/floors/laid_outlines.h"
#include "ground/height_map.h"

static uint64_t digest_of_outline(uint64_t digest, Point origin, Outline outline, float z) {
    for (uint32_t i = 0; i < outline.count; i++) {
        Point corner = to_world(origin, outline.corners[i]);
        digest = with_millimetres(with_millimetres(digest, corner.x), corner.y);
    }
    return isnan(z) ? digest : with_millimetres(digest, z);
}

static uint64_t digest_of_vertex(Point at, float height) {
    return with_millimetres(with_millimetres(with_millimetres(0, at.x), at.y), height);
}

static uint64_t digest_of_sample(const Mesh *mesh, const drove_height_map *map, size_t column,
                                 size_t row) {
    return digest_of_vertex(sample_at(map, column, row),
                            mesh->vertices[row * map->columns + column].height);
}

/* That of the same triangles in a list. Strips of columns let each sample be digested about once.
 */
static uint64_t digest_of_height_map(const Mesh *mesh, const drove_height_map *map) {
    enum { STRIP = 512 };
    uint64_t digest = 0;
    uint64_t rows[2][STRIP + 1];
    for (size_t first = 0; first + 1 < map->columns; first += STRIP) {
        const size_t count = min_u32(STRIP + 1, (uint32_t)(map->columns - first));
        for (size_t row = 0; row < map->rows; row++) {
            uint64_t *own = rows[row % 2];
            const uint64_t *above = rows[(row + 1) % 2];
            for (size_t n = 0; n < count; n++) own[n] = digest_of_sample(mesh, map, first + n, row);
            for (size_t n = 1; row && n < count; n++) {
                const uint32_t half = (uint32_t)(2 * (row * map->columns + first + n));
                const uint64_t diagonal = own[n - 1] + above[n];
                if (has_triangle(mesh, half)) digest += splitmix64(diagonal + own[n]);
                if (has_triangle(mesh, half + 1)) digest += splitmix64(diagonal + above[n - 1]);
            }
        }
    }
    return digest;
}

/* It does not depend on the order of the triangles or of their corners, or on the origin. */
static uint64_t digest_of_mesh(const Mesh *mesh, const drove_ground_plan *plan) {
    drove_vectors vertices = plan->vertices;
    drove_values heights = plan->heights;
    ViewCheck check = {plan->vertex_count, NULL, DROVE_OK};
    drove_check_vectors(&check, "", &vertices);
    drove_check_values(&check, "", &heights, sizeof(float));
    uint64_t digest = with_millimetres(0, plan->max_step);
    if (plan->height_map) return digest + digest_of_height_map(mesh, plan->height_map);
    for (size_t t = 0; t < plan->triangle_count; t++) {
        uint64_t corners = 0;
        for (size_t c = 3 * t; c < 3 * t + 3; c++) {
            size_t v = plan->triangles ? plan->triangles[c] : c;
            corners += digest_of_vertex(read_vector(&vertices, v), float_at(&heights, v, 0));
        }
        digest += splitmix64(corners);
    }
    return digest;
}

GroundIdentity drove_identify_ground(const drove_ground *ground, const drove_ground_plan *plan,
                                     const Outline *outlines) {
    bool has_mesh = ground->mesh.count > 0;
    GroundIdentity identity = {has_mesh, has_mesh ? digest_of_mesh(&ground->mesh, plan) : 0,
                               plan->source_digest};
    uint64_t gates = 0;
    for (size_t s = 0; s < plan->shape_count; s++) {
        drove_shape_kind kind = plan->shapes[s].kind;
        /* Of the shapes' order, only that of the gates matters. */
        uint64_t digest =
            digest_of_outline(kind == DROVE_GATE ? splitmix64(gates++) : kind, ground->origin,
                              outlines[s], (float)floor_of_shape(&plan->shapes[s]));
        identity.shapes += digest;
        bool is_from_source = !has_mesh && (kind == DROVE_FIELD || kind == DROVE_HOLE);
        if (plan->source_digest && !is_from_source) identity.source += digest;
    }
    return identity;
}
