#include "drawing/storeys.h"

#include "cli/messages.h"

bool has_stacked_floors(const drove_ground *ground) {
    drove_ground_summary summary;
    drove_ground_summarise(ground, &summary, sizeof summary);
    return summary.layers > 0;
}

Facet facet_of(double corners[3][3]) {
    double a[3], b[3];
    for (int axis = 0; axis < 3; axis++) {
        a[axis] = corners[1][axis] - corners[0][axis];
        b[axis] = corners[2][axis] - corners[0][axis];
    }
    const double twice = a[0] * b[1] - a[1] * b[0];
    Facet facet = {fabs(twice) / 2, (corners[0][2] + corners[1][2] + corners[2][2]) / 3, 0, 0};
    if (twice == 0) return facet;
    facet.rise_x = (a[2] * b[1] - b[2] * a[1]) / twice;
    facet.rise_y = (b[2] * a[0] - a[2] * b[0]) / twice;
    return facet;
}

/* A stair on its own has only its two landings. */
bool is_built(const drove_ground *ground) {
    enum { SAMPLES = 5000 };
    const double level = 0.01; /* m up for each m along */
    drove_ground_summary summary;
    drove_ground_summarise(ground, &summary, sizeof summary);
    double corners[3][3];
    double all = 0;
    double flat = 0;
    double gentle = 0;
    for (size_t t = 0; drove_ground_triangle(ground, t, corners);
         t += 1 + summary.triangles / SAMPLES) {
        const Facet facet = facet_of(corners);
        all += facet.area;
        if (!is_stair(facet))
            *(hypot(facet.rise_x, facet.rise_y) < level ? &flat : &gentle) += facet.area;
    }
    return flat > 0.3 * all && gentle < flat / 2;
}

/* NaN if there is none. `sign` is 1 for up, and -1 for down. */
static double next_floor(const Frame *frame, double height, double sign) {
    const double least_change = 1.5; /* m */
    const double band = 2.5;         /* m beyond the nearest, in which the largest triangle wins */
    const double from = isnan(height) ? -INFINITY : sign * height + least_change;
    double nearest = INFINITY;
    double largest = 0;
    double found = NAN;
    double corners[3][3];
    for (int pass = 0; pass < 2; pass++) {
        for (size_t t = 0; drove_ground_triangle(frame->ground, t, corners); t++) {
            const Facet facet = facet_of(corners);
            if (sign * facet.height < from || (frame->is_built && is_stair(facet))) continue;
            nearest = fmin(nearest, sign * facet.height);
            if (pass == 0 || sign * facet.height > nearest + band || facet.area <= largest)
                continue;
            largest = facet.area;
            found = facet.height;
        }
    }
    return found;
}

size_t list_storeys(const Frame *frame, Storey *storeys, size_t most) {
    const double short_of = 0.25; /* m */
    size_t count = 0;
    for (double floor = NAN; frame->is_built && !isnan(floor = next_floor(frame, floor, 1));
         count++) {
        if (count == most) return 0;
        storeys[count] =
            (Storey){floor, count ? storeys[count - 1].floor + short_of : -INFINITY, INFINITY};
        if (count) storeys[count - 1].high = floor - short_of;
    }
    return count;
}

static void choose_floor(Frame *frame, double height) {
    Storey storeys[MAX_STOREYS];
    const size_t count = isnan(height) ? 0 : list_storeys(frame, storeys, MAX_STOREYS);
    Storey nearest = count ? storeys[0] : (Storey){height, -INFINITY, INFINITY};
    for (size_t n = 1; n < count; n++)
        if (fabs(storeys[n].floor - height) < fabs(nearest.floor - height)) nearest = storeys[n];
    frame->shows_one_floor = !isnan(height);
    frame->floor = height;
    frame->floor_low = nearest.low;
    frame->floor_high = nearest.high;
}

void show_floor(Frame *frame, double height) {
    if (!has_stacked_floors(frame->ground))
        fatal(EXIT_BAD_INPUT, "--floor needs a ground whose floors lie over one another");
    choose_floor(frame, height);
}

void show_next_floor(Frame *frame, bool upwards) {
    if (has_stacked_floors(frame->ground))
        choose_floor(frame, next_floor(frame, frame->shows_one_floor ? frame->floor : NAN,
                                       upwards ? 1 : -1));
}
