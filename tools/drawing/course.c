/* The pen, the waypoints, the goals, the rocks, the walls and the gates. */
#include "drawing/canvas.h"

#include <math.h>

static void draw_pen(const Canvas *canvas) {
    static const Colour blue = {0.2, 0.4, 0.95};
    static const Colour straw = {0.85, 0.74, 0.42};
    double x, y, z;
    bool is_shown = drove_sim_pen_corner(canvas->frame->sim, 0, &x, &y, &z) &&
                    is_near_shown_floor(canvas->frame, z);
    for (size_t c = 0; is_shown && drove_sim_pen_corner(canvas->frame->sim, c, &x, &y); c++)
        line_to(canvas, x, y);
    cairo_close_path(canvas->cairo);
    use_colour(canvas, straw, 0.55);
    cairo_fill(canvas->cairo);
    for (size_t w = 0; drove_sim_waypoint(canvas->frame->sim, w, &x, &y, &z); w++) {
        if (!is_on_shown_floor(canvas->frame, x, y, z)) continue;
        cairo_arc(canvas->cairo, to_pixel_x(canvas, x), to_pixel_y(canvas, y), 5, 0, TWO_PI);
        stroke(canvas, blue, 1, 2);
    }
}

/* An obstacle's walls come in order round it, except where floors cut them up. */
static void fill_obstacles(const Canvas *canvas, Colour colour, double opacity) {
    drove_wall first = {0};
    drove_wall wall;
    if (has_stacked_floors(canvas->frame->ground)) return;
    use_colour(canvas, colour, opacity);
    cairo_new_path(canvas->cairo);
    for (size_t w = 0; drove_ground_wall(canvas->frame->ground, w, &wall); w++) {
        if (wall.kind != DROVE_OBSTACLE) continue;
        if (!cairo_has_current_point(canvas->cairo)) first = wall;
        line_to(canvas, wall.x1, wall.y1);
        if (wall.x0 == first.x1 && wall.y0 == first.y1) cairo_fill(canvas->cairo);
    }
    cairo_new_path(canvas->cairo);
}

typedef enum WallStyle { FENCE, STONE, SHUT_GATE, OPEN_GATE } WallStyle;

static WallStyle style_of(const Frame *frame, const drove_wall *wall) {
    if (wall->gate != DROVE_NO_GATE)
        return drove_sim_gate_is_open(frame->sim, wall->gate) ? OPEN_GATE : SHUT_GATE;
    return frame->is_town || wall->kind == DROVE_OBSTACLE || wall->kind == DROVE_EDGE ? STONE
                                                                                      : FENCE;
}

static bool is_wall_in_view(const Region *region, const drove_wall *wall) {
    return fmax(wall->x0, wall->x1) >= region->min_x && fmin(wall->x0, wall->x1) <= region->max_x &&
           fmax(wall->y0, wall->y1) >= region->min_y && fmin(wall->y0, wall->y1) <= region->max_y;
}

static double height_of_wall(const drove_ground *ground, size_t index) {
    drove_wall wall;
    double z = NAN;
    drove_ground_wall(ground, index, &wall, &z);
    return z;
}

/* One piece of it, judged just to its left, where an edge has its floor. */
static bool is_piece_shown(const Frame *frame, const drove_wall *wall, double share, double z) {
    const double aside = 0.03 / hypot(wall->x1 - wall->x0, wall->y1 - wall->y0);
    const double x = wall->x0 + share * (wall->x1 - wall->x0) - aside * (wall->y1 - wall->y0);
    const double y = wall->y0 + share * (wall->y1 - wall->y0) + aside * (wall->x1 - wall->x0);
    return is_on_shown_floor(frame, x, y, drove_ground_surface(frame->ground, x, y, z).height);
}

/* On one floor, only the stretches of it that are there. */
static void add_wall(const Canvas *canvas, const drove_wall *wall, size_t index) {
    const double piece = fmax(0.25, 2 / canvas->scale); /* m */
    const Frame *frame = canvas->frame;
    const double dx = wall->x1 - wall->x0;
    const double dy = wall->y1 - wall->y0;
    const int pieces = frame->shows_one_floor ? (int)fmin(ceil(hypot(dx, dy) / piece), 4000) : 1;
    const double z = height_of_wall(frame->ground, index);
    const double flight = 3; /* m that a wall beside a stair may rise */
    if (frame->shows_one_floor && (z < frame->floor_low - flight || z > frame->floor_high + flight))
        return;
    bool is_drawing = false;
    for (int n = 0; n <= pieces; n++) {
        const bool is_shown = n < pieces && (!frame->shows_one_floor ||
                                             is_piece_shown(frame, wall, (n + 0.5) / pieces, z));
        if (is_shown != is_drawing)
            (is_shown ? move_to : line_to)(canvas, wall->x0 + dx * n / pieces,
                                           wall->y0 + dy * n / pieces);
        is_drawing = is_shown;
    }
}

static void draw_walls(const Canvas *canvas, WallStyle style, Colour colour, double opacity,
                       double pixels) {
    enum { PER_STROKE = 256 }; /* Cairo is slow on one vast path */
    drove_wall wall;
    for (size_t w = 0, drawn = 0; drove_ground_wall(canvas->frame->ground, w, &wall); w++) {
        if (style_of(canvas->frame, &wall) != style || !is_wall_in_view(&canvas->region, &wall))
            continue;
        add_wall(canvas, &wall, w);
        if (++drawn % PER_STROKE == 0) stroke(canvas, colour, opacity, pixels);
    }
    stroke(canvas, colour, opacity, pixels);
}

static void draw_posts(const Canvas *canvas, Colour colour, double pixels) {
    const double spacing = 2.5; /* m */
    drove_wall wall;
    use_colour(canvas, colour, 1);
    for (size_t w = 0; drove_ground_wall(canvas->frame->ground, w, &wall); w++) {
        if (style_of(canvas->frame, &wall) != FENCE || !is_wall_in_view(&canvas->region, &wall))
            continue;
        int spans = (int)ceil(hypot(wall.x1 - wall.x0, wall.y1 - wall.y0) / spacing);
        for (int post = 0; spans && post <= spans; post++) {
            Animal at = {.x = wall.x0 + (wall.x1 - wall.x0) * post / spans,
                         .y = wall.y0 + (wall.y1 - wall.y0) * post / spans,
                         .z = (float)height_of_wall(canvas->frame->ground, w)};
            if (!is_in_view(canvas, &at)) continue;
            cairo_arc(canvas->cairo, to_pixel_x(canvas, at.x), to_pixel_y(canvas, at.y), pixels, 0,
                      TWO_PI);
            cairo_fill(canvas->cairo);
        }
    }
}

void draw_course(const Canvas *canvas) {
    static const Colour wood = {0.45, 0.31, 0.18};
    static const Colour post = {0.29, 0.19, 0.11};
    static const Colour rock = {0.66, 0.65, 0.62};
    static const Colour rock_edge = {0.36, 0.35, 0.34};
    static const Colour shadow = {0, 0.05, 0};
    static const Colour gate = {0.1, 0.2, 0.65};
    const double scale_for_detail = 5; /* pixels per metre */
    bool in_detail = canvas->scale >= scale_for_detail;
    double pixels = fmin(fmax((canvas->frame->is_town ? 0.08 : 0.13) * canvas->scale, 1.2), 5);
    double dashes[] = {pixels, 3 * pixels};
    draw_pen(canvas);
    draw_site(canvas);
    (canvas->overlays & DENSITY ? draw_density : draw_goals)(canvas);
    draw_stairs(canvas);
    if (in_detail) {
        cairo_save(canvas->cairo);
        cairo_translate(canvas->cairo, 1.3 * pixels, 1.3 * pixels);
        draw_walls(canvas, FENCE, shadow, 0.2, pixels);
        cairo_translate(canvas->cairo, pixels, pixels);
        if (!canvas->frame->is_town) fill_obstacles(canvas, shadow, 0.2);
        cairo_restore(canvas->cairo);
    }
    fill_obstacles(canvas, rock, 1);
    draw_walls(canvas, STONE, rock_edge, 1, pixels);
    draw_walls(canvas, FENCE, in_detail ? wood : post, 1, pixels);
    if (in_detail) draw_posts(canvas, post, pixels);
    draw_walls(canvas, SHUT_GATE, gate, 1, 1.5 * pixels);
    cairo_set_dash(canvas->cairo, dashes, 2, 0);
    draw_walls(canvas, OPEN_GATE, gate, 1, pixels);
    cairo_set_dash(canvas->cairo, NULL, 0, 0);
}
