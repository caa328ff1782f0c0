#include "view/screen.h"

#include "cli/messages.h"

#include <math.h>

/* Limits on the zoom, in pixels per metre. */
#define LEAST_SCALE 0.001
#define GREATEST_SCALE 150.0

void resize_screen(Screen *screen, int width, int height) {
    close_screen(screen);
    Canvas *canvas = &screen->canvas;
    canvas->width = width;
    canvas->height = height > 2 * LEGEND_HEIGHT ? height - LEGEND_HEIGHT : height;
    canvas->cairo = sheet_on(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height));
    if (cairo_status(canvas->cairo))
        quit(EXIT_FAILED, "no memory for a window of %d by %d", width, height);
}

void close_screen(Screen *screen) {
    cairo_destroy(screen->canvas.cairo);
    free_backdrop(&screen->backdrop);
    free_sprites(&screen->sprites);
}

static double allowed(double scale) { return fmin(fmax(scale, LEAST_SCALE), GREATEST_SCALE); }

void fit_camera(Screen *screen) {
    Region all = region_round(screen->canvas.frame);
    double wide = all.max_x - all.min_x;
    double tall = all.max_y - all.min_y;
    double margin = fmax(0.06 * fmax(wide, tall), 6);
    screen->camera = (Camera){all.min_x + wide / 2, all.min_y + tall / 2,
                              allowed(fmin(screen->canvas.width / (wide + margin),
                                           screen->canvas.height / (tall + margin)))};
}

void zoom_camera(Screen *screen, double factor, double column, double row) {
    double x = x_under(screen, column);
    double y = y_under(screen, row);
    screen->camera.scale = allowed(screen->camera.scale * factor);
    screen->camera.x += x - x_under(screen, column);
    screen->camera.y += y - y_under(screen, row);
}

void pan_camera(Screen *screen, double columns, double rows) {
    screen->camera.x += columns / screen->camera.scale;
    screen->camera.y -= rows / screen->camera.scale;
}

void draw_screen(Screen *screen, const Game *game) {
    Canvas *canvas = &screen->canvas;
    canvas->scale = screen->camera.scale;
    canvas->region = (Region){x_under(screen, 0), y_under(screen, canvas->height),
                              x_under(screen, canvas->width), y_under(screen, 0)};
    draw_backdrop(screen);
    if (screen->shows[SHOW_GRID]) draw_cells(canvas);
    canvas->overlays = screen->shows[SHOW_FLOW] ? ARROWS : 0;
    draw_overlays(canvas);
    draw_flock(screen);
    draw_dog_plans(canvas, game->player, screen->shows[SHOW_DOGS]);
    draw_dogs(canvas);
    Force forces[FORCE_COUNT];
    bool picked = screen->shows[SHOW_SHEEP] && screen->picked < game->frame.sheep;
    if (picked) draw_senses(canvas, &game->frame.animals[screen->picked], forces);
    draw_legend(canvas);
    draw_panels(screen, game, picked ? forces : NULL);
    cairo_new_path(canvas->cairo);
    cairo_surface_flush(cairo_get_target(canvas->cairo));
}
