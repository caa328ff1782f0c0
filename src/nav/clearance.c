#include "nav/clearance.h"

#include "base/errors.h"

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
    uint8_t *units = drove_heap_allocate(heap, size_of_patch(&patch));
    if (!units) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for a map of the walls");
    *map = (ClearanceMap){patch, minus(centre_of_hex(patch.first), (Vec){0.5f, ROW_HEIGHT / 2}),
                          units};
    for (uint32_t index = 0; index < size_of_patch(&patch); index++) {
        Nearest wall = drove_nearest_wall((Barriers){ground, NULL}, centre_of_brick(map, index));
        units[index] = (uint8_t)(wall.distance / NEAR_REACH * 255);
    }
    return DROVE_OK;
}
