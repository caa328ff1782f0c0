/* Sheep, dogs and their paths. */
#include "drawing/canvas.h"

#include <math.h>

static const Colour white = {1, 1, 1};

static void continue_trail(const Canvas *canvas, TrailPoint point) {
    if (is_on_shown_floor(canvas->frame, point.x, point.y, point.z))
        line_to(canvas, point.x, point.y);
    else
        cairo_new_sub_path(canvas->cairo);
}

void draw_trails(const Canvas *canvas) {
    const Trails *trails = canvas->trails;
    for (size_t trail = 0; trail < trails->count; trail++) {
        for (size_t t = 0; t < trails->length; t++) {
            continue_trail(canvas, trails->points[t * trails->count + trail]);
        }
        const Animal *owner = owner_of_trail(trails, canvas->frame, trail);
        continue_trail(canvas, (TrailPoint){owner->x, owner->y, owner->z});
        if (trail < trails->sheep)
            stroke(canvas, white, 0.3, 1);
        else
            stroke(canvas, dog_colour, 0.55, 1.2);
    }
}

/* Too small for heads: a dot each, and one fill for many. */
static void draw_dots(const Canvas *canvas, uint32_t state, double pixels) {
    enum { PER_FILL = 256 };
    const Frame *frame = canvas->frame;
    use_colour(canvas, colour_of_state(state), 1);
    for (size_t s = 0, drawn = 0; s < frame->sheep; s++) {
        const Animal *sheep = &frame->animals[s];
        if (shown_state(canvas, sheep) != state || !is_in_view(canvas, sheep)) continue;
        cairo_rectangle(canvas->cairo, to_pixel_x(canvas, sheep->x) - pixels / 2,
                        to_pixel_y(canvas, sheep->y) - pixels / 2, pixels, pixels);
        if (++drawn % PER_FILL == 0) cairo_fill(canvas->cairo);
    }
    cairo_fill(canvas->cairo);
}

static Figure figure_of(const Canvas *canvas, const Animal *animal, FigureKind kind,
                        double least_radius) {
    return (Figure){kind, pose_of(canvas->frame, animal), dog_colour,
                    heading_on_screen(canvas, animal),
                    fmax(DROVE_BODY_RADIUS * canvas->scale, least_radius)};
}

Figure figure_of_sheep(const Canvas *canvas, const Animal *sheep) {
    Figure figure = figure_of(canvas, sheep, SHEEP_FIGURE, MIN_BODY_PIXELS / 3.0);
    figure.colour = colour_of_state(shown_state(canvas, sheep));
    if (figure.pose == STANDING && canvas->frame->states[sheep->state].appetite > 0)
        figure.pose = HEAD_DOWN;
    return figure;
}

void draw_dogs(const Canvas *canvas) {
    const double least_radius = 4; /* pixels */
    const Frame *frame = canvas->frame;
    for (const Animal *dog = frame->animals + frame->sheep; dog < frame->animals + frame->count;
         dog++) {
        Figure figure = figure_of(canvas, dog, DOG_FIGURE, least_radius);
        if (is_in_view(canvas, dog))
            draw_figure(canvas->cairo, &figure, to_pixel_x(canvas, dog->x),
                        to_pixel_y(canvas, dog->y));
    }
}

void draw_sheep(const Canvas *canvas) {
    const Frame *frame = canvas->frame;
    bool as_dots = draws_as_dots(canvas);
    for (uint32_t state = 0; as_dots && state < frame->state_count; state++)
        draw_dots(canvas, state, fmax(DOT_METRES * canvas->scale, 1));
    for (const Animal *sheep = frame->animals; !as_dots && sheep < frame->animals + frame->sheep;
         sheep++) {
        if (!is_in_view(canvas, sheep)) continue;
        Figure figure = figure_of_sheep(canvas, sheep);
        draw_figure(canvas->cairo, &figure, to_pixel_x(canvas, sheep->x),
                    to_pixel_y(canvas, sheep->y));
    }
}
