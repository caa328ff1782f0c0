#include "save/places.h"

#include "base/errors.h"

void drove_serialize_outline(Archive *archive, Heap *heap, Outline *outline) {
    drove_serialize_count(archive, &outline->count, DROVE_MAX_PATH, 2);
    if (is_loading(archive)) {
        outline->corners = drove_heap_allocate(heap, outline->count * sizeof(Vec));
        drove_expect_memory(archive, outline->corners != NULL);
        if (!outline->corners) outline->count = 0;
    }
    for (uint32_t i = 0; i < outline->count; i++)
        drove_serialize_point(archive, &outline->corners[i]);
}

void drove_expect_walkable(Archive *archive, const drove_ground *ground, Vec at, const char *what,
                           uint32_t id) {
    if (!is_loading(archive) || !is_valid(archive) || drove_find_walkable_point(ground, &at))
        return;
    archive->status = drove_fail(
        archive->error, DROVE_BAD_INPUT,
        "the state was saved on other ground: %s %u is off the walkable part of this one", what,
        id);
}

void drove_serialize_columns(Archive *archive, float *x, float *y, float most) {
    Vec vec = {*x, *y};
    drove_serialize_vec(archive, &vec, most);
    *x = vec.x;
    *y = vec.y;
}
