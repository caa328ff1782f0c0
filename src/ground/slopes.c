#include "ground/slopes.h"

#include "ground/height_map.h"

#include <string.h>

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

/* ---- Stairs. Their triangles slope unevenly, so heights are fitted over a stride. ---- */

#define PART_SIDE 0.25f /* m at most, unless cells are very large */
enum { MOST_ACROSS = 32, APRON = 3, WINDOW = MOST_ACROSS + 2 * APRON };

/* Returns how many cells are near a steep triangle, or more than `most`. */
static uint32_t mark_cells(const SlopeMap *map, const Mesh *mesh, uint32_t most) {
    const float steep = 0.3f;
    const float beside = 0.6f; /* m */
    uint32_t count = 0;
    for (uint32_t t = 0; t < mesh->count && count <= most; t++) {
        if (!has_triangle(mesh, t) || !(norm(slope_of(mesh, t).rise) > steep)) continue;
        Bounds box = NO_BOUNDS;
        for (int c = 0; c < 3; c++) box = including(box, corner_of(mesh, t, c).at);
        box = widened(box, beside);
        const Vec low = times(minus(box.low, map->corner), map->cells_per_metre);
        const Vec high = times(minus(box.high, map->corner), map->cells_per_metre);
        for (int32_t row = (int32_t)greatest(low.y, 0); row < map->rows && (float)row <= high.y;
             row++) {
            for (int32_t column = (int32_t)greatest(low.x, 0);
                 column < map->columns && (float)column <= high.x; column++) {
                uint32_t *mark = &map->first_part[(ptrdiff_t)row * map->columns + column];
                count += *mark == NOT_DIVIDED;
                *mark = 0;
            }
        }
    }
    return count;
}

/* By least squares, over the samples that can be walked to. NaN is off the mesh. */
static float fitted_rise(const float *height, ptrdiff_t stride, float spacing) {
    const float most = 0.4f + spacing; /* m between two samples */
    ptrdiff_t first = 0;
    ptrdiff_t last = 0;
    while (first > 1 - APRON && fabsf(height[(first - 1) * stride] - height[first * stride]) < most)
        first--;
    while (last < APRON - 1 && fabsf(height[(last + 1) * stride] - height[last * stride]) < most)
        last++;
    float moment = 0;
    float spread = 0;
    for (ptrdiff_t n = first; n <= last; n++) {
        const float offset = (float)n - (float)(first + last) / 2;
        moment += offset * (height[n * stride] - *height);
        spread += offset * offset;
    }
    return first < last ? moment / (spread * spacing) : 0;
}

static void fill_parts(const SlopeMap *map, const Mesh *mesh, Vec low, PackedRise *part) {
    static const ptrdiff_t nearby[] = {0, 1, -1, WINDOW, -WINDOW};
    const int32_t across = map->parts_across;
    const float spacing = 1 / (map->cells_per_metre * (float)across);
    float heights[WINDOW * WINDOW] = {0};
    for (int32_t row = 0; row < across + 2 * APRON; row++) {
        for (int32_t column = 0; column < across + 2 * APRON; column++) {
            const Vec at = along(
                low, (Vec){(float)(column - APRON) + 0.5f, (float)(row - APRON) + 0.5f}, spacing);
            const uint32_t triangle = drove_mesh_locate(mesh, at).triangle;
            heights[row * WINDOW + column] =
                triangle == NO_TRIANGLE ? NAN : height_on(slope_of(mesh, triangle), at);
        }
    }
    for (ptrdiff_t n = 0; n < (ptrdiff_t)across * across; n++) {
        const float *middle = heights + (n / across + APRON) * WINDOW + n % across + APRON;
        const float *own = middle;
        for (size_t k = 0; isnan(*own) && k < sizeof nearby / sizeof *nearby; k++)
            own = middle + nearby[k];
        part[n] = (PackedRise){packed(fitted_rise(own, 1, spacing)),
                               packed(fitted_rise(own, WINDOW, spacing))};
    }
}

/* Ground that is steep nearly everywhere is hills, and stays as it is. */
static bool divide_at_stairs(SlopeMap *map, Heap *heap, const Mesh *mesh) {
    enum { MOST_PARTS = 1 << 19 };
    const size_t cells = (size_t)map->columns * (size_t)map->rows;
    const uint32_t across =
        min_u32((uint32_t)ceilf(1 / (map->cells_per_metre * PART_SIDE)), MOST_ACROSS);
    const uint32_t each = across * across;
    map->first_part = drove_heap_allocate(heap, cells * sizeof *map->first_part);
    if (!map->first_part) return false;
    memset(map->first_part, 0xff, cells * sizeof *map->first_part);
    const uint32_t count = mark_cells(map, mesh, MOST_PARTS / each);
    if (!count || count > MOST_PARTS / each) {
        drove_heap_free(heap, map->first_part);
        map->first_part = NULL;
        return true;
    }
    map->parts_across = (int32_t)across;
    map->parts = drove_heap_allocate(heap, (uint64_t)count * each * sizeof *map->parts);
    for (size_t cell = 0, used = 0; map->parts && cell < cells; cell++) {
        if (map->first_part[cell] == NOT_DIVIDED) continue;
        const size_t row = cell / (size_t)map->columns;
        const Vec low = {(float)(cell % (size_t)map->columns), (float)row};
        map->first_part[cell] = (uint32_t)used;
        fill_parts(map, mesh, along(map->corner, low, 1 / map->cells_per_metre), map->parts + used);
        map->cells[cell] = map->parts[used + (size_t)(across / 2 * (across + 1))];
        used += each;
    }
    return map->parts != NULL;
}

void drove_free_slopes(SlopeMap *map, Heap *heap) {
    drove_heap_free(heap, map->cells);
    drove_heap_free(heap, map->first_part);
    drove_heap_free(heap, map->parts);
}

bool drove_map_slopes(SlopeMap *map, Heap *heap, const Mesh *mesh) {
    const double cell_allowance =
        60000; /* and one for each triangle; past that, cells are over 1 m */
    *map = (SlopeMap){0};
    if (!mesh->count || is_level(mesh)) return true;
    Vec size = minus(mesh->bounds.high, mesh->bounds.low);
    float side = greatest(
        (float)sqrt(area_of(mesh->bounds) / (cell_allowance + drove_count_triangles(mesh))), 1);
    int32_t columns = 1 + (int32_t)(size.x / side);
    int32_t rows = 1 + (int32_t)(size.y / side);
    PackedRise *cell = drove_heap_allocate(heap, (uint64_t)columns * (uint64_t)rows * sizeof *cell);
    if (!cell) return false;
    *map = (SlopeMap){cell, mesh->bounds.low, 1 / side, columns, .rows = rows};
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            Vec middle = along(map->corner, (Vec){(float)column + 0.5f, (float)row + 0.5f}, side);
            *cell++ = rise_in_cell(mesh, middle, side);
        }
    }
    return divide_at_stairs(map, heap, mesh);
}
