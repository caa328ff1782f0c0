#include "save/places.h"

#include "base/errors.h"

static void serialize_corner_count(Archive *archive, Heap *heap, Outline *outline) {
    drove_serialize_count(archive, &outline->count, DROVE_MAX_PATH, 2);
    if (is_loading(archive)) {
        outline->corners = drove_heap_allocate(heap, outline->count * sizeof(Vec));
        drove_expect_memory(archive, outline->corners != NULL);
        if (!outline->corners) outline->count = 0;
    }
}

void drove_serialize_points(Archive *archive, Heap *heap, Outline *outline) {
    serialize_corner_count(archive, heap, outline);
    for (uint32_t i = 0; i < outline->count; i++)
        drove_serialize_point(archive, &outline->corners[i]);
}

void drove_serialize_place(Archive *archive, Heap *heap, Outline *outline) {
    serialize_corner_count(archive, heap, outline);
    for (uint32_t i = 0; i < outline->count; i++)
        drove_serialize_corner(archive, &outline->corners[i]);
    float height = drove_serialize_floor(archive, *outline);
    if (archive->is_laid_anew && is_valid(archive))
        drove_expect_memory(archive, drove_lay_anew(archive->ground, heap, outline, height));
}

void drove_serialize_body(Archive *archive, Vec *at, const char *what, uint32_t id) {
    const drove_ground *ground = archive->ground;
    float height = drove_serialize_point(archive, at);
    if (!is_loading(archive) || !is_valid(archive)) return;
    /* A level may have been baked otherwise, as with less headroom, when the state was saved. */
    if (ground->identity.source && ground->mesh.count && !drove_can_stand_at(ground, *at, height))
        archive->is_laid_anew |= drove_step_onto_floor(ground, at, height);
    if (drove_can_stand_at(ground, *at, NAN)) return;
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

void drove_skip_words(Archive *archive, uint64_t count) {
    for (uint64_t n = 0; n < count && is_valid(archive); n++)
        drove_serialize_word(archive, &(uint32_t){0});
}

void drove_skip_points(Archive *archive, uint32_t count) {
    for (uint32_t n = 0; n < count; n++) drove_serialize_point(archive, &(Vec){0, 0});
}
