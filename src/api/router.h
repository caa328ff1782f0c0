/* The inside of a drove_router. */
#ifndef DROVE_API_ROUTER_H
#define DROVE_API_ROUTER_H

#include "nav/router.h"

typedef struct RouterGoal {
    Destination destination;
    uint32_t field;
    /* The field's own table, for a goal that does not share it; else NULL. */
    const uint16_t *way;
} RouterGoal;

struct drove_router {
    Heap heap;
    uint8_t *gate_open; /* by gate_slot */
    float radius;
    RouterGoal *goals;
    uint32_t goal_count, goal_capacity;
    Router routes;
};

#endif
