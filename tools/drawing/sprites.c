#include "drawing/sprites.h"

#include "drawing/canvas.h"

#include <math.h>

enum { HEADINGS = 64, SIZES_PER_PIXEL = 8 };

void free_sprites(Sprites *sprites) {
    for (uint32_t slot = 0; slot < SPRITE_SLOTS; slot++) {
        cairo_surface_destroy(sprites->images[slot]);
        sprites->images[slot] = NULL;
    }
    sprites->count = 0;
}

static cairo_surface_t *draw_sprite(const Figure *figure) {
    int half = (int)ceil(FIGURE_REACH * figure->radius);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2 * half, 2 * half);
    cairo_t *cairo = cairo_create(image);
    draw_figure(cairo, figure, half, half);
    cairo_destroy(cairo);
    cairo_surface_flush(image);
    return image;
}

cairo_surface_t *sprite_for(Sprites *sprites, Figure figure) {
    uint64_t heading = (uint64_t)(figure.heading / TWO_PI * HEADINGS + HEADINGS + 0.5) % HEADINGS;
    uint64_t size = (uint64_t)(figure.radius * SIZES_PER_PIXEL + 0.5);
    uint64_t key = size << 40 | heading << 32 |
                   (uint64_t)(figure.kind * POSES + figure.pose) << 24 | pixel_of(figure.colour);
    if (sprites->count > SPRITE_SLOTS / 2) free_sprites(sprites);
    uint64_t slot = (key * 0x9e3779b97f4a7c15u >> 32) % SPRITE_SLOTS;
    while (sprites->images[slot] && sprites->keys[slot] != key) slot = (slot + 1) % SPRITE_SLOTS;
    if (sprites->images[slot]) return sprites->images[slot];
    figure.heading = (double)heading * TWO_PI / HEADINGS;
    figure.radius = (double)size / SIZES_PER_PIXEL;
    sprites->keys[slot] = key;
    sprites->count++;
    return sprites->images[slot] = draw_sprite(&figure);
}
