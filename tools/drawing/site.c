/* The obstacles, zones and links that are on the ground now. */
#include "drawing/canvas.h"

static void draw_link(const Canvas *canvas, const drove_router *router, const drove_feature *link) {
    static const Colour violet = {0.45, 0.2, 0.7};
    double ends[2][3];
    bool is_shown = false;
    for (size_t end = 0; end < 2; end++) {
        const double *at = ends[end];
        drove_router_feature_corner(router, link->id, end, ends[end]);
        if (!is_on_shown_floor(canvas->frame, at[0], at[1], at[2])) continue;
        is_shown = true;
        cairo_arc(canvas->cairo, to_pixel_x(canvas, at[0]), to_pixel_y(canvas, at[1]), 4, 0,
                  TWO_PI);
        stroke(canvas, violet, 1, 2);
    }
    if (!is_shown) return;
    if (link->one_way) {
        draw_arrow(canvas, ends[0][0], ends[0][1], ends[1][0] - ends[0][0], ends[1][1] - ends[0][1],
                   violet, 1);
        return;
    }
    move_to(canvas, ends[0][0], ends[0][1]);
    line_to(canvas, ends[1][0], ends[1][1]);
    stroke(canvas, violet, 1, 1);
}

static void draw_area(const Canvas *canvas, const drove_router *router, const drove_feature *area) {
    static const Colour timber = {0.6, 0.45, 0.35};
    static const Colour slow = {0.2, 0.55, 0.7};
    static const Colour dear = {0.8, 0.3, 0.25};
    const bool is_solid = area->kind == DROVE_FEATURE_OBSTACLE;
    const Colour colour = is_solid ? timber : area->speed == 1 ? dear : slow;
    double at[3];
    for (size_t c = 0; drove_router_feature_corner(router, area->id, c, at); c++) {
        if (canvas->frame->shows_one_floor && !c && !is_near_shown_floor(canvas->frame, at[2]))
            return;
        line_to(canvas, at[0], at[1]);
    }
    cairo_close_path(canvas->cairo);
    use_colour(canvas, colour, is_solid ? 1 : 0.18);
    cairo_fill(canvas->cairo);
}

void draw_site(const Canvas *canvas) {
    const drove_router *router = drove_sim_router(canvas->frame->sim);
    drove_feature feature;
    cairo_new_path(canvas->cairo);
    for (size_t n = 0; drove_router_feature(router, n, &feature, sizeof feature); n++)
        if (feature.is_present)
            (feature.kind == DROVE_FEATURE_LINK ? draw_link : draw_area)(canvas, router, &feature);
}
