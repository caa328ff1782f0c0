/* An image of the ground, which is kept from frame to frame since only its grass changes. */
#ifndef DROVE_LAND_H
#define DROVE_LAND_H

#include <cairo/cairo.h>
#include <stdbool.h>
#include <stdint.h>

/* Light and grass are sampled this many pixels apart, and rows are worked on this many at a time.
 */
enum { BAND = 6 };

typedef struct Land {
    cairo_surface_t *image;
    uint8_t *shade; /* by pixel: the light on it, with the lowest bit set where it is walkable */
    int bands;
    bool is_surveyed;
} Land;

/* Quits if there is no memory. */
void open_land(Land *land, int width, int height);
void close_land(Land *land);

#endif
