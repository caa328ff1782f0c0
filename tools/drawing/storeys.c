#include "drawing/storeys.h"

#include "cli/messages.h"

bool has_stacked_floors(const drove_ground *ground) {
    drove_ground_summary summary;
    drove_ground_summarise(ground, &summary, sizeof summary);
    return summary.layers > 0;
}

void show_floor(Frame *frame, double height) {
    if (!has_stacked_floors(frame->ground))
        fatal(EXIT_BAD_INPUT, "--floor needs a ground whose floors lie over one another");
    frame->shows_one_floor = true;
    frame->floor = height;
}

static double area_from_above(double corners[3][3]) {
    return fabs((corners[1][0] - corners[0][0]) * (corners[2][1] - corners[0][1]) -
                (corners[1][1] - corners[0][1]) * (corners[2][0] - corners[0][0])) /
           2;
}

void show_next_floor(Frame *frame, bool upwards) {
    const double least_change = 1.5; /* m */
    const double band = 2.5;         /* m beyond the nearest, in which the largest triangle wins */
    double sign = upwards ? 1 : -1;
    double from = frame->shows_one_floor ? sign * frame->floor + least_change : -INFINITY;
    double nearest = INFINITY;
    double largest = 0;
    double corners[3][3];
    if (!has_stacked_floors(frame->ground)) return;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t t = 0; drove_ground_triangle(frame->ground, t, corners); t++) {
            double height = (corners[0][2] + corners[1][2] + corners[2][2]) / 3;
            if (sign * height < from) continue;
            nearest = fmin(nearest, sign * height);
            if (pass == 0 || sign * height > nearest + band || area_from_above(corners) <= largest)
                continue;
            largest = area_from_above(corners);
            frame->floor = height;
        }
    }
    frame->shows_one_floor = largest > 0;
}
