/* To people, sheep and dogs are round posts that move. */
#include "people/people.h"
#include "state/contacts.h"

void drove_avoid_animals(const Walker *walker) {
    const float notice = 2;     /* m */
    const float comfort = 0.2f; /* m between the two bodies */
    Vec at = where_is(walker);
    Vec wanted = wanted_by(walker);
    Vec ahead = unit(wanted);
    Contacts near;
    begin_contacts(&near, along(at, ahead, notice / 4), radius_of(walker), notice, 1);
    drove_add_near_dogs(walker->sim, &near);
    drove_add_near_sheep(walker->sim, &near);
    if (!near.count) return;
    alerts_in(walker->arrays)[walker->place] |= NEAR_ANIMAL;
    Vec offset = minus(near.list->at, at);
    float clear = near.list->apart + comfort;
    float aside = cross(ahead, offset);
    if (inner(ahead, offset) <= 0 || fabsf(aside) >= clear ||
        !drove_line_of_sight(barriers_of(walker->sim), at, near.list->at))
        return;
    Vec past = along(offset, left_of(ahead), aside < 0 ? clear : -clear);
    set_wanted(walker, times(unit(past), norm(wanted)));
}
