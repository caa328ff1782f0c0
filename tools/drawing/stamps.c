/* Sheep and people, written straight into the image: dots from afar, and sprites up close. */
#include "drawing/canvas.h"

#include <math.h>

typedef struct Image {
    uint32_t *pixels;
    int stride, width, height;
} Image;

/* `top` is premultiplied. Red and blue are worked on together. */
static uint32_t blend_over(uint32_t top, uint32_t under) {
    uint32_t clear = 255 - (top >> 24);
    clear += clear >> 7;
    return top + ((under & 0xff00ff) * clear >> 8 & 0xff00ff) +
           ((under & 0xff00) * clear >> 8 & 0xff00);
}

/* With a stride of 0, one row of `source` serves for all. */
static void blit(const Image *image, int left, int top, int side, const uint32_t *source,
                 int stride) {
    int first = left < 0 ? -left : 0;
    int end = left + side > image->width ? image->width - left : side;
    for (int row = top < 0 ? -top : 0; row < side && top + row < image->height; row++) {
        uint32_t *line = image->pixels + (ptrdiff_t)(top + row) * image->stride;
        for (int column = first; column < end; column++)
            line[left + column] = blend_over(source[row * stride + column], line[left + column]);
    }
}

/* The caller marks the target dirty afterwards. */
static Image image_of(const Canvas *canvas) {
    cairo_surface_t *target = cairo_get_target(canvas->cairo);
    cairo_surface_flush(target);
    double left = 0;
    double top = 0;
    cairo_user_to_device(canvas->cairo, &left, &top); /* of a panel */
    return (Image){row_of_image(target, (int)top) + (int)left,
                   cairo_image_surface_get_stride(target) / 4,
                   (int)fmin(canvas->width, cairo_image_surface_get_width(target) - left),
                   (int)fmin(canvas->height, cairo_image_surface_get_height(target) - top)};
}

static void put_figure(const Canvas *canvas, const Image *image, const Animal *at, Figure figure) {
    cairo_surface_t *sprite = sprite_for(canvas->sprites, figure);
    int side = cairo_image_surface_get_width(sprite);
    if (side)
        blit(image, (int)lround(to_pixel_x(canvas, at->x)) - side / 2,
             (int)lround(to_pixel_y(canvas, at->y)) - side / 2, side, row_of_image(sprite, 0),
             side);
}

typedef struct Dot {
    uint32_t row[MIN_BODY_PIXELS];
    int side;
} Dot;

static Dot dot_of(const Canvas *canvas, Colour colour, double metres) {
    Dot dot = {.side = (int)fmin(fmax(metres * canvas->scale + 0.5, 1), MIN_BODY_PIXELS)};
    for (int n = 0; n < dot.side; n++) dot.row[n] = 0xff000000 | pixel_of(colour);
    return dot;
}

static void put_dot(const Canvas *canvas, const Image *image, const Animal *at, const Dot *dot) {
    blit(image, (int)to_pixel_x(canvas, at->x) - dot->side / 2,
         (int)to_pixel_y(canvas, at->y) - dot->side / 2, dot->side, dot->row, 0);
}

void stamp_people(const Canvas *canvas) {
    const Frame *frame = canvas->frame;
    Image image = image_of(canvas);
    bool as_dots = draws_people_as_dots(canvas);
    Dot dots[PERSON_COLOURS];
    for (uint32_t colour = 0; colour < PERSON_COLOURS; colour++)
        dots[colour] = dot_of(canvas, person_colours[colour], 2 * DROVE_WALKER_RADIUS);
    for (const Person *one = frame->people; one < frame->people + frame->people_count; one++) {
        if (!is_in_view(canvas, &one->body)) continue;
        if (as_dots && 2 * one->radius * canvas->scale < MIN_PERSON_PIXELS)
            put_dot(canvas, &image, &one->body, &dots[colour_number_of(one)]);
        else
            put_figure(canvas, &image, &one->body, figure_of_person(canvas, one));
    }
    cairo_surface_mark_dirty(cairo_get_target(canvas->cairo));
}

void stamp_sheep(const Canvas *canvas) {
    const Frame *frame = canvas->frame;
    Image image = image_of(canvas);
    bool as_dots = draws_as_dots(canvas);
    Dot dots[DROVE_MAX_STATES];
    for (uint32_t state = 0; state < DROVE_MAX_STATES; state++)
        dots[state] = dot_of(canvas, colour_of_state(state), DOT_METRES);
    for (const Animal *sheep = frame->animals; sheep < frame->animals + frame->sheep; sheep++) {
        if (!is_in_view(canvas, sheep)) continue;
        if (as_dots)
            put_dot(canvas, &image, sheep, &dots[shown_state(canvas, sheep)]);
        else
            put_figure(canvas, &image, sheep, figure_of_sheep(canvas, sheep));
    }
    cairo_surface_mark_dirty(cairo_get_target(canvas->cairo));
}
