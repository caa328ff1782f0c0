/* Stairs and steep ramps. Their treads are the lines of equal height. */
#include "drawing/canvas.h"

enum { PER_STROKE = 256 }; /* Cairo is slow on one vast path */

static bool is_in_region(const Region *region, double corners[3][3]) {
    Region box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int c = 0; c < 3; c++)
        box = (Region){fmin(box.min_x, corners[c][0]), fmin(box.min_y, corners[c][1]),
                       fmax(box.max_x, corners[c][0]), fmax(box.max_y, corners[c][1])};
    return box.max_x >= region->min_x && box.min_x <= region->max_x && box.max_y >= region->min_y &&
           box.min_y <= region->max_y;
}

/* Returns whether it added a line to the path. */
static bool add_tread(const Canvas *canvas, double corners[3][3], double height) {
    double ends[2][2];
    int found = 0;
    for (int c = 0; c < 3; c++) {
        const double *a = corners[c];
        const double *b = corners[(c + 1) % 3];
        if ((a[2] < height) == (b[2] < height) || found == 2) continue;
        const double share = (height - a[2]) / (b[2] - a[2]);
        for (int axis = 0; axis < 2; axis++)
            ends[found][axis] = a[axis] + share * (b[axis] - a[axis]);
        found++;
    }
    if (found < 2 || !is_on_shown_floor(canvas->frame, (ends[0][0] + ends[1][0]) / 2,
                                        (ends[0][1] + ends[1][1]) / 2, height))
        return false;
    move_to(canvas, ends[0][0], ends[0][1]);
    line_to(canvas, ends[1][0], ends[1][1]);
    return true;
}

void draw_stairs(const Canvas *canvas) {
    static const Colour ink = {0.36, 0.35, 0.34};
    const double riser = 0.18;  /* m */
    const double going = 0.3;   /* m */
    const double closest = 3.5; /* pixels: from farther off, a line stands for several steps */
    const double rise = riser * ceil(closest / (going * canvas->scale));
    double corners[3][3];
    size_t drawn = 0;
    cairo_new_path(canvas->cairo);
    for (size_t t = 0;
         canvas->frame->is_built && drove_ground_triangle(canvas->frame->ground, t, corners); t++) {
        if (!is_stair(facet_of(corners)) || !is_in_region(&canvas->region, corners)) continue;
        const double low = fmin(fmin(corners[0][2], corners[1][2]), corners[2][2]);
        const double high = fmax(fmax(corners[0][2], corners[1][2]), corners[2][2]);
        for (int64_t step = llround(low / rise); ((double)step + 0.5) * rise < high; step++)
            if (add_tread(canvas, corners, ((double)step + 0.5) * rise) &&
                ++drawn % PER_STROKE == 0)
                stroke(canvas, ink, 0.75, 1);
    }
    stroke(canvas, ink, 0.75, 1);
}
