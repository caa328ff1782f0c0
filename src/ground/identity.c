#include "ground/identity.h"

#include "base/digest.h"
#include "base/views.h"
#include "ground/floors/laid_outlines.h"

static uint64_t digest_of_outline(uint64_t digest, Point origin, Outline outline, float z) {
    for (uint32_t i = 0; i < outline.count; i++) {
        Point corner = to_world(origin, outline.corners[i]);
        digest = with_millimetres(with_millimetres(digest, corner.x), corner.y);
    }
    return isnan(z) ? digest : with_millimetres(digest, z);
}

/* It does not depend on the order of the triangles or of their corners, or on the origin. */
static uint64_t digest_of_mesh(const drove_ground_plan *plan) {
    drove_vectors vertices = plan->vertices;
    drove_values heights = plan->heights;
    ViewCheck check = {plan->vertex_count, NULL, DROVE_OK};
    drove_check_vectors(&check, "", &vertices);
    drove_check_values(&check, "", &heights, sizeof(float));
    uint64_t digest = with_millimetres(0, plan->max_step);
    for (size_t t = 0; t < plan->triangle_count; t++) {
        uint64_t corners = 0;
        for (size_t c = 3 * t; c < 3 * t + 3; c++) {
            size_t v = plan->triangles ? plan->triangles[c] : c;
            Point at = read_vector(&vertices, v);
            corners += with_millimetres(with_millimetres(with_millimetres(0, at.x), at.y),
                                        float_at(&heights, v, 0));
        }
        digest += splitmix64(corners);
    }
    return digest;
}

GroundIdentity drove_identify_ground(const drove_ground *ground, const drove_ground_plan *plan,
                                     const Outline *outlines) {
    bool has_mesh = ground->mesh.count > 0;
    GroundIdentity identity = {has_mesh, has_mesh ? digest_of_mesh(plan) : 0, plan->source_digest};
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
