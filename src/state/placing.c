#include "state/placing.h"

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

static double floor_of_area(const Placing *wanted) {
    return floor_of_shape(&(drove_shape){.count = wanted->corner_count, .corners = wanted->points});
}

typedef struct Search {
    const drove_sim *sim;
    const Placing *wanted;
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

static drove_status scatter_in(drove_sim *sim, const Population *population, const Placing *wanted,
                               Outline outline, const Areas *area, Vec *positions,
                               drove_error *error) {
    Search search = {sim, wanted, area,
                     .bounds =
                         has_areas(area) ? area->bounds : anywhere(sim->ground, wanted->count)};
    if (names_a_floor(&search) && !drove_find_shares(sim->ground, &sim->heap, outline, POLYGON,
                                                     (float)floor_of_area(wanted), &search.shares))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the area");
    for (uint32_t n = 0; n < wanted->count; n++) {
        uint64_t bits =
            random_draw(splitmix64(sim->seed), population->next_id + n, wanted->purpose);
        if (!find_place(&search, bits, &positions[n]))
            return drove_fail(error, DROVE_BAD_INPUT, "there is no place for %s %u: %s",
                              population->kind->singular, population->next_id + n,
                              has_areas(area) ? "its area is inside an obstacle, off the walkable "
                                                "ground, or too close to a wall"
                                              : "next to none of the ground is walkable");
    }
    return DROVE_OK;
}

static drove_status scatter(drove_sim *sim, const Population *population, const Placing *wanted,
                            Vec *positions, drove_error *error) {
    drove_shape shape = {DROVE_FIELD, wanted->corner_count, wanted->points, "the area"};
    Outline outline = {0};
    Areas area = {0};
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
    if (status == DROVE_OK)
        status = drove_areas_fill(&area, &sim->heap, &outline, shape.count > 0)
                     ? scatter_in(sim, population, wanted, outline, &area, positions, error)
                     : drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the area");
    drove_heap_free(&sim->heap, outline.corners);
    drove_areas_free(&area, &sim->heap);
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
