#include "people/animals.h"

void drove_show_people(drove_sim *sim) {
    if (is_mixed(sim)) sim->crowd->shown = drove_binned_people(sim);
}

void drove_add_near_people(const drove_sim *sim, Contacts *near) {
    if (!is_mixed(sim)) return;
    const drove_arrays *shown = &sim->crowd->shown;
    drove_add_near_members(sim->ground, sim->people.flock,
                           (VectorColumns){shown->x, shown->y, NULL}, shown->radius,
                           sim->crowd->widest, near);
}

Vec drove_way_past(const drove_sim *sim, Vec at, Vec ahead, const Contact *other, float comfort) {
    const Vec offset = minus(other->at, at);
    const float clear = other->apart + comfort;
    const float aside = cross(ahead, offset);
    if (inner(ahead, offset) <= 0 || fabsf(aside) >= clear ||
        !drove_line_of_sight(barriers_of(sim), at, other->at))
        return (Vec){0, 0};
    return unit(along(offset, left_of(ahead), aside < 0 ? clear : -clear));
}

/* To people, sheep and dogs are round posts that move. */
void drove_avoid_animals(const Walker *walker) {
    const float notice = 1.8f + radius_of(walker); /* m */
    const float comfort = 0.2f;                    /* m between the two bodies */
    const Vec at = where_is(walker);
    const Vec wanted = wanted_by(walker);
    const Vec ahead = unit(wanted);
    Contacts near;
    begin_contacts(&near, along(at, ahead, 0.5f), radius_of(walker), notice, 1);
    drove_add_near_dogs(walker->sim, &near);
    drove_add_near_sheep(walker->sim, &near);
    if (!near.count) return;
    alerts_in(walker->arrays)[walker->place] |= NEAR_ANIMAL;
    const Vec past = drove_way_past(walker->sim, at, ahead, near.list, comfort);
    if (!is_zero(past)) set_wanted(walker, times(past, norm(wanted)));
}
