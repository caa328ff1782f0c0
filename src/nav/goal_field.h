/* The goal field: the way and the distance from anywhere to one place. */
#ifndef DROVE_NAV_GOAL_FIELD_H
#define DROVE_NAV_GOAL_FIELD_H

#include "nav/navigator.h"
#include "nav/route.h"

typedef enum GoalStage {
    GOAL_FILLED, /* or never begun */
    GOAL_CLEARING,
    GOAL_MEASURING,
    GOAL_SEEDING,
    GOAL_MARCHING,
    GOAL_LABELLING
} GoalStage;

/* How far the filling of a field has got. */
typedef struct GoalFill {
    GoalStage stage;
    uint32_t cursor, rounds;
    float deepest;
    bool seeded_area;
    Work work;
} GoalFill;

struct drove_goal {
    Navigator *navigator;
    Outline outline; /* one point, or a polygon */
    Areas area;
    float width;
    bool only_interior; /* the part of the polygon that is farthest from its outline */
    Bounds bounds;
    bool covers_all; /* nothing outside the bounds can reach it */
    uint32_t version;
    uint8_t *gates; /* as they were when its filling began */
    GoalFill fill;
    March march;
};

/* Copies the outline. It is filled when it is first brought up to date. NULL if there is no memory.
 */
drove_goal *drove_new_goal(Navigator *navigator, Outline outline, float width);

/* Marches again if a gate has moved. */
void drove_update_goal(drove_goal *goal);

/* The same in pieces, for these gates. It cannot be read until drove_fill_goal returns true. */
void drove_begin_goal(drove_goal *goal, const uint8_t *gates);
bool drove_fill_goal(drove_goal *goal, uint64_t work);

static inline bool is_filling(const drove_goal *goal) { return goal->fill.stage != GOAL_FILLED; }

/* The smooth slope of the field, which suits the middle of a flock. It may graze a wall's end. */
Route drove_route_from(const drove_goal *goal, Vec at);

/* The same, but a body that follows it never sticks, and a point off the ground has none. */
Route drove_route_for_body(const drove_goal *goal, Vec at);

typedef struct Whereabouts {
    float distance;  /* as in a Route, but only to the nearest hex */
    uint32_t region; /* as from drove_label_regions */
} Whereabouts;

/* Only for a goal with `only_interior`. */
Whereabouts drove_whereabouts(const drove_goal *goal, Vec at);

#endif
