#include "nav/clearance.h"

#include "base/errors.h"
#include "ground/features.h"

#include <float.h>

static uint8_t in_units(float clearance) { return (uint8_t)(clearance / NEAR_REACH * 255); }
static int8_t in_127ths(float share) {
    return (int8_t)round_down(clamped(share, -1, 1) * 127 + 0.5f);
}

static void measure_cell(const ClearanceMap *map, const drove_ground *ground, uint32_t index) {
    Vec centre = centre_of_hex(hex_in(&map->patch, index));
    const Wall *nearest = NULL;
    float first = NEAR_REACH;
    float second = NEAR_REACH;
    List list = list_at(&ground->near, centre);
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        float gap = norm(offset_from(&ground->walls[*number], centre));
        second = least(second, greatest(gap, first));
        if (gap < first) nearest = &ground->walls[*number];
        first = least(first, gap);
    }
    /* Nobody under an obstacle is clear, so that they are pushed out. */
    const bool is_covered = is_built_on(ground, centre);
    map->lines[index] = (NearestLine){0, 0, INT8_MAX, is_covered ? 0 : in_units(second)};
    if (!nearest || is_covered) return;
    Vec normal = unit(left_of(minus(nearest->to, nearest->from)));
    if ((inner(normal, minus(centre, nearest->from)) < 0) == drove_is_walkable(ground, centre))
        normal = times(normal, -1);
    float offset = inner(normal, minus(centre, nearest->from));
    /* Past a wall's end, its line is no guide, and the clearance from all walls must do. */
    if (fabsf(offset) < first - CLEARANCE_UNIT)
        map->lines[index].others = in_units(first);
    else
        map->lines[index] = (NearestLine){in_127ths(normal.x), in_127ths(normal.y),
                                          in_127ths(offset / NEAR_REACH), in_units(second)};
}

drove_status drove_map_clearance(ClearanceMap *map, Heap *heap, const drove_ground *ground,
                                 drove_error *error) {
    const float margin = 4; /* m: room to go round the outermost wall */
    *map = (ClearanceMap){0};
    if (!ground->wall_count) return DROVE_OK;
    Bounds bounds = widened(ground->bounds, is_enclosed(ground) ? 0 : margin);
    if (area_of(widened(bounds, margin)) > DROVE_MAX_ROUTED_AREA)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the walls span %.0f by %.0f m, and routes cover at most %g km^2",
                          bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y,
                          DROVE_MAX_ROUTED_AREA / 1e6);
    HexPatch patch = drove_patch_over(bounds);
    uint32_t size = size_of_patch(&patch);
    NearestLine *lines = drove_heap_allocate(heap, size * (uint64_t)sizeof *lines);
    if (!lines) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for a map of the walls");
    float farthest =
        greatest(norm(bounds.low), norm(bounds.high)) + distance(bounds.low, bounds.high);
    *map = (ClearanceMap){patch, minus(centre_of_hex(patch.first), (Vec){0.5f, ROW_HEIGHT / 2}),
                          4 * FLT_EPSILON * farthest, lines};
    for (uint32_t index = 0; index < size; index++) measure_cell(map, ground, index);
    return DROVE_OK;
}

void drove_remeasure_clearance(const ClearanceMap *map, const drove_ground *ground, Bounds box) {
    if (!map->lines) return;
    const Bounds all = widened(ground->bounds, 4);
    box = widened(box, NEAR_REACH);
    const HexPatch near =
        drove_patch_over((Bounds){nearest_in(all, box.low), nearest_in(all, box.high)});
    for (uint32_t n = 0; n < size_of_patch(&near); n++) {
        uint32_t index = index_in(&map->patch, hex_in(&near, n));
        if (index != OFF_PATCH) measure_cell(map, ground, index);
    }
}
