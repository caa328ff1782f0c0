#include "cli/messages.h"
#include "drawing/canvas.h"

#include <cairo/cairo-svg.h>
#include <math.h>

static void take_in(Region *region, double x, double y) {
    *region = (Region){fmin(region->min_x, x), fmin(region->min_y, y), fmax(region->max_x, x),
                       fmax(region->max_y, y)};
}

static double longer_side(Region region) {
    return fmax(region.max_x - region.min_x, region.max_y - region.min_y);
}

/* All of the ground, unless the animals would be lost in it. */
static void take_in_ground(Region *region, const drove_ground *ground, bool empty) {
    const double vast = 2000, surroundings = 150;
    drove_ground_summary about;
    drove_ground_summarise(ground, &about, sizeof about);
    Region all = {about.min_x, about.min_y, about.max_x, about.max_y}, own = *region;
    if (!empty && longer_side(all) == 0) return;
    if (!empty && longer_side(all) > vast + 10 * longer_side(own))
        all = (Region){own.min_x - surroundings, own.min_y - surroundings, own.max_x + surroundings,
                       own.max_y + surroundings};
    take_in(region, all.min_x, all.min_y);
    take_in(region, all.max_x, all.max_y);
}

static void grow_region(Picture *picture, const Frame *frame, const Trails *trails) {
    Region *region = &picture->region;
    if (!picture->begun) *region = (Region){INFINITY, INFINITY, -INFINITY, -INFINITY};
    double x, y;
    for (size_t c = 0; drove_sim_pen_corner(frame->sim, c, &x, &y); c++) take_in(region, x, y);
    for (size_t a = 0; a < frame->count; a++)
        take_in(region, frame->animals[a].x, frame->animals[a].y);
    for (size_t p = 0; p < trails->length * trails->count; p++)
        take_in(region, trails->points[p].x, trails->points[p].y);
    if (!picture->begun) take_in_ground(region, frame->ground, frame->count == 0);
    picture->begun = true;
}

static int even_above(double pixels) {
    return 2 * (int)ceil(pixels / 2 - 1e-6); /* as video needs */
}

/* The first frame sets the size of a whole sequence. */
static Canvas lay_out(Picture *picture) {
    enum { LOWEST = 120 };
    Region region = picture->region;
    double wide = region.max_x - region.min_x, tall = region.max_y - region.min_y;
    double margin = picture->fixed ? 0 : fmax(0.04 * fmax(wide, tall), 4);
    if (!picture->width) {
        double scale = picture->pixels / (fmax(wide, tall) + margin);
        picture->width =
            even_above(fmax((wide + margin) * scale, fmin(NARROWEST, picture->pixels)));
        picture->height = even_above(fmax((tall + margin) * scale, LOWEST));
    }
    Canvas canvas = {.width = picture->width, .height = picture->height};
    canvas.scale = fmin(canvas.width / (wide + margin), canvas.height / (tall + margin));
    double spare_x = (canvas.width / canvas.scale - wide) / 2,
           spare_y = (canvas.height / canvas.scale - tall) / 2;
    canvas.region = (Region){region.min_x - spare_x, region.min_y - spare_y, region.max_x + spare_x,
                             region.max_y + spare_y};
    return canvas;
}

static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned length) {
    fwrite(bytes, 1, length, file);
    return CAIRO_STATUS_SUCCESS;
}

void write_picture(Picture *picture, const Frame *frame, const Trails *trails, FILE *file) {
    static void (*const layers[])(const Canvas *) = {draw_land,   draw_overlays, draw_trails,
                                                     draw_course, draw_animals,  draw_legend};
    if (!picture->fixed) grow_region(picture, frame, trails);
    Canvas canvas = lay_out(picture);
    canvas.overlays = picture->overlays;
    if (picture->overlays & HEXES && canvas.scale < PIXELS_PER_HEX && !picture->warned) {
        say("warning: hexes are too small to draw at this scale; choose a smaller --region or more "
            "--pixels");
        picture->warned = true;
    }
    int height = canvas.height + LEGEND_HEIGHT;
    cairo_surface_t *surface =
        picture->svg ? cairo_svg_surface_create_for_stream(write_bytes, file, canvas.width, height)
                     : cairo_image_surface_create(CAIRO_FORMAT_RGB24, canvas.width, height);
    canvas.cairo = cairo_create(surface), canvas.frame = frame, canvas.trails = trails;
    cairo_set_line_cap(canvas.cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(canvas.cairo, CAIRO_LINE_JOIN_ROUND);
    for (size_t l = 0; l < sizeof layers / sizeof layers[0]; l++) layers[l](&canvas);

    cairo_status_t status = cairo_status(canvas.cairo);
    cairo_destroy(canvas.cairo);
    if (!status && !picture->svg)
        status = cairo_surface_write_to_png_stream(surface, write_bytes, file);
    cairo_surface_finish(surface);
    if (!status) status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status) quit(EXIT_FAILED, "cannot draw the picture: %s", cairo_status_to_string(status));
}
