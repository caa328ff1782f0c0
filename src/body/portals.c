#include "body/portals.h"

void drove_add_ground_columns(drove_options *options, const drove_ground *ground,
                              uint32_t columns) {
    bool is_stacked = ground && has_floors(ground);
    options->image_columns = is_stacked ? IMAGE_COLUMNS : 0;
    options->extra_columns = columns + (ground && ground->mesh.count) + options->image_columns;
    options->fixed_grid = is_stacked;
}

static inline void find_copies_in_sight(const Portals *portals, uint32_t place, Copies *copies) {
    const Mesh *mesh = &portals->ground->mesh;
    Vec at = {portals->arrays->x[place], portals->arrays->y[place]};
    uint32_t *triangle = (uint32_t *)portals->arrays->extra[portals->first_column] + place;
    copies->count = 0;
    if (least_gap_near(portals->ground, at) >= portals->sight) return;
    if (*triangle >= mesh->count || !is_well_inside(mesh, *triangle, at))
        *triangle = drove_mesh_locate(mesh, at).triangle;
    if (*triangle != NO_TRIANGLE)
        drove_list_copies(portals->ground, *triangle, portals->sight, copies);
}

static inline void store_images(const Portals *portals, uint32_t place, const Copies *copies) {
    for (uint32_t c = 0; c < IMAGE_COLUMNS; c++) {
        float *shifts = portals->arrays->extra[portals->first_column + 1 + c];
        shifts[place] = c < copies->count ? copies->shift[c] : 0;
    }
}

void drove_set_images(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    Copies copies;
    for (uint32_t place = begin; place < end; place++) {
        find_copies_in_sight(context, place, &copies);
        store_images(context, place, &copies);
    }
}

bool drove_cross_portals(const Portals *portals, Range places, float *room) {
    bool any_crossed = false;
    Copies copies;
    for (uint32_t place = places.begin; place < places.end; place++) {
        find_copies_in_sight(portals, place, &copies);
        if (copies.count && copies.gap[0] < 0) {
            portals->arrays->x[place] += copies.shift[0];
            if (room) room[place] = 0;
            any_crossed = true;
            find_copies_in_sight(portals, place, &copies);
        }
        store_images(portals, place, &copies);
    }
    return any_crossed;
}

Vec drove_slide_towards(Barriers barriers, float radius, Vec from, Point to) {
    const float stride = 0.5f; /* m: well within any apron */
    const drove_ground *ground = barriers.ground;
    if (!has_floors(ground))
        return drove_slide_disc(barriers, radius, from, to_local(ground->origin, to));
    Vec move = plan_offset(in_plan(ground, from), plan_of_point(ground, to));
    uint32_t strides = 1 + (uint32_t)(norm(move) / stride);
    Vec at = from;
    for (uint32_t s = 0; s < strides; s++) {
        Vec reached = drove_slide_disc(barriers, radius, at, along(at, move, 1 / (float)strides));
        if (same_point(reached, at)) break;
        at = at_home(barriers.ground, reached);
    }
    return at;
}

/* In legs, since a line may go on for longer than the apron past a portal. They overlap, so that no
 * wall falls between two. */
float drove_raycast_over_floors(Barriers barriers, Vec from, Vec direction, float most) {
    const float leg = 1; /* m */
    if (!has_floors(barriers.ground)) return drove_raycast(barriers, from, direction, most);
    for (uint32_t l = 0; l * leg < most; l++) {
        float run = drove_raycast(barriers, from, direction, 2 * leg);
        if (run < 2 * leg) return least(l * leg + run, most);
        from = at_home(barriers.ground, along(from, direction, leg));
    }
    return most;
}
