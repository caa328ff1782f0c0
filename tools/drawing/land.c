/* The ground and its grass, sampled at every pixel. */
#include "cli/messages.h"
#include "drawing/canvas.h"

#include <math.h>

static Colour lerp_colour(Colour a, Colour b, double share) {
    return (Colour){a.red + (b.red - a.red) * share, a.green + (b.green - a.green) * share,
                    a.blue + (b.blue - a.blue) * share};
}

static Colour colour_at(const Frame *frame, double x, double y, bool grazed) {
    static const Colour lush = {0.38, 0.58, 0.3};
    static const Colour bare = {0.62, 0.6, 0.42};
    static const Colour unwalkable = {0.74, 0.74, 0.72};
    static const Colour paved = {0.91, 0.9, 0.87};
    if (!drove_ground_walkable(frame->ground, x, y)) return unwalkable;
    Colour cover = is_town(frame) ? paved
                   : grazed       ? lerp_colour(bare, lush, drove_sim_grass(frame->sim, x, y))
                                  : lush;
    /* Lit from the north-west, as maps are. */
    drove_surface surface = drove_ground_surface(frame->ground, x, y);
    double light = fmax(surface.normal[2] + 0.9 * (surface.normal[1] - surface.normal[0]), 0.25);
    return (Colour){cover.red * light, cover.green * light, cover.blue * light};
}

static uint32_t byte_of(double level) { return (uint32_t)(255 * fmin(level, 1) + 0.5); }

uint32_t pixel_of(Colour colour) {
    return byte_of(colour.red) << 16 | byte_of(colour.green) << 8 | byte_of(colour.blue);
}

uint32_t land_at(const Canvas *canvas, double column, double row, bool grazed) {
    return pixel_of(colour_at(canvas->frame, canvas->region.min_x + column / canvas->scale,
                              canvas->region.max_y - row / canvas->scale, grazed));
}

void draw_land(const Canvas *canvas) {
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, canvas->width, canvas->height);
    unsigned char *pixels = cairo_image_surface_get_data(image);
    if (!pixels)
        fatal(EXIT_FAILED, "no memory for a picture of %d by %d", canvas->width, canvas->height);
    for (int row = 0; row < canvas->height; row++) {
        uint32_t *line =
            (void *)(pixels + (size_t)row * (size_t)cairo_image_surface_get_stride(image));
        for (int column = 0; column < canvas->width; column++)
            line[column] = land_at(canvas, column + 0.5, row + 0.5, true);
    }
    cairo_surface_mark_dirty(image);
    cairo_set_source_surface(canvas->cairo, image, 0, 0);
    cairo_paint(canvas->cairo);
    cairo_surface_destroy(image);
}
