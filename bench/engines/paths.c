/* New routes across the empty town, each as a list of points. */
#include "engines/paths.h"

#include "cli/messages.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

Errands *open_errands(const Scene *scene, void *finder,
                      float (*find)(void *finder, const float from[2], const float to[2])) {
    Errands *errands = allocate(1, sizeof *errands);
    *errands =
        (Errands){town_for(scene->count), (scene->count + PEOPLE_PER_PATH - 1) / PEOPLE_PER_PATH,
                  .finder = finder, .find = find};
    return errands;
}

void restore_errands(void *state) {
    Errands *errands = state;
    errands->random = 0x9e3779b97f4a7c15u;
    errands->walked = errands->along_streets = 0;
}

void find_paths(void *state) {
    Errands *errands = state;
    for (uint32_t n = 0; n < errands->count; n++) {
        float from[2], to[2];
        spot_in_a_street(&errands->town, &errands->random, from);
        spot_in_a_street(&errands->town, &errands->random, to);
        errands->walked += errands->find(errands->finder, from, to);
        errands->along_streets += fabsf(to[0] - from[0]) + fabsf(to[1] - from[1]);
    }
}

void visit_nobody(void *state, Visitor visitor, void *context) {
    (void)state;
    (void)visitor;
    (void)context;
}

/* Cutting corners saves about as much as going round blocks costs. */
bool check_paths(void *state, drove_error *why) {
    enum { PATHS = 200 };
    Errands *errands = state;
    restore_errands(errands);
    for (uint32_t found = 0; found < PATHS; found += errands->count) find_paths(errands);
    const double share = errands->walked / errands->along_streets;
    snprintf(why->message, sizeof why->message, "its routes are %g times the way along the streets",
             share);
    return share > 0.7 && share < 1.1;
}

typedef struct Finder {
    drove_ground *ground;
    drove_router *router;
} Finder;

static float find_with_drove(void *finder, const float from[2], const float to[2]) {
    float points[LONGEST_PATH][2];
    drove_path path;
    drove_path_init(&path, sizeof path);
    for (int axis = 0; axis < 2; axis++) {
        path.from[axis] = from[axis];
        path.to[axis] = to[axis];
    }
    path.capacity = LONGEST_PATH;
    path.points = drove_floats(points[0], points[0] + 1, sizeof *points);
    drove_error error;
    require(drove_router_find_path(((Finder *)finder)->router, &path, &error), &error);
    return path.end == DROVE_PATH_WHOLE ? (float)path.length : INFINITY;
}

static void *open_paths(const Scene *scene, const drove_options *options) {
    (void)options;
    const Town town = town_for(scene->count);
    Finder *finder = allocate(1, sizeof *finder);
    drove_router_options routing;
    drove_router_options_init(&routing, sizeof routing);
    routing.ground = finder->ground = town_ground(&town);
    drove_error error;
    require(drove_router_create(&routing, &finder->router, &error), &error);
    return open_errands(scene, finder, find_with_drove);
}

static void close_paths(void *state) {
    Finder *finder = ((Errands *)state)->finder;
    drove_router_destroy(finder->router);
    drove_ground_destroy(finder->ground);
    free(finder);
    free(state);
}

const Engine paths_engine = {
    .name = "drove", .open = open_paths, .close = close_paths, PATHS_ENGINE};
