/* Showing one floor at a time. */
#ifndef DROVE_STOREYS_H
#define DROVE_STOREYS_H

#include "drawing/frame.h"

#include <math.h>

bool has_stacked_floors(const drove_ground *ground);

/* Whether most of it is level floor. */
bool is_built(const drove_ground *ground);

typedef struct Facet {
    double area;           /* m^2, from above */
    double height;         /* of its middle */
    double rise_x, rise_y; /* m up for each m along */
} Facet;

Facet facet_of(double corners[3][3]);

static inline bool is_stair(Facet facet) {
    const double least_rise = 0.2;
    return hypot(facet.rise_x, facet.rise_y) > least_rise;
}

/* It has all of its stairs, and stops just short of the next floors. */
typedef struct Storey {
    double floor, low, high; /* m */
} Storey;

enum { MAX_STOREYS = 128 };

/* From the lowest. There are none unless the ground is built, or if there are over `most`. */
size_t list_storeys(const Frame *frame, Storey *storeys, size_t most);

/* For --floor. Quits unless the ground has floors to choose from. */
void show_floor(Frame *frame, double height);

/* To the next height up or down at which there is much floor. Past the last, it shows them all. */
void show_next_floor(Frame *frame, bool upwards);

/* For the library's calls that take a z. */
static inline double shown_z(const Frame *frame) {
    return frame->shows_one_floor ? frame->floor : NAN;
}

/* In a building, other storeys are left out even where they could be seen. */
static inline bool is_in_shown_storey(const Frame *frame, double z) {
    return !frame->shows_one_floor || !(z < frame->floor_low || z > frame->floor_high);
}

/* Whether what stands there, at that height, is on the floor that is shown. */
static inline bool is_on_shown_floor(const Frame *frame, double x, double y, double z) {
    const double level = 0.7; /* m */
    return !frame->shows_one_floor ||
           (is_in_shown_storey(frame, z) &&
            fabs(drove_ground_surface(frame->ground, x, y, frame->floor).height - z) < level);
}

/* The same for an area, of which only the height is known. */
static inline bool is_near_shown_floor(const Frame *frame, double z) {
    const double storey = 2; /* m */
    return !frame->shows_one_floor || !(fabs(z - frame->floor) > storey);
}

#endif
