#include "state/placing.h"

#include "base/errors.h"

static drove_status scatter(drove_sim *sim, const Population *population, const Placing *wanted,
                            Vec *positions, drove_error *error) {
    drove_shape area = {DROVE_FIELD, wanted->corner_count, wanted->points, "the area"};
    Scatter points = {barriers_of(sim), .radius = wanted->radius};
    drove_status status = drove_begin_scatter(&points, &sim->heap, &area, wanted->count, error);
    for (uint32_t n = 0; status == DROVE_OK && n < wanted->count; n++) {
        uint32_t id = population->next_id + n;
        if (!drove_scatter_point(&points, random_draw(splitmix64(sim->seed), id, wanted->purpose),
                                 &positions[n]))
            status = drove_fail(error, DROVE_BAD_INPUT, "there is no place for %s %u: %s",
                                population->kind->singular, id,
                                area.count ? "its area is inside an obstacle, off the walkable "
                                             "ground, or too close to a wall"
                                           : "next to none of the ground is walkable");
    }
    drove_areas_free(&points.area, &sim->heap);
    return status;
}

static drove_status take_points(const drove_sim *sim, const Kind *kind, const Placing *wanted,
                                Vec *positions, drove_error *error) {
    if (!wanted->points.x)
        return drove_fail(error, DROVE_BAD_INPUT, "new %s need a position", kind->plural);
    for (size_t n = 0; n < wanted->count; n++) {
        drove_status status = drove_take_walkable_point(
            sim->ground, read_vector(&wanted->points, n), z_at(&wanted->points, n, MAIN_FLOOR),
            kind->singular, n, &positions[n], error);
        if (status != DROVE_OK) return blame(status, error, DROVE_FAULT_AGENT, n);
    }
    return DROVE_OK;
}

drove_status drove_place_newcomers(drove_sim *sim, const Population *population,
                                   const Placing *wanted, Vec **positions, drove_error *error) {
    *positions = drove_heap_allocate(&sim->heap, wanted->count * (uint64_t)sizeof **positions);
    if (!*positions)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %zu %s", wanted->count,
                          population->kind->plural);
    return wanted->is_scattered ? scatter(sim, population, wanted, *positions, error)
                                : take_points(sim, population->kind, wanted, *positions, error);
}
