/* Keeps people out of walls and animals, after every move that the kernel makes. */
#include "people/people.h"

static bool is_near_animal(const drove_sim *sim, const drove_arrays *a, uint32_t i) {
    return has_animals(sim) && ((const uint32_t *)a->extra[PERSON_STATUS])[i] & NEAR_ANIMAL;
}

static void slide_person(const drove_sim *sim, const drove_arrays *a, uint32_t i) {
    Vec from = {a->previous_x[i], a->previous_y[i]};
    Vec moved = {a->x[i], a->y[i]};
    Vec to = is_near_animal(sim, a, i) ? drove_clear_of_animals(sim, a->radius[i], moved) : moved;
    to = within_range(to);
    Vec reached =
        same_point(from, to) ? to : drove_slide_disc(barriers_of(sim), a->radius[i], from, to);
    if (same_point(reached, moved)) return;
    Vec velocity = {a->vx[i], a->vy[i]};
    Vec left = without_part_against(velocity, minus(reached, moved));
    if (norm(left) < SLOWEST_MOTION) left = times(unit(velocity), DROVE_REST_SPEED);
    a->x[i] = reached.x;
    a->y[i] = reached.y;
    a->vx[i] = left.x;
    a->vy[i] = left.y;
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
    for (uint32_t i = begin; has_animals(sim) && i < end; i++)
        if (is_near_animal(sim, a, i)) slide_person(sim, a, i);
    const Moves moves = {a->previous_x, a->previous_y, a->x, a->y, a->radius};
    uint32_t listed[MOVES_LISTED];
    for (uint32_t first = begin; first < end; first += MOVES_AT_ONCE) {
        Range piece = {first, min_u32(first + MOVES_AT_ONCE, end)};
        uint32_t count =
            sim->list_moves_near_walls(&sim->people->router.map, &moves, piece, listed);
        for (uint32_t n = 0; n < count; n++)
            if (!is_near_animal(sim, a, listed[n])) slide_person(sim, a, listed[n]);
    }
}
