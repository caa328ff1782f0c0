#include "cli/messages.h"
#include "drawing/canvas.h"

#include <math.h>
#include <stdlib.h>

static void expand_region(Region *region, double x, double y) {
    *region = (Region){fmin(region->min_x, x), fmin(region->min_y, y), fmax(region->max_x, x),
                       fmax(region->max_y, y)};
}

static double longer_side(Region region) {
    return fmax(region.max_x - region.min_x, region.max_y - region.min_y);
}

/* All of the ground, unless the animals would be lost in it. */
static void expand_to_ground(Region *region, const drove_ground *ground, bool empty) {
    const double large_ground_size = 2000; /* m */
    const double large_ground_ratio = 10; /* of the ground's side to the animals', on top of that */
    const double surroundings = 150;      /* m shown round the animals instead */
    drove_ground_summary summary;
    drove_ground_summarise(ground, &summary, sizeof summary);
    Region all = {summary.min_x, summary.min_y, summary.max_x, summary.max_y};
    Region own = *region;
    if (!empty && longer_side(all) == 0) return;
    if (!empty && longer_side(all) > large_ground_size + large_ground_ratio * longer_side(own))
        all = (Region){own.min_x - surroundings, own.min_y - surroundings, own.max_x + surroundings,
                       own.max_y + surroundings};
    expand_region(region, all.min_x, all.min_y);
    expand_region(region, all.max_x, all.max_y);
}

static void grow_region(Picture *picture, const Frame *frame, const Trails *trails) {
    Region *region = &picture->region;
    if (!picture->begun) *region = (Region){INFINITY, INFINITY, -INFINITY, -INFINITY};
    double x, y;
    for (size_t c = 0; drove_sim_pen_corner(frame->sim, c, &x, &y); c++)
        expand_region(region, x, y);
    for (size_t a = 0; a < frame->count; a++)
        expand_region(region, frame->animals[a].x, frame->animals[a].y);
    for (size_t n = 0; n < frame->people_count; n++)
        expand_region(region, frame->people[n].body.x, frame->people[n].body.y);
    for (uint32_t goal = 0; drove_sim_goal_corner(frame->sim, goal, 0, &x, &y); goal++)
        for (size_t c = 0; drove_sim_goal_corner(frame->sim, goal, c, &x, &y); c++)
            expand_region(region, x, y);
    for (size_t p = 0; p < trails->length * trails->count; p++)
        expand_region(region, trails->points[p].x, trails->points[p].y);
    if (!picture->begun)
        expand_to_ground(region, frame->ground, frame->count == 0 && !frame->is_town);
    picture->begun = true;
}

Region bounding_region(const Frame *frame) {
    Picture picture = {0};
    grow_region(&picture, frame, &(Trails){0});
    return picture.region;
}

static int round_up_to_even(double pixels) {
    return 2 * (int)ceil(pixels / 2 - 1e-6); /* as video needs */
}

/* The first frame sets the size of a whole sequence. */
static Canvas lay_out(Picture *picture) {
    enum { MIN_HEIGHT = 120 }; /* pixels */
    Region region = picture->region;
    double wide = region.max_x - region.min_x;
    double tall = region.max_y - region.min_y;
    double margin = picture->fixed ? 0 : fmax(0.04 * fmax(wide, tall), 4);
    if (!picture->width) {
        double scale = picture->pixels / (fmax(wide, tall) + margin);
        picture->width =
            round_up_to_even(fmax((wide + margin) * scale, fmin(MIN_WIDTH, picture->pixels)));
        picture->height = round_up_to_even(fmax((tall + margin) * scale, MIN_HEIGHT));
    }
    Canvas canvas = {.width = picture->width, .height = picture->height};
    canvas.scale = fmin(canvas.width / (wide + margin), canvas.height / (tall + margin));
    double spare_x = (canvas.width / canvas.scale - wide) / 2;
    double spare_y = (canvas.height / canvas.scale - tall) / 2;
    canvas.region = (Region){region.min_x - spare_x, region.min_y - spare_y, region.max_x + spare_x,
                             region.max_y + spare_y};
    return canvas;
}

static bool is_same_region(Region a, Region b) {
    return a.min_x == b.min_x && a.min_y == b.min_y && a.max_x == b.max_x && a.max_y == b.max_y;
}

/* All but its `cairo`. */
static Canvas prepare(Picture *picture, const Frame *frame, const Trails *trails) {
    Region before = picture->region;
    if (!picture->fixed && !picture->begun && find_parcels(picture, frame)) picture->begun = true;
    if (!picture->width) {
        if (!picture->fixed) grow_region(picture, frame, trails);
        find_storeys(picture, frame);
    }
    if (picture->panel_count || picture->storey_count)
        return (Canvas){.frame = frame,
                        .trails = trails,
                        .overlays = picture->overlays,
                        .width = picture->width,
                        .height = picture->height};
    if (!picture->fixed) grow_region(picture, frame, trails);
    Canvas canvas = lay_out(picture);
    if (!picture->land.image) open_land(&picture->land, canvas.width, canvas.height);
    picture->land.is_surveyed &= is_same_region(before, picture->region);
    if (picture->overlays & HEXES && canvas.scale < PIXELS_PER_HEX && !picture->warned) {
        log_message(
            "warning: hexes are too small to draw at this scale; choose a smaller --region or more "
            "--pixels");
        picture->warned = true;
    }
    canvas.overlays = picture->overlays;
    canvas.frame = frame;
    canvas.trails = trails;
    canvas.land = &picture->land;
    return canvas;
}

void draw_map(const Canvas *canvas) {
    draw_land(canvas);
    draw_course(canvas);
    draw_overlays(canvas);
    draw_trails(canvas);
    (canvas->sprites ? stamp_people : draw_people)(canvas);
    (canvas->sprites ? stamp_sheep : draw_sheep)(canvas);
    draw_dogs(canvas);
    draw_names(canvas);
}

static void draw_layers(Picture *picture, const Canvas *canvas) {
    if (picture->panel_count)
        draw_parcels(picture, canvas);
    else if (picture->storey_count)
        draw_storeys(picture, canvas);
    else
        draw_map(canvas);
    draw_legend(canvas);
}

void write_picture(Picture *picture, const Frame *frame, const Trails *trails, FILE *file) {
    Canvas canvas = prepare(picture, frame, trails);
    canvas.cairo = begin_image(file, picture->svg, canvas.width,
                               canvas.height + height_of_legend(canvas.overlays));
    draw_layers(picture, &canvas);
    finish_image(canvas.cairo, file);
}

cairo_surface_t *render_picture(Picture *picture, const Frame *frame) {
    const Trails none = {0};
    enum { MANY = 500 }; /* fewer are drawn exactly, so that they move smoothly */
    Canvas canvas = prepare(picture, frame, &none);
    if (!picture->sprites && frame->sheep + frame->people_count > MANY)
        picture->sprites = allocate(1, sizeof *picture->sprites);
    canvas.sprites = picture->sprites;
    canvas.cairo =
        begin_image(NULL, false, canvas.width, canvas.height + height_of_legend(canvas.overlays));
    draw_layers(picture, &canvas);
    cairo_status_t status = cairo_status(canvas.cairo);
    if (status) fatal(EXIT_FAILED, "cannot draw the picture: %s", cairo_status_to_string(status));
    cairo_surface_t *image = cairo_surface_reference(cairo_get_target(canvas.cairo));
    cairo_destroy(canvas.cairo);
    cairo_surface_flush(image);
    return image;
}

void close_picture(Picture *picture) {
    if (picture->sprites) free_sprites(picture->sprites);
    free(picture->sprites);
    close_land(&picture->land);
    for (size_t n = 0; n < picture->storey_count; n++) close_land(&picture->storey_lands[n]);
}
