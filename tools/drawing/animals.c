/* Sheep, dogs and their paths. */
#include "drawing/canvas.h"

#include <math.h>

static const Colour dark = {0.15, 0.13, 0.12}, white = {1, 1, 1};

void draw_trails(const Canvas *canvas) {
    const Trails *trails = canvas->trails;
    for (size_t trail = 0; trail < trails->count; trail++) {
        for (size_t t = 0; t < trails->length; t++) {
            TrailPoint point = trails->points[t * trails->count + trail];
            line_to(canvas, point.x, point.y);
        }
        const Animal *owner = owner_of_trail(trails, canvas->frame, trail);
        line_to(canvas, owner->x, owner->y);
        if (trail < trails->sheep)
            stroke(canvas, white, 0.3, 1);
        else
            stroke(canvas, dog_colour, 0.55, 1.2);
    }
}

/* An ellipse along the heading, in lengths of the animal. */
static void trace_part(const Canvas *canvas, const Animal *animal, double pixels, double ahead,
                       double half_length, double half_width) {
    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, to_pixel_x(canvas, animal->x), to_pixel_y(canvas, animal->y));
    cairo_rotate(cairo, atan2(-(double)animal->heading_y, animal->heading_x));
    cairo_translate(cairo, ahead * pixels, 0);
    cairo_scale(cairo, half_length * pixels, half_width * pixels);
    cairo_arc(cairo, 0, 0, 1, 0, TWO_PI);
    cairo_restore(cairo);
}

static void draw_body(const Canvas *canvas, const Animal *animal, double pixels, Colour coat,
                      Colour edge) {
    trace_part(canvas, animal, pixels, -0.05, 0.42, 0.25);
    use_colour(canvas, coat, 1);
    cairo_fill_preserve(canvas->cairo);
    stroke(canvas, edge, 0.8, fmin(pixels / 16, 1.5));
    trace_part(canvas, animal, pixels, 0.4, 0.17, 0.11);
    use_colour(canvas, dark, 1);
    cairo_fill(canvas->cairo);
}

/* Too small for heads: a dot each, and one fill for many. */
static void draw_dots(const Canvas *canvas, uint32_t state, double pixels) {
    enum { PER_FILL = 256 };
    const Frame *frame = canvas->frame;
    use_colour(canvas, colour_of_state(state), 1);
    for (size_t s = 0, drawn = 0; s < frame->sheep; s++) {
        const Animal *sheep = &frame->animals[s];
        if (sheep->state != state || !is_in_view(canvas, sheep)) continue;
        cairo_rectangle(canvas->cairo, to_pixel_x(canvas, sheep->x) - pixels / 2,
                        to_pixel_y(canvas, sheep->y) - pixels / 2, pixels, pixels);
        if (++drawn % PER_FILL == 0) cairo_fill(canvas->cairo);
    }
    cairo_fill(canvas->cairo);
}

void draw_sheep(const Canvas *canvas, const Animal *sheep, double pixels) {
    draw_body(canvas, sheep, pixels, colour_of_state(sheep->state), dark);
}

void draw_dogs(const Canvas *canvas) {
    enum { MIN_DOG_PIXELS = 12 };
    const Frame *frame = canvas->frame;
    for (const Animal *dog = frame->animals + frame->sheep; dog < frame->animals + frame->count;
         dog++)
        if (is_in_view(canvas, dog))
            draw_body(canvas, dog, fmax(canvas->scale, MIN_DOG_PIXELS), dog_colour, white);
}

void draw_animals(const Canvas *canvas) {
    const Frame *frame = canvas->frame;
    bool as_dots = draws_as_dots(canvas);
    for (uint32_t state = 0; as_dots && state < frame->state_count; state++)
        draw_dots(canvas, state, fmax(0.7 * canvas->scale, 1));
    for (size_t s = 0; !as_dots && s < frame->sheep; s++)
        if (is_in_view(canvas, &frame->animals[s]))
            draw_sheep(canvas, &frame->animals[s], fmax(canvas->scale, MIN_BODY_PIXELS));
    draw_dogs(canvas);
}
