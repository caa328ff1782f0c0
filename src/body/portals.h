/* Bodies at the portals between the layers of a ground that has floors. */
#ifndef DROVE_BODY_PORTALS_H
#define DROVE_BODY_PORTALS_H

#include "ground/walls.h"

/* After its own columns, a flock on a navmesh has one for the triangle that each body was last
 * found on. With floors it then has these. See drove_options.image_columns. */
enum { IMAGE_COLUMNS = 2 };

typedef struct Portals {
    const drove_ground *ground;
    const drove_arrays *arrays;
    uint32_t first_column;
    float sight; /* m */
} Portals;

/* Sets the options for a flock with so many columns of its own. */
void drove_add_ground_columns(drove_options *options, const drove_ground *ground, uint32_t columns);

/* Lets these bodies see into the layers that are near them. Its context is a Portals. */
void drove_set_images(void *context, uint32_t begin, uint32_t end, uint32_t worker);

/* The same for bodies that have just moved, and are first taken home if they are on an apron. Such
 * a one's `room` is cleared, unless that is NULL. Returns whether there were any. */
bool drove_cross_portals(const Portals *portals, Range places, float *room);

/* As drove_slide_disc, towards a host's point on whatever floor it leads to. It ends in the home
 * layer. */
Vec drove_slide_towards(Barriers barriers, float radius, Vec from, Point to);

/* As drove_raycast, for a ray that may cross portals. */
float drove_raycast_over_floors(Barriers barriers, Vec from, Vec direction, float most);

#endif
