/* Longitude and latitude to metres, without libm's trigonometry, so that every machine agrees. */
#ifndef DROVE_IO_GEO_PROJECTION_H
#define DROVE_IO_GEO_PROJECTION_H

#include "base/numbers.h"

/* East and north of `origin`, on the plane that touches the WGS 84 ellipsoid there. Lengths are
 * right to 0.1% within 250 km. */
Point drove_project(Point origin, Point degrees);

#endif
