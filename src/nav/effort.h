/* What it takes to walk a straight line, leaving the crowd aside. Effort is in metres of level
 * ground that would take as long. */
#ifndef DROVE_NAV_EFFORT_H
#define DROVE_NAV_EFFORT_H

#include "nav/roadmap.h"

/* Routes are shared by people of all speeds, so a time counts as at the usual one. */
static inline float effort_of_waiting(double seconds) {
    const float usual_speed = 1.34f; /* m/s */
    return usual_speed * (float)seconds;
}

/* Whether every leg's effort is just its length, but for any gates. */
static inline bool is_level(const Roadmap *roadmap) {
    const Site *site = roadmap->site;
    return !site->ground.slopes.cells && !site->present[ZONE] && roadmap->width == 0;
}

static inline bool is_plain(const Roadmap *roadmap) {
    return is_level(roadmap) && !roadmap->site->conditional_gates;
}

static inline bool is_plain_between(const Roadmap *roadmap, Vec from, Vec to) {
    return is_level(roadmap) && !may_meet_condition(roadmap->site, from, to);
}

/* It allows for slope, zones, the roadmap's width and gates that have a condition, but not for
 * walls. */
Leg drove_leg_between(const Roadmap *roadmap, Vec from, Vec to);

#endif
