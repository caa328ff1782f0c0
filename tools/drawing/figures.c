/* Each figure is drawn facing along x, in units of its body's radius. */
#include "drawing/figures.h"

#include "drawing/canvas.h"

#include <math.h>

static const Colour dark = {0.16, 0.14, 0.13}, white = {0.97, 0.97, 0.95};

Pose pose_of(const Frame *frame, const Animal *animal) {
    const double least_speed = 0.15;  /* m/s */
    const double running_speed = 1.7; /* m/s */
    const double out_of_step = 0.618; /* strides from one id to the next */
    double speed = hypotf(animal->vx, animal->vy);
    if (speed < least_speed) return STANDING;
    double strides_per_second = speed > running_speed ? 7 : 3.5;
    double strides = frame->stats.seconds * strides_per_second + animal->id * out_of_step;
    return fmod(strides, 2) < 1 ? LEFT_STRIDE : RIGHT_STRIDE;
}

static void trace_oval(cairo_t *cairo, double x, double y, double along, double across) {
    cairo_save(cairo);
    cairo_translate(cairo, x, y);
    cairo_scale(cairo, along, across);
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, 0, 0, 1, 0, TWO_PI);
    cairo_restore(cairo);
}

static void trace_pair(cairo_t *cairo, double x, double y, double along, double across) {
    trace_oval(cairo, x, y, along, across);
    trace_oval(cairo, x, -y, along, across);
}

static void fill(cairo_t *cairo, Colour colour, double light) {
    cairo_set_source_rgb(cairo, colour.red * light, colour.green * light, colour.blue * light);
    cairo_fill(cairo);
}

/* 1 while the left foot is ahead, -1 for the right, and 0 at rest. */
static double swing_of(Pose pose) { return (pose == LEFT_STRIDE) - (pose == RIGHT_STRIDE); }

static void draw_four_legs(cairo_t *cairo, Pose pose, double apart, Colour colour) {
    double swing = swing_of(pose);
    if (swing == 0) return;
    trace_oval(cairo, 0.85, -swing * apart, 0.36, 0.12);
    trace_oval(cairo, -1, swing * apart, 0.36, 0.12);
    fill(cairo, colour, 1);
}

static void trace_fleece(cairo_t *cairo, double size, bool has_curls) {
    enum { CURLS = 11 };
    trace_oval(cairo, -0.12, 0, 1.06 * size, 0.78 * size);
    for (int c = 0; has_curls && c < CURLS; c++) {
        double angle = (c + 0.5) * TWO_PI / CURLS;
        trace_oval(cairo, -0.12 + 0.86 * size * cos(angle), 0.58 * size * sin(angle), 0.3 * size,
                   0.3 * size);
    }
}

static void draw_sheep_figure(cairo_t *cairo, const Figure *figure, bool in_detail) {
    if (in_detail) draw_four_legs(cairo, figure->pose, 0.5, dark);
    trace_fleece(cairo, 1.04, in_detail);
    fill(cairo, figure->colour, 0.7);
    trace_fleece(cairo, 0.92, in_detail);
    fill(cairo, figure->colour, 1);
    /* A lowered head shows less of its length. */
    bool is_down = figure->pose == HEAD_DOWN;
    double head = is_down ? 1.12 : 1.18;
    trace_oval(cairo, head, 0, is_down ? 0.32 : 0.48, 0.3);
    if (in_detail) trace_pair(cairo, head - 0.14, 0.42, 0.1, 0.22);
    fill(cairo, dark, 1);
    if (!in_detail) return;
    trace_oval(cairo, 0.84, 0, 0.22, 0.26);
    fill(cairo, figure->colour, 1);
}

/* A collie: black, with a white collar, blaze and tip to its tail. */
static void draw_dog_figure(cairo_t *cairo, const Figure *figure) {
    double wag = 0.14 * swing_of(figure->pose);
    draw_four_legs(cairo, figure->pose, 0.42, white);
    trace_oval(cairo, -1.7, 1.6 * wag, 0.24, 0.15);
    fill(cairo, white, 1);
    trace_oval(cairo, -1.25, wag, 0.45, 0.17);
    trace_oval(cairo, -0.1, 0, 1, 0.52);
    fill(cairo, dog_colour, 1);
    trace_oval(cairo, 0.66, 0, 0.26, 0.47);
    trace_oval(cairo, 1.5, 0, 0.28, 0.16);
    fill(cairo, white, 1);
    trace_oval(cairo, 1.1, 0, 0.36, 0.34);
    trace_pair(cairo, 0.96, 0.36, 0.15, 0.15);
    trace_oval(cairo, 1.76, 0, 0.08, 0.09);
    fill(cairo, dog_colour, 1);
}

static void draw_person_figure(cairo_t *cairo, const Figure *figure, bool in_detail) {
    static const Colour skin = {0.82, 0.64, 0.5};
    static const Colour hair = {0.25, 0.17, 0.11};
    double swing = swing_of(figure->pose);
    if (in_detail) {
        double feet = swing == 0 ? 0.35 : 0.1;
        trace_oval(cairo, feet + 0.6 * swing, -0.26, 0.34, 0.17);
        trace_oval(cairo, feet - 0.6 * swing, 0.26, 0.34, 0.17);
        fill(cairo, dark, 1);
        trace_oval(cairo, -0.3 * swing, -0.8, 0.38, 0.2);
        trace_oval(cairo, 0.3 * swing, 0.8, 0.38, 0.2);
        fill(cairo, figure->colour, 0.78);
    }
    trace_oval(cairo, 0, 0, in_detail ? 0.56 : 0.8, in_detail ? 0.88 : 1);
    fill(cairo, figure->colour, 1);
    if (!in_detail) return;
    trace_oval(cairo, 0.22, 0, 0.36, 0.31);
    fill(cairo, skin, 1);
    trace_oval(cairo, 0.06, 0, 0.36, 0.35);
    fill(cairo, hair, 1);
}

void draw_figure(cairo_t *cairo, const Figure *figure, double column, double row) {
    const double least_for_detail = 2.8; /* pixels of radius */
    const double shadow_offset = 0.25;   /* to the south-east, as the ground is lit */
    static const double shadows[][2] = {
        [SHEEP_FIGURE] = {1.3, 0.85}, [DOG_FIGURE] = {1.35, 0.55}, [PERSON_FIGURE] = {0.7, 0.95}};
    bool in_detail = figure->radius >= least_for_detail;
    cairo_save(cairo);
    cairo_new_path(cairo);
    cairo_translate(cairo, column, row);
    cairo_scale(cairo, figure->radius, figure->radius);
    cairo_rotate(cairo, -figure->heading);
    double away = TWO_PI / 8 + figure->heading;
    trace_oval(cairo, shadow_offset * cos(away), shadow_offset * sin(away),
               shadows[figure->kind][0], shadows[figure->kind][1]);
    cairo_set_source_rgba(cairo, 0, 0.05, 0, 0.22);
    cairo_fill(cairo);
    if (figure->kind == SHEEP_FIGURE) draw_sheep_figure(cairo, figure, in_detail);
    if (figure->kind == DOG_FIGURE) draw_dog_figure(cairo, figure);
    if (figure->kind == PERSON_FIGURE) draw_person_figure(cairo, figure, in_detail);
    cairo_restore(cairo);
}
