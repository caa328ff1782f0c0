/* What people and animals see of one another. */
#ifndef DROVE_PEOPLE_ANIMALS_H
#define DROVE_PEOPLE_ANIMALS_H

#include "people/people.h"
#include "state/contacts.h"

#define LEAST_APART 0.99f /* of the sum of the radii of a person and an animal */

static inline bool is_mixed(const drove_sim *sim) {
    return sim->people.count && (sim->sheep.count || sim->dogs.count);
}

/* Sorts the people, if there are animals to look for them. */
void drove_show_people(drove_sim *sim);

/* After that, and until they next move. */
void drove_add_near_people(const drove_sim *sim, Contacts *near);

/* The unit vector by which a body that heads that way passes another, or 0 if that is not in its
 * way. */
Vec drove_way_past(const drove_sim *sim, Vec at, Vec ahead, const Contact *other, float comfort);

/* Bends the wanted velocity round sheep and dogs, and notes whether any is near. */
void drove_avoid_animals(const Walker *walker);

#endif
