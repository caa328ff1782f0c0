#include "io/geo/projection.h"

static double cosine(double degrees) { return sine(90 - fabs(degrees)); }

/* From the Earth's axis, and above the equator. */
static Point on_meridian(double latitude) {
    const double radius = 6378137; /* m, at the equator of WGS 84 */
    const double eccentricity_squared = 6.69437999014e-3;
    double rise = sine(latitude);
    double normal = radius / sqrt(1 - eccentricity_squared * rise * rise);
    return (Point){normal * cosine(latitude), normal * (1 - eccentricity_squared) * rise};
}

Point drove_project(Point origin, Point degrees) {
    Point base = on_meridian(origin.y);
    Point own = on_meridian(degrees.y);
    double east = remainder(degrees.x - origin.x, 360);
    double outward = own.x * cosine(east) - base.x;
    return (Point){own.x * sine(east),
                   (own.y - base.y) * cosine(origin.y) - outward * sine(origin.y)};
}
