/* Makes a ground of the outlines and lines of a floor plan. */
#ifndef DROVE_IO_TERRAIN_DRAWING_H
#define DROVE_IO_TERRAIN_DRAWING_H

#include "io/geo/overlay.h"
#include "io/terrain/geometries.h"

typedef struct Drawing {
    Geometries geometries;
    double unit;    /* m */
    Buffer loops;   /* closed outlines */
    double largest; /* m^2, of those */
    void *obstacles, *fences, *open_lines;
    Buffer layers_of_lines;                 /* one for each open line */
    uint64_t found_layers, found_obstacles; /* a bit for each that is named */
    char layers[200];                       /* for an error */
    bool is_out_of_memory;
} Drawing;

/* `geometry` is in the drawing's unit. */
void drove_add_entity(Drawing *drawing, void *geometry, const char *layer, bool is_obstacle);

/* If the unit is doubtful, a plan of an unlikely size is refused. */
drove_status drove_make_drawn_fields(Drawing *drawing, bool unit_is_doubtful);

void drove_free_drawing(Drawing *drawing);

#endif
