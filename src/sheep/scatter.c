/* Places new sheep at random. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "sheep/add.h"
#include "state/random.h"

static Bounds anywhere(const drove_ground *ground, size_t count) {
    if (has_areas(&ground->fields)) return ground->fields.bounds;
    if (is_enclosed(ground)) return ground->mesh.bounds;
    Vec middle = middle_of(ground->bounds);
    double solid = has_areas(&ground->obstacles) ? area_of(ground->obstacles.bounds) : 0;
    Bounds roomy = widened((Bounds){middle, middle}, (float)sqrt((double)count + solid / 4) + 1);
    return merged(roomy, ground->bounds);
}

static Vec point_in(Bounds bounds, uint64_t bits) {
    Vec size = minus(bounds.high, bounds.low);
    return plus(bounds.low, (Vec){size.x * fraction_of(bits), size.y * fraction_of(bits >> 24)});
}

/* False where boxes overlap and an earlier one has had its chance. */
static bool pick_in_enclosures(const drove_ground *ground, uint64_t bits, Vec *at) {
    const Bounds *box = ground->enclosures;
    const Bounds *last = box + ground->enclosure_count - 1;
    for (double rest = fraction_of(splitmix64(~bits)) * ground->enclosed_area;
         box < last && rest >= area_of(*box); box++)
        rest -= area_of(*box);
    *at = point_in(*box, bits);
    while (box > ground->enclosures)
        if (within(*--box, *at)) return false;
    return true;
}

static bool find_place(const drove_sim *sim, Bounds bounds, const Areas *area, uint32_t id,
                       Vec *at) {
    enum { MAX_TRIES = 1000000 };
    const drove_ground *ground = sim->ground;
    bool fields_far_apart = is_enclosed(ground) && area_of(bounds) > 100 * ground->enclosed_area;
    uint64_t bits = random_draw(splitmix64(sim->seed), id, FOR_PLACE);
    for (int tries = 0; tries < MAX_TRIES; tries++, bits = splitmix64(bits)) {
        *at = point_in(bounds, bits);
        if (fields_far_apart && !pick_in_enclosures(ground, bits, at)) continue;
        if (has_areas(area) && !drove_areas_contain(area, *at)) continue;
        if (drove_is_walkable(sim->ground, *at) &&
            drove_nearest_wall(barriers_of(sim), *at).distance >= DROVE_BODY_RADIUS)
            return true;
    }
    return false;
}

static drove_status scatter(drove_sim *sim, uint32_t count, const Areas *area, Vec *positions,
                            drove_error *error) {
    Bounds bounds = has_areas(area) ? area->bounds : anywhere(sim->ground, count);
    for (uint32_t n = 0; n < count; n++)
        if (!find_place(sim, bounds, area, sim->next_id + n, &positions[n]))
            return drove_fail(error, DROVE_BAD_INPUT, "there is no place for sheep %u: %s",
                              sim->next_id + n,
                              has_areas(area) ? "its area is inside an obstacle, off the walkable "
                                                "ground, or too close to a wall"
                                              : "next to none of the ground is walkable");
    return drove_append_sheep(sim, positions, count, error);
}

drove_status drove_sim_scatter(drove_sim *sim, size_t count, drove_vectors corners,
                               size_t corner_count, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_status status = drove_check_sheep_count(sim, count, error);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    drove_shape shape = {DROVE_FIELD, corner_count, corners, "the area"};
    Outline outline = {0};
    Areas area = {0};
    if (corner_count)
        status =
            drove_take_outline(&sim->heap, sim->ground->origin, &shape, POLYGON, &outline, error);
    Vec *positions = status == DROVE_OK
                         ? drove_heap_allocate(&sim->heap, count * (uint64_t)sizeof *positions)
                         : NULL;
    if (positions && drove_areas_fill(&area, &sim->heap, &outline, corner_count > 0))
        status = scatter(sim, (uint32_t)count, &area, positions, error);
    else if (status == DROVE_OK)
        status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %zu sheep", count);
    drove_heap_free(&sim->heap, positions);
    drove_heap_free(&sim->heap, outline.corners);
    drove_areas_free(&area, &sim->heap);
    drove_float_mode_leave(mode);
    return status;
}
