/* The map of density, by Fruin's levels of service for walkways. */
#include "cli/messages.h"
#include "drawing/canvas.h"

#include <stdlib.h>

/* They end at 35, 25, 15, 10 and 5 square feet for each person. */
const ServiceLevel service_levels[SERVICE_LEVELS] = {
    {'A', 0.308, {0.73, 0.85, 0.95}}, {'B', 0.431, {0.45, 0.75, 0.8}},
    {'C', 0.718, {0.6, 0.82, 0.45}},  {'D', 1.076, {0.99, 0.87, 0.35}},
    {'E', 2.153, {0.96, 0.55, 0.2}},  {'F', INFINITY, {0.75, 0.1, 0.13}}};

static uint32_t pixel_for(float density) {
    const float unused = 0.02f; /* a person for less than a second of the ten */
    const ServiceLevel *level = service_levels;
    while (density > level->most) level++;
    return density > unused ? 0xff000000 | pixel_of(level->colour) : 0;
}

typedef struct Sample {
    double x, y, z;
    float density;
} Sample;

static void paint_row(const Canvas *canvas, int row, Sample *samples, uint32_t *pixels) {
    const Frame *frame = canvas->frame;
    const double down = (row + 0.5) / canvas->scale;
    const double y = frame->y_runs_down ? canvas->region.min_y + down : canvas->region.max_y - down;
    for (int column = 0; column < canvas->width; column++)
        samples[column] =
            (Sample){canvas->region.min_x + (column + 0.5) / canvas->scale, y, shown_z(frame), 0};
    drove_error error;
    require(drove_sim_read_density(
                frame->sim, drove_doubles3(&samples->x, &samples->y, &samples->z, sizeof *samples),
                (size_t)canvas->width, drove_strided(&samples->density, sizeof *samples), &error),
            &error);
    const uint8_t *shade = canvas->land->shade + (size_t)row * (size_t)canvas->width;
    for (int column = 0; column < canvas->width; column++)
        pixels[column] = shade[column] & 1 ? pixel_for(samples[column].density) : 0;
}

void draw_density(const Canvas *canvas) {
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, canvas->width, canvas->height);
    if (cairo_surface_status(image)) fatal(EXIT_FAILED, "no memory for the map of density");
    Sample *samples = allocate((size_t)canvas->width, sizeof *samples);
    cairo_surface_flush(image);
    for (int row = 0; row < canvas->height; row++)
        paint_row(canvas, row, samples, row_of_image(image, row));
    cairo_surface_mark_dirty(image);
    cairo_set_source_surface(canvas->cairo, image, 0, 0);
    cairo_paint(canvas->cairo);
    cairo_surface_destroy(image);
    free(samples);
}
