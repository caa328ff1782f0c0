/* The pen, the waypoints, the goals, the walls and the gates. */
#include "drawing/canvas.h"

#include <math.h>

static void draw_pen(const Canvas *canvas) {
    static const Colour blue = {0.2, 0.4, 0.95};
    double x, y;
    for (size_t c = 0; drove_sim_pen_corner(canvas->frame->sim, c, &x, &y); c++)
        line_to(canvas, x, y);
    cairo_close_path(canvas->cairo);
    use_colour(canvas, blue, 0.3);
    cairo_fill(canvas->cairo);
    for (size_t w = 0; drove_sim_waypoint(canvas->frame->sim, w, &x, &y); w++) {
        cairo_arc(canvas->cairo, to_pixel_x(canvas, x), to_pixel_y(canvas, y), 5, 0, TWO_PI);
        stroke(canvas, blue, 1, 2);
    }
}

typedef enum WallStyle { SOLID, SHUT_GATE, OPEN_GATE } WallStyle;

static bool is_wall_in_view(const Region *region, const drove_wall *wall) {
    return fmax(wall->x0, wall->x1) >= region->min_x && fmin(wall->x0, wall->x1) <= region->max_x &&
           fmax(wall->y0, wall->y1) >= region->min_y && fmin(wall->y0, wall->y1) <= region->max_y;
}

static void draw_walls(const Canvas *canvas, WallStyle style, Colour colour, double pixels) {
    enum { PER_STROKE = 256 }; /* Cairo is slow on one vast path */
    drove_wall wall;
    for (size_t w = 0, drawn = 0; drove_ground_wall(canvas->frame->ground, w, &wall); w++) {
        WallStyle wall_style = wall.gate == DROVE_NO_GATE                              ? SOLID
                               : drove_sim_gate_is_open(canvas->frame->sim, wall.gate) ? OPEN_GATE
                                                                                       : SHUT_GATE;
        if (wall_style != style || !is_wall_in_view(&canvas->region, &wall)) continue;
        move_to(canvas, wall.x0, wall.y0);
        line_to(canvas, wall.x1, wall.y1);
        if (++drawn % PER_STROKE == 0) stroke(canvas, colour, 1, pixels);
    }
    stroke(canvas, colour, 1, pixels);
}

void draw_course(const Canvas *canvas) {
    static const Colour wood = {0.27, 0.18, 0.1};
    static const Colour gate = {0.1, 0.2, 0.65};
    double pixels = fmin(fmax(0.2 * canvas->scale, 1), 4);
    double dashes[] = {pixels, 3 * pixels};
    draw_pen(canvas);
    draw_goals(canvas);
    draw_walls(canvas, SOLID, wood, pixels);
    draw_walls(canvas, SHUT_GATE, gate, 1.5 * pixels);
    cairo_set_dash(canvas->cairo, dashes, 2, 0);
    draw_walls(canvas, OPEN_GATE, gate, pixels);
    cairo_set_dash(canvas->cairo, NULL, 0, 0);
}
