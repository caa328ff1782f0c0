/* What a learner is told of a simulation. docs/environment.md lists the values. */
#ifndef DROVE_PYTHON_OBSERVATION_H
#define DROVE_PYTHON_OBSERVATION_H

#include <drove/sim.h>
#include <stdbool.h>

enum { FLOCK_VALUES = 11, WALL_RAYS = 8, DOG_VALUES = 4 + WALL_RAYS };

typedef struct SheepView {
    double x, y;
    float vx, vy;
    float way_x, way_y, distance; /* to the pen */
    double height;
} SheepView;

/* One thread's means to look at any run of a scene. */
typedef struct Observer {
    drove_sim *open_ground; /* empty, with every gate open */
    drove_goal *pen; /* on that. Unlike a router's, its answers do not depend on earlier ones. */
    drove_router *router; /* to the pen, with every gate open */
    double pen_x, pen_y;  /* the mean of its corners */
    SheepView *sheep;
    bool has_floors;
} Observer;

/* `sim` is one such run. Close it even after a failure. */
drove_status open_observer(Observer *observer, drove_sim *sim, drove_error *error);
void close_observer(Observer *observer);

/* Returns the sheep's mean distance to the pen. */
double observe(Observer *observer, drove_sim *sim, size_t penned, float *values);

#endif
