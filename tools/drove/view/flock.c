/* Sheep and people, written straight into the image: dots from afar, and sprites up close. */
#include "view/screen.h"

#include <math.h>

typedef struct Image {
    uint32_t *pixels;
    int stride, width, height;
} Image;

void free_sprites(Sprites *sprites) {
    for (uint32_t state = 0; state < DROVE_MAX_STATES; state++)
        for (int heading = 0; heading < SPRITE_HEADINGS; heading++)
            cairo_surface_destroy(sprites->of[state][heading]);
    *sprites = (Sprites){0};
}

static int side_of_sprite(double pixels) { return 2 * (int)ceil(0.6 * pixels) + 2; }

static cairo_surface_t *sprite_for(Sprites *sprites, uint32_t state, const Animal *sheep) {
    int heading = (int)(atan2f(sheep->heading_y, sheep->heading_x) / TWO_PI * SPRITE_HEADINGS +
                        SPRITE_HEADINGS + 0.5) %
                  SPRITE_HEADINGS;
    cairo_surface_t **sprite = &sprites->of[state][heading];
    if (*sprite) return *sprite;
    int side = side_of_sprite(sprites->pixels);
    *sprite = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
    double angle = heading * TWO_PI / SPRITE_HEADINGS;
    Canvas canvas = {.cairo = cairo_create(*sprite),
                     .region = {.min_x = -side / 2.0, .max_y = side / 2.0},
                     .scale = 1};
    draw_sheep(
        &canvas,
        &(Animal){.heading_x = (float)cos(angle), .heading_y = (float)sin(angle), .state = state},
        sprites->pixels);
    cairo_destroy(canvas.cairo);
    cairo_surface_flush(*sprite);
    return *sprite;
}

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
    return (Image){row_of_image(target, 0), cairo_image_surface_get_stride(target) / 4,
                   canvas->width, canvas->height};
}

void draw_crowd(const Canvas *canvas) {
    if (!draws_people_as_dots(canvas)) {
        draw_people(canvas);
        return;
    }
    Image image = image_of(canvas);
    uint32_t dots[PERSON_COLOURS][MIN_PERSON_PIXELS];
    for (uint32_t colour = 0; colour < PERSON_COLOURS; colour++)
        for (int n = 0; n < MIN_PERSON_PIXELS; n++)
            dots[colour][n] = 0xff000000 | pixel_of(person_colours[colour]);
    int side = (int)fmax(2 * DROVE_WALKER_RADIUS * canvas->scale + 0.5, 1);
    const Frame *frame = canvas->frame;
    for (const Person *one = frame->people; one < frame->people + frame->people_count; one++)
        if (is_in_view(canvas, &one->body))
            blit(&image, (int)to_pixel_x(canvas, one->body.x) - side / 2,
                 (int)to_pixel_y(canvas, one->body.y) - side / 2, side, dots[colour_number_of(one)],
                 0);
    cairo_surface_mark_dirty(cairo_get_target(canvas->cairo));
}

void draw_flock(Screen *screen) {
    const Canvas *canvas = &screen->canvas;
    Image image = image_of(canvas);
    bool as_dots = draws_as_dots(canvas);
    double pixels = fmax(canvas->scale, MIN_BODY_PIXELS);
    if (pixels != screen->sprites.pixels) {
        free_sprites(&screen->sprites);
        screen->sprites.pixels = pixels;
    }
    int side = as_dots ? (int)fmax(0.7 * canvas->scale + 0.5, 1) : side_of_sprite(pixels);
    uint32_t dots[DROVE_MAX_STATES][MIN_BODY_PIXELS];
    for (uint32_t state = 0; state < DROVE_MAX_STATES; state++)
        for (int n = 0; n < MIN_BODY_PIXELS; n++)
            dots[state][n] = 0xff000000 | pixel_of(colour_of_state(state));

    for (const Animal *sheep = canvas->frame->animals;
         sheep < canvas->frame->animals + canvas->frame->sheep; sheep++) {
        double right = to_pixel_x(canvas, sheep->x) + (side + 1) / 2.0;
        double bottom = to_pixel_y(canvas, sheep->y) + (side + 1) / 2.0;
        if (right < 0 || bottom < 0 || right > image.width + side || bottom > image.height + side)
            continue;
        uint32_t state = screen->shows[SHOW_STATES] ? sheep->state : 0;
        const uint32_t *source =
            as_dots ? dots[state] : row_of_image(sprite_for(&screen->sprites, state, sheep), 0);
        if (source)
            blit(&image, (int)right - side, (int)bottom - side, side, source, as_dots ? 0 : side);
    }
    cairo_surface_mark_dirty(cairo_get_target(canvas->cairo));
}
