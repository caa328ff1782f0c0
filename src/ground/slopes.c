#include "ground/slopes.h"

static bool is_level(const Mesh *mesh) {
    for (uint32_t v = 1; v < mesh->vertex_count; v++)
        if (mesh->vertices[v].height != mesh->vertices[0].height) return false;
    return true;
}

static int8_t packed(float rise) {
    return (int8_t)round_down(clamped(rise / RISE_UNIT, -INT8_MAX, INT8_MAX) + 0.5f);
}

/* A cell whose middle is off the mesh may still be walked on near a corner. */
static PackedRise rise_in_cell(const Mesh *mesh, Vec middle, float side) {
    static const Vec samples[] = {
        {0, 0}, {0.4f, 0.4f}, {-0.4f, -0.4f}, {0.4f, -0.4f}, {-0.4f, 0.4f}};
    for (size_t s = 0; s < sizeof samples / sizeof *samples; s++) {
        uint32_t triangle = drove_mesh_locate(mesh, along(middle, samples[s], side)).triangle;
        if (triangle == NO_TRIANGLE) continue;
        Vec rise = slope_of(mesh, triangle).rise;
        return (PackedRise){packed(rise.x), packed(rise.y)};
    }
    return (PackedRise){0, 0};
}

bool drove_map_slopes(SlopeMap *map, Heap *heap, const Mesh *mesh) {
    const double cell_allowance =
        60000; /* and one for each triangle; past that, cells are over 1 m */
    *map = (SlopeMap){0};
    if (!mesh->count || is_level(mesh)) return true;
    Vec size = minus(mesh->bounds.high, mesh->bounds.low);
    float side = greatest((float)sqrt(area_of(mesh->bounds) / (cell_allowance + mesh->count)), 1);
    int32_t columns = 1 + (int32_t)(size.x / side);
    int32_t rows = 1 + (int32_t)(size.y / side);
    PackedRise *cell = drove_heap_allocate(heap, (uint64_t)columns * (uint64_t)rows * sizeof *cell);
    if (!cell) return false;
    *map = (SlopeMap){cell, mesh->bounds.low, 1 / side, columns, rows};
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            Vec middle = along(map->corner, (Vec){(float)column + 0.5f, (float)row + 0.5f}, side);
            *cell++ = rise_in_cell(mesh, middle, side);
        }
    }
    return true;
}
