/* After the camera moves the land is drawn in coarse blocks. From then on each frame redraws a few
 * rows in full, which both sharpens it and follows the grass. */
#include "cli/messages.h"
#include "view/screen.h"

#include <math.h>
#include <string.h>

void free_background(Background *background) {
    cairo_surface_destroy(background->land);
    cairo_destroy(background->course);
    *background = (Background){0};
}

static void paint_rows(const Screen *screen, int first, int block) {
    const Canvas *canvas = &screen->canvas;
    cairo_surface_t *land = screen->background.land;
    uint32_t *line = row_of_image(land, first);
    for (int column = 0; column < canvas->width; column += block) {
        uint32_t pixel =
            land_at(canvas, column + block / 2.0, first + block / 2.0, screen->shows[SHOW_GRASS]);
        for (int c = column; c < column + block && c < canvas->width; c++) line[c] = pixel;
    }
    for (int row = first + 1; row < first + block && row < canvas->height; row++)
        memcpy(row_of_image(land, row), line, (size_t)canvas->width * sizeof *line);
}

static void redraw_land(Screen *screen, bool moved) {
    enum { COARSE = 6 };
    Background *background = &screen->background;
    int height = screen->canvas.height;
    cairo_surface_flush(background->land);
    for (int row = 0; moved && row < height; row += COARSE) paint_rows(screen, row, COARSE);
    if (moved) background->next_row = 0;
    double deadline = wall_seconds() + (background->next_row < height ? 0.008 : 0.001);
    while (!moved && wall_seconds() < deadline) {
        paint_rows(screen, background->next_row % height, 1);
        if (++background->next_row == 2 * height) background->next_row = height;
    }
    cairo_surface_mark_dirty(background->land);
}

static uint64_t cache_key_of(const Screen *screen) {
    drove_ground_summary ground;
    drove_ground_summarise(screen->canvas.frame->ground, &ground, sizeof ground);
    uint64_t cache_key = 2 * screen->shows[SHOW_FLOW] + screen->shows[SHOW_NAVMESH];
    for (uint32_t gate = 0; gate < ground.gates; gate++)
        cache_key =
            3 * cache_key + (uint64_t)drove_sim_gate_is_open(screen->canvas.frame->sim, gate);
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
    if (!moved) draw_overlays(&canvas);
    draw_course(&canvas);
}

void draw_background(Screen *screen) {
    const Canvas *canvas = &screen->canvas;
    Background *background = &screen->background;
    if (!background->land) {
        background->land =
            cairo_image_surface_create(CAIRO_FORMAT_RGB24, canvas->width, canvas->height);
        background->course = create_context(
            cairo_image_surface_create(CAIRO_FORMAT_ARGB32, canvas->width, canvas->height));
        if (cairo_surface_status(background->land)) fatal(EXIT_FAILED, "no memory for the window");
    }
    Camera was = background->camera;
    Camera now = screen->camera;
    bool moved = was.x != now.x || was.y != now.y || was.scale != now.scale;
    background->camera = now;
    redraw_land(screen, moved);
    redraw_course(screen, moved);
    cairo_set_source_surface(canvas->cairo, background->land, 0, 0);
    cairo_paint(canvas->cairo);
    cairo_set_source_surface(canvas->cairo, cairo_get_target(background->course), 0, 0);
    cairo_paint(canvas->cairo);
    cairo_set_source_rgb(canvas->cairo, 0, 0, 0); /* lets go of the surface */
}
