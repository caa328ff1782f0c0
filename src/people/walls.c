/* Keeps people out of walls and animals, after every move that the kernel makes. */
#include "people/animals.h"
#include "people/queues.h"

static bool is_near_animal(const drove_sim *sim, const drove_arrays *a, uint32_t i) {
    return has_animals(sim) && alerts_in(a)[i] & NEAR_ANIMAL;
}

static void find_animals(const drove_sim *sim, const drove_arrays *a, uint32_t i, Contacts *near) {
    const float margin = 0.3f; /* m: one may push them into the next */
    begin_contacts(near, (Vec){a->x[i], a->y[i]}, a->radius[i],
                   a->radius[i] + DROVE_BODY_RADIUS + margin, MAX_CONTACTS);
    if (!is_near_animal(sim, a, i) || a->radius[i] == 0) return;
    drove_add_near_dogs(sim, near);
    drove_add_near_sheep(sim, near);
}

static void slide_person(const drove_sim *sim, const drove_arrays *a, uint32_t i) {
    const Vec from = {a->previous_x[i], a->previous_y[i]};
    Contacts animals;
    find_animals(sim, a, i, &animals);
    Vec to = animals.centre;
    if (animals.count)
        to = drove_kept_out(&animals, from, to, unit((Vec){a->vx[i], a->vy[i]}), LEAST_APART);
    to = within_range(to);
    const float radius = greatest(a->radius[i], DROVE_MIN_WALKER_RADIUS);
    const ClearanceMap *map = &sim->router.map;
    const bool is_clear = leeway_at(map, find_map_cell(map, from)) > radius + distance(from, to);
    if (!is_clear && !same_point(from, to))
        to = drove_slide_disc(barriers_of(sim), radius, from, to);
    if (animals.count && drove_goes_deeper(&animals, from, to, LEAST_APART)) to = from;
    if (sim->crowd->queues) {
        const Walker walker = walker_at(sim, a, i, 0);
        to = drove_hold_at_gates(&walker, radius, from, to);
    }
    drove_hold_body(a, i, to);
}

void drove_confine_pushed_person(void *context, const drove_arrays *a, uint32_t place, uint32_t end,
                                 uint32_t worker) {
    (void)end;
    (void)worker;
    slide_person(context, a, place);
}

void drove_confine_people(void *context, const drove_arrays *a, uint32_t begin, uint32_t end,
                          uint32_t worker) {
    (void)worker;
    const drove_sim *sim = context;
    drove_move_themselves(sim, a, (Range){begin, end});
    for (uint32_t i = begin; has_animals(sim) && i < end; i++)
        if (is_near_animal(sim, a, i)) slide_person(sim, a, i);
    const Moves moves = {a->previous_x, a->previous_y, a->x, a->y, a->radius};
    uint32_t listed[MOVES_LISTED];
    for (uint32_t first = begin; first < end; first += MOVES_AT_ONCE) {
        Range piece = {first, min_u32(first + MOVES_AT_ONCE, end)};
        uint32_t count = sim->list_moves_near_walls(&sim->router.map, &moves, piece, listed);
        for (uint32_t n = 0; n < count; n++)
            if (!is_near_animal(sim, a, listed[n])) slide_person(sim, a, listed[n]);
    }
}
