/* Sheep, dogs and people as seen from above. */
#ifndef DROVE_FIGURES_H
#define DROVE_FIGURES_H

#include "drawing/frame.h"

#include <cairo/cairo.h>

typedef enum FigureKind { SHEEP_FIGURE, DOG_FIGURE, PERSON_FIGURE } FigureKind;
typedef enum Pose { STANDING, HEAD_DOWN, LEFT_STRIDE, RIGHT_STRIDE, POSES } Pose;

typedef struct Figure {
    FigureKind kind;
    Pose pose;
    Colour colour;  /* of a sheep's fleece or a person's coat */
    double heading; /* radians anticlockwise from x */
    double radius;  /* of its body, in pixels */
} Figure;

/* In radii: no part of a figure or its shadow is farther from its middle. */
#define FIGURE_REACH 2.0

Pose pose_of(const Frame *frame, const Animal *animal);

/* With its middle at that pixel. */
void draw_figure(cairo_t *cairo, const Figure *figure, double column, double row);

#endif
