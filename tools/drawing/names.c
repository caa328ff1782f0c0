/* A scene's named places, counting lines and counting areas. */
#include "drawing/canvas.h"

enum { MAX_LABELS = 200 };

typedef struct Labels {
    Region taken[MAX_LABELS]; /* pixels */
    size_t count;
} Labels;

static bool is_free(const Labels *labels, Region box) {
    for (const Region *other = labels->taken; other < labels->taken + labels->count; other++)
        if (box.min_x < other->max_x && other->min_x < box.max_x && box.min_y < other->max_y &&
            other->min_y < box.max_y)
            return false;
    return true;
}

/* Inside its shape if it fits there, and else beside it. It is left out if there is no room. */
static void write_label(const Canvas *canvas, Labels *labels, const char *name, Region shape,
                        Colour colour) {
    const double tall = 15; /* pixels */
    cairo_text_extents_t extents;
    cairo_text_extents(canvas->cairo, name, &extents);
    const double wide = extents.x_advance + 6;
    const double x = (shape.min_x + shape.max_x) / 2;
    const double y = (shape.min_y + shape.max_y) / 2;
    const bool fits = shape.max_x - shape.min_x > wide && shape.max_y - shape.min_y > tall;
    const double middles[][2] = {{x, y},
                                 {x, shape.min_y - tall / 2 - 2},
                                 {x, shape.max_y + tall / 2 + 2},
                                 {shape.max_x + wide / 2 + 2, y},
                                 {shape.min_x - wide / 2 - 2, y}};
    for (size_t n = !fits; n < sizeof middles / sizeof middles[0] && labels->count < MAX_LABELS;
         n++) {
        const double left = fmax(fmin(middles[n][0] - wide / 2, canvas->width - wide), 0);
        const Region box = {left, middles[n][1] - tall / 2, left + wide, middles[n][1] + tall / 2};
        if (box.min_y < 0 || box.max_y > canvas->height || !is_free(labels, box)) continue;
        labels->taken[labels->count++] = box;
        cairo_rectangle(canvas->cairo, box.min_x, box.min_y, wide, tall);
        use_colour(canvas, (Colour){1, 1, 1}, 0.8);
        cairo_fill(canvas->cairo);
        use_colour(canvas, colour, 1);
        cairo_move_to(canvas->cairo, box.min_x + 3, box.max_y - 3.5);
        cairo_show_text(canvas->cairo, name);
        cairo_new_path(canvas->cairo);
        return;
    }
}

/* Makes it the path, and returns the box round the part in view, in pixels. That is empty if there
 * is none. */
static Region trace_shape(const Canvas *canvas, drove_scene_part part, size_t number) {
    const Frame *frame = canvas->frame;
    Region box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    double at[3];
    cairo_new_path(canvas->cairo);
    for (size_t c = 0; drove_scene_corner(frame->scene, part, number, c, at); c++) {
        if (!c && !is_near_shown_floor(
                      frame, isnan(at[2]) ? drove_ground_surface(frame->ground, at[0], at[1]).height
                                          : at[2]))
            break;
        const double x = to_pixel_x(canvas, at[0]);
        const double y = to_pixel_y(canvas, at[1]);
        cairo_line_to(canvas->cairo, x, y);
        box = (Region){fmin(box.min_x, x), fmin(box.min_y, y), fmax(box.max_x, x),
                       fmax(box.max_y, y)};
    }
    if (part != DROVE_SCENE_LINE) cairo_close_path(canvas->cairo);
    return (Region){fmax(box.min_x, 0), fmax(box.min_y, 0), fmin(box.max_x, canvas->width),
                    fmin(box.max_y, canvas->height)};
}

void draw_names(const Canvas *canvas) {
    static const Colour ink = {0.1, 0.1, 0.1};
    static const Colour measured = {0.45, 0.05, 0.45};
    static const double dashes[] = {4, 3};
    const drove_scene *scene = canvas->frame->scene;
    Labels labels = {.count = 0};
    const char *name;
    for (drove_scene_part part = DROVE_SCENE_PLACE; scene && part <= DROVE_SCENE_AREA; part++)
        for (size_t n = 0; (name = drove_scene_name(scene, part, n)); n++) {
            const Colour colour = part == DROVE_SCENE_PLACE ? ink : measured;
            const Region box = trace_shape(canvas, part, n);
            cairo_set_dash(canvas->cairo, dashes, part == DROVE_SCENE_LINE ? 0 : 2, 0);
            stroke(canvas, colour, part == DROVE_SCENE_PLACE ? 0.35 : 0.9,
                   part == DROVE_SCENE_LINE ? 1.5 : 1);
            if (box.min_x <= box.max_x && box.min_y <= box.max_y)
                write_label(canvas, &labels, name, box, colour);
        }
    cairo_set_dash(canvas->cairo, NULL, 0, 0);
}
