/* Pictures of a simulation from above. */
#ifndef DROVE_PICTURE_H
#define DROVE_PICTURE_H

#include "drawing/land.h"
#include "drawing/sprites.h"
#include "drawing/storeys.h"
#include "drawing/trails.h"

#include <stdio.h>

typedef struct Region {
    double min_x, min_y, max_x, max_y;
} Region;

enum { HEXES = 1, ARROWS = 2, NAVMESH = 4, STATES = 8, DENSITY = 16 };

enum { MAX_PARCEL_PANELS = 24 }; /* besides the one that shows where they are */

typedef struct Picture {
    unsigned overlays;
    bool svg;
    int pixels; /* along the longer side */
    /* What is shown. Unless it is fixed it grows to hold everything, and never shrinks, so that a
     * sequence does not jitter. */
    Region region;
    bool fixed, begun, warned;
    int width, height; /* 0 until it is first drawn */
    Land land;
    Region panels[MAX_PARCEL_PANELS]; /* for fields that lie far apart */
    size_t panel_count, cluster_count;
    Storey storeys[MAX_STOREYS];
    Land storey_lands[MAX_STOREYS];
    size_t storey_count;
    Sprites *sprites; /* for a film of many; or NULL */
} Picture;

void close_picture(Picture *picture);

/* The animals, the pen, and the ground unless it is vast. */
Region bounding_region(const Frame *frame);

/* Quits if Cairo fails. A failed write is left in the file's error flag. */
void write_picture(Picture *picture, const Frame *frame, const Trails *trails, FILE *file);

/* The same without trails, as an RGB24 image that is the caller's to destroy. */
cairo_surface_t *render_picture(Picture *picture, const Frame *frame);

#endif
