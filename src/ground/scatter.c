#include "ground/scatter.h"

#include "base/errors.h"

static Bounds anywhere(const drove_ground *ground, size_t count) {
    if (has_areas(&ground->fields)) return ground->fields.bounds;
    if (is_enclosed(ground)) return ground->mesh.bounds;
    Vec middle = middle_of(ground->bounds);
    double solid = has_areas(&ground->obstacles) ? area_of(ground->obstacles.bounds) : 0;
    Bounds roomy = widened((Bounds){middle, middle}, (float)sqrt((double)count + solid / 4) + 1);
    return merged(roomy, ground->bounds);
}

/* False where boxes overlap and an earlier one has had its chance. */
static bool pick_in_enclosures(const drove_ground *ground, uint64_t bits, Vec *at) {
    const Bounds *box = ground->enclosures;
    const Bounds *last = box + ground->enclosure_count - 1;
    for (double rest = fraction_of(splitmix64(~bits)) * ground->enclosed_area;
         box < last && rest >= area_of(*box); box++)
        rest -= area_of(*box);
    *at = random_point_in(*box, bits);
    while (box > ground->enclosures)
        if (within(*--box, *at)) return false;
    return true;
}

static bool names_a_floor(const Scatter *scatter) {
    return has_floors(scatter->barriers.ground) && !isnan(scatter->z);
}

drove_status drove_begin_scatter(Scatter *scatter, Heap *heap, const drove_shape *area,
                                 size_t count, drove_error *error) {
    const drove_ground *ground = scatter->barriers.ground;
    if (!area->count && area->corners.z.data)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "z picks the floor of an area, so it needs corners");
    Outline outline = {0};
    drove_status status =
        area->count ? drove_take_outline(heap, ground->origin, area, POLYGON, &outline, error)
                    : DROVE_OK;
    if (status != DROVE_OK) return status;
    scatter->z = floor_of_shape(area);
    status = drove_check_floor(ground, outline, POLYGON, scatter->z, area->name, SIZE_MAX, error);
    if (status == DROVE_OK &&
        (!drove_areas_fill(&scatter->area, heap, &outline, area->count > 0) ||
         (names_a_floor(scatter) &&
          !drove_find_shares(ground, heap, outline, POLYGON, (float)scatter->z, &scatter->shares))))
        status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %s", area->name);
    scatter->bounds = area->count ? scatter->area.bounds : anywhere(ground, count);
    drove_heap_free(heap, outline.corners);
    return status;
}

/* With no area, the point is already on one of all the floors. */
static bool choose_floor(const Scatter *scatter, Vec *at) {
    const drove_ground *ground = scatter->barriers.ground;
    if (!has_floors(ground)) return true;
    if (!has_areas(&scatter->area)) return same_point(at_home(ground, *at), *at);
    PlanPoint plan = corner_in_plan(*at);
    FloorHit hit = drove_floor_at(ground, plan, (float)scatter->z);
    if (!hit.home) return false;
    *at = in_layer(hit.home, plan);
    return !names_a_floor(scatter) || scatter->shares.samples[hit.home - ground->floors.layers];
}

bool drove_scatter_point(Scatter *scatter, uint64_t bits, Vec *at) {
    enum { MAX_TRIES = 1000000, MAX_CUT_OFF = 4096 };
    int cut_off = 0;
    const drove_ground *ground = scatter->barriers.ground;
    bool fields_far_apart =
        is_enclosed(ground) && area_of(scatter->bounds) > 100 * ground->enclosed_area;
    for (int tries = 0; tries < MAX_TRIES; tries++, bits = splitmix64(bits)) {
        *at = random_point_in(scatter->bounds, bits);
        if (fields_far_apart && !pick_in_enclosures(ground, bits, at)) continue;
        if (has_areas(&scatter->area) && !drove_areas_contain(&scatter->area, *at)) continue;
        if (!choose_floor(scatter, at) || !drove_is_walkable(ground, *at) ||
            room_for(scatter->barriers, scatter->radius, *at) < scatter->radius)
            continue;
        if (scatter->is_on_a_roof || !is_cut_off(&ground->mesh, *at)) return true;
        scatter->is_on_a_roof = ++cut_off == MAX_CUT_OFF || tries > MAX_TRIES / 2;
    }
    return false;
}
