/* The seams of a wrapped world. */
#ifndef DROVE_RULES_WRAP_H
#define DROVE_RULES_WRAP_H

#include <math.h>

/* Brings a coordinate into [0, period), where it stays when both are rounded to floats. */
static inline double wrapped(double coordinate, double period) {
    if (period == 0) return coordinate;
    if (coordinate < 0 || coordinate >= period) coordinate = fmod(coordinate, period);
    if (coordinate < 0) coordinate += period;
    return coordinate > 0 && (float)coordinate < (float)period ? coordinate : 0;
}

#endif
