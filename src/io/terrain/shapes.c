#include "io/terrain/shapes.h"

typedef struct Entry {
    drove_shape_kind kind;
    size_t points_end, name_at;
} Entry;

bool drove_shapes_close(Shapes *shapes, drove_shape_kind kind, const char *name) {
    Entry entry = {kind, point_count(&shapes->points), shapes->names.length};
    return buffer_append(&shapes->names, name, strlen(name) + 1) &&
           buffer_append(&shapes->entries, &entry, sizeof entry);
}

bool drove_shapes_to_plan(Shapes *shapes, drove_ground_plan *plan) {
    const Entry *entries = (const void *)shapes->entries.bytes;
    plan->shape_count = shapes->entries.length / sizeof *entries;
    for (size_t s = 0; s < plan->shape_count; s++) {
        size_t first = s ? entries[s - 1].points_end : 0;
        drove_shape shape = {entries[s].kind, entries[s].points_end - first,
                             view_of_points(&shapes->points, first),
                             shapes->names.bytes + entries[s].name_at};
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
}
