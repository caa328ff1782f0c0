/* What lies beside a triangle's side. */
#ifndef DROVE_GROUND_SIDES_H
#define DROVE_GROUND_SIDES_H

#include "ground/mesh.h"

/* m: less than this left of a side is rounding, and would stand as a post. */
#define SHORTEST 0.05f

/* Part of a side, in shares of its length. */
typedef struct Stretch {
    double from, to;
} Stretch;

/* The part of the side that lies in the triangle, once it is moved `aside` to its left. */
static inline Stretch clip(const Mesh *mesh, uint32_t triangle, Vec from, Vec to, Vec aside) {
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

static inline Stretch shared_part(Stretch a, Stretch b) {
    return (Stretch){fmax(a.from, b.from), fmin(a.to, b.to)};
}

/* The part of the side that is within a step of the plane. */
static inline Stretch within_a_step(Slope slope, Vertex from, Vertex to, double step) {
    double first = height_on(slope, from.at) - from.height;
    double growth = height_on(slope, to.at) - to.height - first;
    if (fabs(growth) < 1e-9) return (Stretch){0, fabs(first) <= step};
    double below = (-step - first) / growth;
    double above = (step - first) / growth;
    return (Stretch){fmin(below, above), fmax(below, above)};
}

/* The part of the side from which one can step onto the triangle. `left` is a unit vector. */
static inline Stretch part_leading_to(const Mesh *mesh, uint32_t triangle, Vertex from, Vertex to,
                                      Vec left, float max_step) {
    Stretch beyond = clip(mesh, triangle, from.at, to.at, times(left, -CRACK));
    /* A sliver's point is narrower than a crack, and would leave a stub of wall. */
    Stretch touching = clip(mesh, triangle, from.at, to.at, times(left, -CRACK / 50));
    if (beyond.from >= beyond.to) beyond = touching;
    if (beyond.from >= beyond.to) return beyond;
    if (touching.from < touching.to)
        beyond = (Stretch){fmin(beyond.from, touching.from), fmax(beyond.to, touching.to)};
    return shared_part(beyond, within_a_step(slope_of(mesh, triangle), from, to, max_step + CRACK));
}

#endif
