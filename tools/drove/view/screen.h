/* Draws a game into an image, which the window shows in one piece. */
#ifndef DROVE_SCREEN_H
#define DROVE_SCREEN_H

#include "drawing/canvas.h"
#include "drawing/sprites.h"
#include "view/game.h"

/* In the order of the keys from 1. */
typedef enum Show {
    SHOW_STATES,
    SHOW_GRASS,
    SHOW_GRID,
    SHOW_SHEEP,
    SHOW_FLOW,
    SHOW_NAVMESH,
    SHOW_DOGS,
    SHOW_TIMES,
    SHOW_COUNT
} Show;

typedef struct Camera {
    double x, y;  /* m, at the middle of the map */
    double scale; /* pixels per metre */
} Camera;

/* The land and the walls, which take too long to draw afresh for every frame. */
typedef struct Background {
    Land land;
    cairo_t *course;
    Camera camera;      /* that they were drawn for */
    uint64_t cache_key; /* and a digest of the gates and the overlays */
    int next_band;      /* of the land, to bring up to date */
    bool has_detail;
} Background;

typedef struct Screen {
    Canvas canvas;
    Camera camera;
    bool shows[SHOW_COUNT], shows_keys;
    uint32_t picked; /* the index of a sheep, or NO_ANIMAL */
    double frames_per_second, drawing_ms;
    Background background;
    Sprites sprites;
} Screen;

/* ---- screen.c ---- */

void resize_screen(Screen *screen, int width, int height);
void close_screen(Screen *screen);
void draw_screen(Screen *screen, const Game *game);

void fit_camera(Screen *screen);

/* The point under that pixel stays there. */
void zoom_camera(Screen *screen, double factor, double column, double row);
void pan_camera(Screen *screen, double columns, double rows);

static inline double to_world_x(const Screen *screen, double column) {
    return screen->camera.x + (column - screen->canvas.width / 2.0) / screen->camera.scale;
}
static inline double to_world_y(const Screen *screen, double row) {
    return screen->camera.y -
           y_sign(&screen->canvas) * (row - screen->canvas.height / 2.0) / screen->camera.scale;
}

/* ---- One file for each layer ---- */

void draw_background(Screen *screen);
void free_background(Background *background);

void draw_cells(const Canvas *canvas);
void draw_dog_plans(const Canvas *canvas, uint32_t player, bool of_all);

typedef struct Force {
    const char *name;
    Colour colour;
    float vector[2];
} Force;

/* Draws what one sheep senses, and lists the forces on it. */
enum { FORCE_COUNT = 8 };
void draw_sheep_debug(const Canvas *canvas, const Animal *sheep, Force forces[FORCE_COUNT]);

/* `forces` is NULL if no sheep is picked. */
void draw_panels(const Screen *screen, const Game *game, const Force *forces);

#endif
