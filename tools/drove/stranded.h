/* Warns of people who have no way to their goal. */
#ifndef DROVE_STRANDED_H
#define DROVE_STRANDED_H

#include <drove/io.h>
#include <stdbool.h>

/* Returns false, at no cost, while everyone has a route. Those who only wait for a gate that is
 * timed to open are not warned of. */
bool check_routes_of_people(const drove_scene *scene, drove_sim *sim);

/* Returns whether anyone is. */
bool warn_of_stuck_people(const drove_scene *scene, drove_sim *sim);

#endif
