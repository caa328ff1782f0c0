/* Figures, each drawn once and then copied wherever one like it stands. */
#ifndef DROVE_SPRITES_H
#define DROVE_SPRITES_H

#include "drawing/figures.h"

enum { SPRITE_SLOTS = 8192 };

typedef struct Sprites {
    uint32_t count;
    uint64_t keys[SPRITE_SLOTS];
    cairo_surface_t *images[SPRITE_SLOTS];
} Sprites;

/* A square ARGB32 image with the figure in its middle, good until the next call. */
cairo_surface_t *sprite_for(Sprites *sprites, Figure figure);
void free_sprites(Sprites *sprites);

#endif
