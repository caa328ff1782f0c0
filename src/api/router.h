/* The inside of a drove_router. */
#ifndef DROVE_API_ROUTER_H
#define DROVE_API_ROUTER_H

#include "nav/router.h"

typedef struct RouterGoal {
    Destination destination;
    uint32_t field;
    uint32_t own_field; /* the same, or NO_FIELD if it shares that with another point */
} RouterGoal;

struct drove_router {
    Heap heap;
    uint8_t *gate_open; /* by gate_slot */
    float radius;
    ListMovesNearWalls list_moves_near_walls;
    RouterGoal *goals;
    uint32_t goal_count, goal_capacity;
    Router routes;
};

#endif
