/* The navmesh, the hexes and the arrows of the flow fields. */
#include "drawing/canvas.h"

#include <math.h>

enum { PER_STROKE = 256 };
static const Colour ink = {0.1, 0.1, 0.15};

static bool is_worth_drawing(const Canvas *canvas, double corners[3][3]) {
    const double min_pixels = 3;
    double low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = fmin(fmin(corners[0][axis], corners[1][axis]), corners[2][axis]);
        high[axis] = fmax(fmax(corners[0][axis], corners[1][axis]), corners[2][axis]);
    }
    const Region *region = &canvas->region;
    double middle[3];
    for (int axis = 0; axis < 3; axis++)
        middle[axis] = (corners[0][axis] + corners[1][axis] + corners[2][axis]) / 3;
    return is_on_shown_floor(canvas->frame, middle[0], middle[1], middle[2]) &&
           high[0] >= region->min_x && low[0] <= region->max_x && high[1] >= region->min_y &&
           low[1] <= region->max_y &&
           fmax(high[0] - low[0], high[1] - low[1]) * canvas->scale >= min_pixels;
}

static void draw_navmesh(const Canvas *canvas) {
    double corners[3][3];
    for (size_t t = 0, drawn = 0; drove_ground_triangle(canvas->frame->ground, t, corners); t++) {
        if (!is_worth_drawing(canvas, corners)) continue;
        move_to(canvas, corners[2][0], corners[2][1]);
        for (int c = 0; c < 3; c++) line_to(canvas, corners[c][0], corners[c][1]);
        if (++drawn % PER_STROKE == 0) stroke(canvas, ink, 0.35, 0.6);
    }
    stroke(canvas, ink, 0.35, 0.6);
}

/* The side between two hexes is pale if they are linked, and dark if they are not. */
static void draw_hex(const Canvas *canvas, drove_hex hex) {
    static const Colour pale = {1, 1, 1};
    const double radius = 1 / sqrt(3);
    double x, y;
    drove_hex_centre(canvas->frame->ground, hex, &x, &y);
    /* The library gives the links of the main floor. */
    if (!is_on_shown_floor(canvas->frame, x, y,
                           drove_ground_surface(canvas->frame->ground, x, y).height))
        return;
    uint32_t links = drove_sim_hex_links(canvas->frame->sim, hex);
    for (uint32_t linked = 0; links && linked < 2; linked++) {
        for (int direction = 0; direction < (linked ? 3 : 6); direction++) {
            if ((links >> direction & 1) != linked) continue;
            double from = (direction - 0.5) * TWO_PI / 6;
            double to = (direction + 0.5) * TWO_PI / 6;
            move_to(canvas, x + radius * cos(from), y + radius * sin(from));
            line_to(canvas, x + radius * cos(to), y + radius * sin(to));
        }
        stroke(canvas, linked ? pale : ink, linked ? 0.3 : 0.7, 1);
    }
}

void draw_arrow(const Canvas *canvas, double x, double y, double dx, double dy, Colour colour,
                double pixels) {
    double length = hypot(dx, dy) * canvas->scale;
    double tip_x = x + dx;
    double tip_y = y + dy;
    if (length < 1) return;
    double back = fmin(0.35, 9 / length);
    double aside = 0.57 * back;
    move_to(canvas, x, y);
    line_to(canvas, tip_x, tip_y);
    move_to(canvas, tip_x - back * dx - aside * dy, tip_y - back * dy + aside * dx);
    line_to(canvas, tip_x, tip_y);
    line_to(canvas, tip_x - back * dx + aside * dy, tip_y - back * dy - aside * dx);
    stroke(canvas, colour, 0.9, pixels);
}

static void draw_direction(const Canvas *canvas, double x, double y, const float direction[2],
                           double length, Colour colour) {
    double size = hypotf(direction[0], direction[1]);
    if (size == 0) return;
    double dx = direction[0] / size * length;
    double dy = direction[1] / size * length;
    draw_arrow(canvas, x - dx / 2, y - dy / 2, dx, dy, colour, 1.2);
}

/* Flight where a dog is feared, and elsewhere the way to the pen. */
static void draw_flow(const Canvas *canvas, drove_hex hex, double length) {
    static const Colour fleeing = {0.55, 0.05, 0.3};
    static const Colour homing = {0.1, 0.2, 0.65};
    double x, y;
    drove_hex_centre(canvas->frame->ground, hex, &x, &y);
    double z = shown_z(canvas->frame);
    if (!drove_ground_walkable(canvas->frame->ground, x, y, z)) return;
    float flight[2];
    drove_sim_flight(canvas->frame->sim, x, y, z, flight);
    drove_route route;
    if (flight[0] != 0 || flight[1] != 0)
        draw_direction(canvas, x, y, flight, length, fleeing);
    else if (canvas->frame->to_pen && drove_goal_route(canvas->frame->to_pen, x, y, z, &route))
        draw_direction(canvas, x, y, (float[]){route.x, route.y}, length, homing);
}

/* Visits every `stride`-th hex in view. */
static void draw_grid(const Canvas *canvas, int stride, bool arrows) {
    const Region *region = &canvas->region;
    drove_hex first = drove_hex_at(canvas->frame->ground, region->min_x, region->min_y);
    if (first.q == INT32_MIN) return;
    int rows = (int)((region->max_y - region->min_y) / (stride * sqrt(0.75))) + 2;
    int columns = (int)((region->max_x - region->min_x) / stride) + 2;
    for (int row = 0; row < rows; row++) {
        for (int column = -1; column < columns; column++) {
            drove_hex hex = {first.q + stride * (column - row / 2), first.r + stride * row};
            if (arrows)
                draw_flow(canvas, hex, 0.7 * stride);
            else
                draw_hex(canvas, hex);
        }
    }
}

void draw_overlays(const Canvas *canvas) {
    int pixels_per_arrow =
        canvas->frame->live ? 24 : 14; /* fewer when they are drawn for every frame */
    if (canvas->overlays & NAVMESH) draw_navmesh(canvas);
    if (canvas->overlays & HEXES && canvas->scale >= PIXELS_PER_HEX) draw_grid(canvas, 1, false);
    if (canvas->overlays & ARROWS)
        draw_grid(canvas, (int)ceil(pixels_per_arrow / canvas->scale), true);
}
