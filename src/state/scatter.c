#include "state/scatter.h"

#include "base/errors.h"

static Bounds anywhere(const drove_ground *ground, size_t count) {
    if (has_areas(&ground->fields)) return ground->fields.bounds;
    if (is_enclosed(ground)) return ground->mesh.bounds;
    Vec middle = middle_of(ground->bounds);
    double solid = has_areas(&ground->obstacles) ? area_of(ground->obstacles.bounds) : 0;
    Bounds roomy = widened((Bounds){middle, middle}, (float)sqrt((double)count + solid / 4) + 1);
    return merged(roomy, ground->bounds);
}

static Vec random_point_in(Bounds bounds, uint64_t bits) {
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
    *at = random_point_in(*box, bits);
    while (box > ground->enclosures)
        if (within(*--box, *at)) return false;
    return true;
}

static double floor_of_area(const Scattering *wanted) {
    return floor_of_shape(
        &(drove_shape){.count = wanted->corner_count, .corners = wanted->corners});
}

typedef struct Search {
    const drove_sim *sim;
    const Scattering *wanted;
    const Areas *area; /* in the plan */
    Bounds bounds;
    LayerShares shares; /* of the area, if a floor is named */
    bool is_on_a_roof;  /* once the area proves to hold only ground that is cut off */
} Search;

static bool names_a_floor(const Search *search) {
    return has_floors(search->sim->ground) && !isnan(floor_of_area(search->wanted));
}

/* With no area, the point is already on one of all the floors. */
static bool choose_floor(const Search *search, Vec *at) {
    const drove_ground *ground = search->sim->ground;
    if (!has_floors(ground)) return true;
    if (!has_areas(search->area)) return same_point(at_home(ground, *at), *at);
    FloorHit hit = drove_floor_at(ground, *at, (float)floor_of_area(search->wanted));
    if (!hit.home) return false;
    *at = shifted(*at, hit.home->shift);
    return !names_a_floor(search) || search->shares.samples[hit.home - ground->floors.layers];
}

static bool find_place(Search *search, uint64_t bits, Vec *at) {
    enum { MAX_TRIES = 1000000, MAX_CUT_OFF = 4096 };
    int cut_off = 0;
    const drove_ground *ground = search->sim->ground;
    bool fields_far_apart =
        is_enclosed(ground) && area_of(search->bounds) > 100 * ground->enclosed_area;
    for (int tries = 0; tries < MAX_TRIES; tries++, bits = splitmix64(bits)) {
        *at = random_point_in(search->bounds, bits);
        if (fields_far_apart && !pick_in_enclosures(ground, bits, at)) continue;
        if (has_areas(search->area) && !drove_areas_contain(search->area, *at)) continue;
        if (!choose_floor(search, at) || !drove_is_walkable(ground, *at) ||
            drove_nearest_wall(barriers_of(search->sim), *at).distance < search->wanted->radius)
            continue;
        if (search->is_on_a_roof || !is_cut_off(&ground->mesh, *at)) return true;
        search->is_on_a_roof = ++cut_off == MAX_CUT_OFF || tries > MAX_TRIES / 2;
    }
    return false;
}

static drove_status scatter(drove_sim *sim, const Scattering *wanted, Outline outline,
                            const Areas *area, Vec *positions, drove_error *error) {
    Search search = {sim, wanted, area,
                     .bounds =
                         has_areas(area) ? area->bounds : anywhere(sim->ground, wanted->count)};
    if (names_a_floor(&search) && !drove_find_shares(sim->ground, &sim->heap, outline, POLYGON,
                                                     (float)floor_of_area(wanted), &search.shares))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the area");
    for (uint32_t n = 0; n < wanted->count; n++) {
        uint64_t bits = random_draw(splitmix64(sim->seed), wanted->first_id + n, wanted->purpose);
        if (!find_place(&search, bits, &positions[n]))
            return drove_fail(error, DROVE_BAD_INPUT, "there is no place for %s %u: %s",
                              wanted->kind, wanted->first_id + n,
                              has_areas(area) ? "its area is inside an obstacle, off the walkable "
                                                "ground, or too close to a wall"
                                              : "next to none of the ground is walkable");
    }
    return DROVE_OK;
}

drove_status drove_scatter_positions(drove_sim *sim, const Scattering *wanted, Vec **positions,
                                     drove_error *error) {
    drove_shape shape = {DROVE_FIELD, wanted->corner_count, wanted->corners, "the area"};
    Outline outline = {0};
    Areas area = {0};
    *positions = NULL;
    if (!shape.count && shape.corners.z.data)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "z picks the floor of an area, so it needs corners");
    drove_status status = DROVE_OK;
    if (shape.count)
        status =
            drove_take_outline(&sim->heap, sim->ground->origin, &shape, POLYGON, &outline, error);
    if (status == DROVE_OK)
        status = drove_check_floor(sim->ground, outline, POLYGON, floor_of_area(wanted), shape.name,
                                   SIZE_MAX, error);
    *positions = status == DROVE_OK
                     ? drove_heap_allocate(&sim->heap, wanted->count * (uint64_t)sizeof **positions)
                     : NULL;
    if (*positions && drove_areas_fill(&area, &sim->heap, &outline, shape.count > 0))
        status = scatter(sim, wanted, outline, &area, *positions, error);
    else if (status == DROVE_OK)
        status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %u places", wanted->count);
    drove_heap_free(&sim->heap, outline.corners);
    drove_areas_free(&area, &sim->heap);
    return status;
}
