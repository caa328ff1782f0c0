#include "state/grass.h"

bool drove_grass_create(Grass *grass, Heap *heap, const drove_ground *ground, float span) {
    const float open_span = 1024;
    if (span == 0) {
        Vec size = minus(ground->bounds.high, ground->bounds.low);
        span = greatest(greatest(size.x, size.y) + 2 * GRASS_CELL,
                        is_enclosed(ground) ? 0 : open_span);
        /* Fields that lie far apart may as well share squares. */
        if (is_enclosed(ground))
            span = least(span, greatest(2 * (float)sqrt(ground->enclosed_area), open_span));
    }
    *grass = (Grass){.side = 1, .ground = ground, .patches = &ground->grass};
    while (grass->side * GRASS_CELL < least(span, WIDEST_GRASS)) grass->side *= 2;
    size_t bytes = (size_t)grass->side * grass->side * sizeof *grass->full_at;
    grass->full_at = drove_heap_allocate(heap, bytes);
    if (grass->full_at) memset(grass->full_at, 0, bytes);
    return grass->full_at != NULL;
}

void drove_grass_set_regrowth(Grass *grass, uint32_t steps, uint32_t now) {
    if (grass->regrow_steps && steps != grass->regrow_steps) {
        for (size_t cell = 0; cell < (size_t)grass->side * grass->side; cell++) {
            uint64_t wait = steps_until_full(grass, grass->full_at[cell], now);
            grass->full_at[cell] = now + (uint32_t)(wait * steps / grass->regrow_steps);
        }
    }
    grass->regrow_steps = steps;
    grass->share_per_step = 1 / (float)steps;
}
