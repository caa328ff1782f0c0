#include "io/terrain/shapes.h"

bool drove_shapes_close(Shapes *shapes, drove_shape_kind kind, const char *name) {
    ShapeEntry entry = {kind, point_count(&shapes->points), shapes->names.length, 0};
    return buffer_append(&shapes->names, name, strlen(name) + 1) &&
           buffer_append(&shapes->entries, &entry, sizeof entry);
}

/* One on the outline counts as inside, since a hole may touch it. */
static bool is_outside(Point at, const Point *ring, size_t count, double tolerance) {
    bool inside = false;
    for (size_t i = 0, j = count - 1; i < count; j = i++) {
        Point side = {ring[i].x - ring[j].x, ring[i].y - ring[j].y};
        Point offset = {at.x - ring[j].x, at.y - ring[j].y};
        double share =
            (offset.x * side.x + offset.y * side.y) / (side.x * side.x + side.y * side.y + 1e-300);
        share = fmin(fmax(share, 0), 1);
        if (fabs(offset.x - share * side.x) + fabs(offset.y - share * side.y) <= tolerance)
            return false;
        if ((ring[i].y > at.y) != (ring[j].y > at.y))
            inside ^= offset.x < side.x * offset.y / side.y;
    }
    return !inside;
}

const char *drove_find_stray_hole(const Shapes *shapes) {
    const double tolerance = 0.01; /* m */
    double work_left = 5e7;        /* after which only the field's box is tested */
    const ShapeEntry *entries = (const void *)shapes->entries.bytes;
    const Point *points = (const void *)shapes->points.bytes;
    const Point *field = NULL;
    size_t corners = 0;
    Extent box = NO_EXTENT;
    for (size_t s = 0; s < shapes->entries.length / sizeof *entries; s++) {
        size_t first = s ? entries[s - 1].points_end : 0;
        if (entries[s].kind == DROVE_FIELD) {
            field = points + first;
            corners = entries[s].points_end - first;
            box = extent_of_run((PointRun){(void *)field, corners, sizeof *field});
        }
        for (const Point *at = points + first;
             entries[s].kind == DROVE_HOLE && at < points + entries[s].points_end; at++) {
            double beyond = fmax(fmax(box.low.x - at->x, at->x - box.high.x),
                                 fmax(box.low.y - at->y, at->y - box.high.y));
            work_left -= (double)corners;
            if (beyond > tolerance || (work_left > 0 && is_outside(*at, field, corners, tolerance)))
                return shapes->names.bytes + entries[s].name_at;
        }
    }
    return NULL;
}

bool drove_shapes_to_plan(Shapes *shapes, drove_ground_plan *plan) {
    const ShapeEntry *entries = (const void *)shapes->entries.bytes;
    plan->shape_count = shapes->entries.length / sizeof *entries;
    for (size_t s = 0; s < plan->shape_count; s++) {
        size_t first = s ? entries[s - 1].points_end : 0;
        drove_shape shape = {entries[s].kind, entries[s].points_end - first,
                             view_of_points(&shapes->points, first),
                             shapes->names.bytes + entries[s].name_at};
        if (shape.count && s < shapes->heights.length / sizeof(double))
            shape.corners.z = drove_strided(shapes->heights.bytes + s * sizeof(double), 0);
        if (!buffer_append(&shapes->views, &shape, sizeof shape)) return false;
    }
    plan->shapes = (const void *)shapes->views.bytes;
    return true;
}

void drove_shapes_free(Shapes *shapes) {
    free(shapes->points.bytes);
    free(shapes->entries.bytes);
    free(shapes->names.bytes);
    free(shapes->views.bytes);
    free(shapes->heights.bytes);
}
