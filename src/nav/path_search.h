/* Plans a dog's path. The roadmap gives the way, and near a berth that is refined on hexes. */
#ifndef DROVE_NAV_PATH_SEARCH_H
#define DROVE_NAV_PATH_SEARCH_H

#include "nav/fast_marching.h"
#include "nav/path.h"
#include "nav/plot.h"

enum { BERTH_HEXES = 16384 }; /* that the march must have room for */

typedef struct PathPlanner {
    const Roadmap *roadmap;
    Search *search;
    LinkFinder finder;
    March march;
} PathPlanner;

void drove_plan_path(PathPlanner *planner, Vec at, const Order *order, Path *path);

#endif
