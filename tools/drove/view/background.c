/* After the camera moves the land is drawn in coarse blocks. From then on each frame redraws a few
 * rows in full, which both sharpens it and follows the grass. */
#include "view/screen.h"

void free_background(Background *background) {
    close_land(&background->land);
    cairo_destroy(background->course);
    *background = (Background){0};
}

static void redraw_land(Screen *screen, bool moved) {
    Background *background = &screen->background;
    Land *land = &background->land;
    for (int band = 0; moved && band < land->bands; band++) {
        survey_band(land, &screen->canvas, band, true);
        paint_band(land, &screen->canvas, band, false);
    }
    if (moved) {
        background->next_band = 0;
        land->is_surveyed = false;
        return;
    }
    for (double deadline = wall_seconds() + (land->is_surveyed ? 0.001 : 0.008);
         wall_seconds() < deadline;) {
        if (!land->is_surveyed) survey_band(land, &screen->canvas, background->next_band, false);
        paint_band(land, &screen->canvas, background->next_band, screen->shows[SHOW_GRASS]);
        background->next_band = (background->next_band + 1) % land->bands;
        land->is_surveyed |= background->next_band == 0;
    }
}

static uint64_t cache_key_of(const Screen *screen) {
    drove_ground_summary ground;
    drove_ground_summarise(screen->canvas.frame->ground, &ground, sizeof ground);
    uint64_t cache_key = 2 * screen->shows[SHOW_FLOW] + screen->shows[SHOW_NAVMESH];
    for (uint32_t gate = 0; gate < ground.gates; gate++)
        cache_key =
            3 * cache_key + (uint64_t)drove_sim_gate_is_open(screen->canvas.frame->sim, gate);
    drove_sim *sim = screen->canvas.frame->sim;
    drove_feature feature;
    for (size_t n = 0; drove_router_feature(drove_sim_router(sim), n, &feature, sizeof feature);
         n++)
        if (feature.is_present) cache_key = 1000003 * cache_key + feature.id + 1;
    double x, y;
    for (uint32_t goal = 0; drove_sim_goal_corner(sim, goal, 0, &x, &y); goal++)
        cache_key = 1000003 * cache_key + (uint64_t)llround(100 * x + 1e7 * fmod(y, 1e4));
    return cache_key;
}

/* The navmesh and the hexes wait until the camera is at rest. */
static void redraw_course(Screen *screen, bool moved) {
    enum { PIXELS_PER_LIVE_HEX = 10 };
    Background *background = &screen->background;
    uint64_t cache_key = cache_key_of(screen);
    if (!moved && background->has_detail && cache_key == background->cache_key) return;
    background->cache_key = cache_key;
    background->has_detail = !moved;
    Canvas canvas = screen->canvas;
    canvas.cairo = background->course;
    canvas.overlays = (screen->shows[SHOW_NAVMESH] ? NAVMESH : 0) |
                      (screen->shows[SHOW_FLOW] && canvas.scale >= PIXELS_PER_LIVE_HEX ? HEXES : 0);
    cairo_set_operator(canvas.cairo, CAIRO_OPERATOR_CLEAR);
    cairo_paint(canvas.cairo);
    cairo_set_operator(canvas.cairo, CAIRO_OPERATOR_OVER);
    draw_course(&canvas);
    draw_names(&canvas);
    if (!moved) draw_overlays(&canvas);
}

void draw_background(Screen *screen) {
    const Canvas *canvas = &screen->canvas;
    Background *background = &screen->background;
    if (!background->land.image) {
        open_land(&background->land, canvas->width, canvas->height);
        background->course = create_context(
            cairo_image_surface_create(CAIRO_FORMAT_ARGB32, canvas->width, canvas->height));
    }
    Camera was = background->camera;
    Camera now = screen->camera;
    bool moved = was.x != now.x || was.y != now.y || was.scale != now.scale;
    background->camera = now;
    redraw_land(screen, moved);
    redraw_course(screen, moved);
    cairo_set_source_surface(canvas->cairo, background->land.image, 0, 0);
    cairo_paint(canvas->cairo);
    cairo_set_source_surface(canvas->cairo, cairo_get_target(background->course), 0, 0);
    cairo_paint(canvas->cairo);
    cairo_set_source_rgb(canvas->cairo, 0, 0, 0); /* lets go of the surface */
}
