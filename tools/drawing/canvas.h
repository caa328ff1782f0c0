/* What the layers of a picture draw on. Coordinates are converted here, in double, because Cairo's
 * own are fixed-point and cannot hold those of a map. */
#ifndef DROVE_CANVAS_H
#define DROVE_CANVAS_H

#include "drawing/figures.h"
#include "drawing/picture.h"
#include "drawing/storeys.h"
#include "drawing/surface.h"

#include <math.h>

#define TWO_PI 6.283185307179586

typedef struct Canvas {
    cairo_t *cairo;
    const Frame *frame;
    const Trails *trails;
    Land *land;       /* for draw_land */
    Sprites *sprites; /* if it is set, sheep and people are stamped at whole pixels */
    Region region;
    unsigned overlays;
    double scale;      /* pixels per metre */
    int width, height; /* of the map, above the legend */
} Canvas;

static inline double to_pixel_x(const Canvas *canvas, double x) {
    return (x - canvas->region.min_x) * canvas->scale;
}
static inline double to_pixel_y(const Canvas *canvas, double y) {
    return (canvas->frame->y_runs_down ? y - canvas->region.min_y : canvas->region.max_y - y) *
           canvas->scale;
}

/* 1 if y runs up the screen, and -1 if down. */
static inline int y_sign(const Canvas *canvas) { return canvas->frame->y_runs_down ? -1 : 1; }

/* Anticlockwise on the screen, in radians. */
static inline float heading_on_screen(const Canvas *canvas, const Animal *animal) {
    return atan2f((float)y_sign(canvas) * animal->heading_y, animal->heading_x);
}

static inline void move_to(const Canvas *canvas, double x, double y) {
    cairo_move_to(canvas->cairo, to_pixel_x(canvas, x), to_pixel_y(canvas, y));
}
static inline void line_to(const Canvas *canvas, double x, double y) {
    cairo_line_to(canvas->cairo, to_pixel_x(canvas, x), to_pixel_y(canvas, y));
}

static inline void use_colour(const Canvas *canvas, Colour colour, double opacity) {
    cairo_set_source_rgba(canvas->cairo, colour.red, colour.green, colour.blue, opacity);
}

static inline void stroke(const Canvas *canvas, Colour colour, double opacity, double pixels) {
    use_colour(canvas, colour, opacity);
    cairo_set_line_width(canvas->cairo, pixels);
    cairo_stroke(canvas->cairo);
}

static inline bool is_in_view(const Canvas *canvas, const Animal *animal) {
    const Region *region = &canvas->region;
    return animal->x > region->min_x - 1 && animal->x < region->max_x + 1 &&
           animal->y > region->min_y - 1 && animal->y < region->max_y + 1 &&
           is_on_shown_floor(canvas->frame, animal->x, animal->y, animal->z);
}

/* All in pixels. */
enum {
    LEGEND_HEIGHT = 34,
    MIN_WIDTH = 720,
    PIXELS_PER_HEX = 4,
    MIN_BODY_PIXELS = 6,
    MIN_PERSON_PIXELS = 3
};

#define DOT_METRES 0.55 /* the side of a sheep's dot */

/* A few sheep are drawn larger than life, and a great many as dots. */
static inline bool draws_as_dots(const Canvas *canvas) {
    enum { MAX_ENLARGED_SHEEP = 2000 };
    return canvas->frame->sheep > MAX_ENLARGED_SHEEP && canvas->scale < MIN_BODY_PIXELS;
}

static inline bool draws_people_as_dots(const Canvas *canvas) {
    enum { MAX_ENLARGED_PEOPLE = 2000 };
    return canvas->frame->people_count > MAX_ENLARGED_PEOPLE &&
           2 * DROVE_WALKER_RADIUS * canvas->scale < MIN_PERSON_PIXELS;
}

/* At their true size, or larger where that would be too small to see. */
Figure figure_of_sheep(const Canvas *canvas, const Animal *sheep);
Figure figure_of_person(const Canvas *canvas, const Person *person);

/* An index for colour_of_state. */
static inline uint32_t shown_state(const Canvas *canvas, const Animal *sheep) {
    return canvas->overlays & STATES ? sheep->state : 0;
}

static inline uint32_t *row_of_image(cairo_surface_t *image, int row) {
    return (void *)(cairo_image_surface_get_data(image) +
                    (ptrdiff_t)row * cairo_image_surface_get_stride(image));
}

/* As Cairo's RGB24. */
uint32_t pixel_of(Colour colour);

/* Works out what is fixed of the ground for one band of rows. A coarse band is quicker and blocky.
 */
void survey_band(Land *land, const Canvas *canvas, int band, bool coarse);

/* Colours a band that has been surveyed. Grass is full unless `grazed`. */
void paint_band(const Land *land, const Canvas *canvas, int band, bool grazed);

void draw_dogs(const Canvas *canvas);

/* From a point, by a vector in metres. */
void draw_arrow(const Canvas *canvas, double x, double y, double dx, double dy, Colour colour,
                double pixels);

void draw_land(const Canvas *canvas);
void draw_overlays(const Canvas *canvas);
void draw_course(const Canvas *canvas);
void draw_trails(const Canvas *canvas);
void draw_sheep(const Canvas *canvas);
void draw_site(const Canvas *canvas);
void draw_goals(const Canvas *canvas);
void draw_people(const Canvas *canvas);
void stamp_people(const Canvas *canvas);
void stamp_sheep(const Canvas *canvas);
void draw_stairs(const Canvas *canvas);
void draw_density(const Canvas *canvas);
void draw_names(const Canvas *canvas);

/* All of those above. */
void draw_map(const Canvas *canvas);

typedef struct ServiceLevel {
    char letter;
    double most; /* people a m^2 */
    Colour colour;
} ServiceLevel;

enum { SERVICE_LEVELS = 6 };
extern const ServiceLevel service_levels[SERVICE_LEVELS];

static inline int height_of_legend(unsigned overlays) {
    return overlays & DENSITY ? 2 * LEGEND_HEIGHT : LEGEND_HEIGHT;
}

/* Without a scale bar if the canvas has no scale. */
void draw_legend(const Canvas *canvas);

/* It ends at `right`, in pixels. Returns where it starts. */
double draw_scale_bar(const Canvas *canvas, double right, double y);

/* ---- panels.c ---- */

enum { CAPTION_HEIGHT = 22, PANEL_GAP = 4 }; /* pixels */

typedef struct PanelGrid {
    int columns;
    int width, height; /* of each, in pixels, with its caption */
} PanelGrid;

/* It shows `margin` times the box. */
Canvas begin_panel(const Canvas *whole, PanelGrid grid, int number, Region box, double margin);
void end_panel(const Canvas *canvas, const char *caption);

/* For a picture that has its region. Returns false, and lists none, unless it is of a building. */
bool find_storeys(Picture *picture, const Frame *frame);
void draw_storeys(Picture *picture, const Canvas *whole);

/* ---- parcels.c ---- */

/* Fields that are far apart for their size would be specks on one map, so each cluster of them gets
 * a panel of its own. Returns false, and lists none, if the ground is not like that. */
bool find_parcels(Picture *picture, const Frame *frame);
void draw_parcels(const Picture *picture, const Canvas *whole);

#endif
