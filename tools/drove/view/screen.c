#include "view/screen.h"

#include "cli/messages.h"

#include <math.h>

/* Limits on the zoom, in pixels per metre. */
#define MIN_SCALE 0.001
#define MAX_SCALE 150.0

void resize_screen(Screen *screen, int width, int height) {
    close_screen(screen);
    Canvas *canvas = &screen->canvas;
    canvas->width = width;
    canvas->height = height > 2 * LEGEND_HEIGHT ? height - LEGEND_HEIGHT : height;
    canvas->cairo = create_context(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height));
    if (cairo_status(canvas->cairo))
        fatal(EXIT_FAILED, "no memory for a window of %d by %d", width, height);
}

void close_screen(Screen *screen) {
    cairo_destroy(screen->canvas.cairo);
    free_background(&screen->background);
    free_sprites(&screen->sprites);
}

static double clamp_scale(double scale) { return fmin(fmax(scale, MIN_SCALE), MAX_SCALE); }

void fit_camera(Screen *screen) {
    Region all = bounding_region(screen->canvas.frame);
    double wide = all.max_x - all.min_x;
    double tall = all.max_y - all.min_y;
    double margin = fmax(0.06 * fmax(wide, tall), 6);
    screen->camera = (Camera){all.min_x + wide / 2, all.min_y + tall / 2,
                              clamp_scale(fmin(screen->canvas.width / (wide + margin),
                                               screen->canvas.height / (tall + margin)))};
}

void zoom_camera(Screen *screen, double factor, double column, double row) {
    double x = to_world_x(screen, column);
    double y = to_world_y(screen, row);
    screen->camera.scale = clamp_scale(screen->camera.scale * factor);
    screen->camera.x += x - to_world_x(screen, column);
    screen->camera.y += y - to_world_y(screen, row);
}

void pan_camera(Screen *screen, double columns, double rows) {
    screen->camera.x += columns / screen->camera.scale;
    screen->camera.y -= y_sign(&screen->canvas) * rows / screen->camera.scale;
}

void draw_screen(Screen *screen, const Game *game) {
    Canvas *canvas = &screen->canvas;
    canvas->sprites = &screen->sprites;
    if (canvas->scale != screen->camera.scale) free_sprites(&screen->sprites);
    canvas->scale = screen->camera.scale;
    double half = canvas->height / canvas->scale / 2;
    canvas->region = (Region){to_world_x(screen, 0), screen->camera.y - half,
                              to_world_x(screen, canvas->width), screen->camera.y + half};
    draw_background(screen);
    if (screen->shows[SHOW_GRID]) draw_cells(canvas);
    canvas->overlays =
        (screen->shows[SHOW_FLOW] ? ARROWS : 0) | (screen->shows[SHOW_STATES] ? STATES : 0);
    draw_overlays(canvas);
    stamp_people(canvas);
    stamp_sheep(canvas);
    draw_dog_plans(canvas, game->player, screen->shows[SHOW_DOGS]);
    draw_dogs(canvas);
    Force forces[FORCE_COUNT];
    bool picked = screen->shows[SHOW_SHEEP] && screen->picked < game->frame.sheep;
    if (picked) draw_sheep_debug(canvas, &game->frame.animals[screen->picked], forces);
    draw_legend(canvas);
    draw_panels(screen, game, picked ? forces : NULL);
    cairo_new_path(canvas->cairo);
    cairo_surface_flush(cairo_get_target(canvas->cairo));
}
