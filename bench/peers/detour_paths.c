/* Detour doing the job of the `paths` scenario. */
#include "cli/messages.h"
#include "engines/paths.h"
#include "peers/detour_town.h"

#include <stdlib.h>

static float find_with_detour(void *town, const float from[2], const float to[2]) {
    return detour_town_path(town, from, to);
}

static void *open_paths(const Scene *scene, const drove_options *options) {
    (void)options;
    const Town town = town_for(scene->count);
    DetourTown *detour = detour_town_open(&(DetourTownPlan){
        town.blocks, 1, town.street, town.pitch, DROVE_WALKER_RADIUS, DROVE_WALKING_SPEED, 1});
    if (!detour) fatal(EXIT_FAILED, "Detour cannot set up the town of %u people", scene->count);
    return open_errands(scene, detour, find_with_detour);
}

static void close_paths(void *state) {
    detour_town_close(((Errands *)state)->finder);
    free(state);
}

const Engine detour_paths_engine = {
    .name = "detour-paths",
    .open = open_paths,
    .close = close_paths,
    PATHS_ENGINE,
    .max_agents = 500000, /* its search has room for a town this large */
    .max_threads = 1,
    .difference = "findNearestPoly at both ends, findPath and findStraightPath, on the fewest "
                  "polygons that the streets can have.",
};
