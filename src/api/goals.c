#include "api/goals.h"

#include "base/errors.h"
#include "base/float_mode.h"
#include "nav/goal_field.h"

struct drove_goal {
    Heap heap; /* with no ledger */
    drove_sim *sim;
    drove_goal *next;
    uint64_t serial;
    Outline outline;
    float width;
    GoalField *field; /* or NULL */
};

static bool make_field(drove_goal *goal) {
    drove_sim *sim = goal->sim;
    goal->field = drove_new_goal(&sim->router, goal->outline, goal->width, false);
    if (!goal->field) return false;
    goal->field->serial = goal->serial;
    goal->field->next = sim->goal_fields;
    sim->goal_fields = goal->field;
    return true;
}

static drove_status make_goal(drove_goal wanted, const drove_shape *shape, drove_goal **made,
                              drove_error *error) {
    drove_sim *sim = wanted.sim;
    drove_status status =
        drove_take_place(sim->ground, &wanted.heap, shape, &wanted.outline, error);
    drove_goal *goal = status == DROVE_OK ? drove_heap_allocate(&wanted.heap, sizeof *goal) : NULL;
    if (goal) *goal = wanted;
    if (goal && make_field(goal)) {
        drove_update_goal(goal->field);
        *made = sim->goals = goal;
        return DROVE_OK;
    }
    drove_heap_free(&wanted.heap, wanted.outline.corners);
    drove_heap_free(&wanted.heap, goal);
    return status == DROVE_OK
               ? drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the goal field")
               : status;
}

drove_status drove_goal_create(drove_sim *sim, drove_vectors corners, size_t count, float width,
                               drove_goal **goal, drove_error *error) {
    if (!sim || !goal) return drove_fail_null(error, sim ? "goal" : "sim");
    *goal = NULL;
    if (!(width >= 0 && width <= DROVE_MAX_ROUTE_WIDTH))
        return drove_fail(error, DROVE_BAD_INPUT, "width is %g; it must be from 0 to %g", width,
                          DROVE_MAX_ROUTE_WIDTH);
    drove_goal wanted = {heap_like(sim->heap), sim, sim->goals, ++sim->goals_made, .width = width};
    wanted.heap.ledger = NULL;
    FloatMode mode = drove_float_mode_enter();
    drove_status status =
        make_goal(wanted, &(drove_shape){DROVE_FIELD, count, corners, "the goal"}, goal, error);
    drove_float_mode_leave(mode);
    return status;
}

void drove_match_goals(drove_sim *sim) {
    for (drove_goal *goal = sim->goals; goal; goal = goal->next) goal->field = NULL;
    for (GoalField **link = &sim->goal_fields, *field; (field = *link);) {
        drove_goal *goal = sim->goals;
        while (goal && goal->serial != field->serial) goal = goal->next;
        if (goal) {
            goal->field = field;
            link = &field->next;
        } else {
            *link = field->next;
            drove_free_goal(field);
        }
    }
}

void drove_goal_destroy(drove_goal *goal) {
    if (!goal) return;
    drove_goal **link = &goal->sim->goals;
    while (*link != goal) link = &(*link)->next;
    *link = goal->next;
    GoalField **field = &goal->sim->goal_fields;
    while (*field != goal->field) field = &(*field)->next;
    if (goal->field) *field = goal->field->next;
    drove_free_goal(goal->field);
    Heap heap = goal->heap;
    drove_heap_free(&heap, goal->outline.corners);
    drove_heap_free(&heap, goal);
}

int drove_goal_route(drove_goal *goal, double x, double y, double z, drove_route *route) {
    const drove_ground *ground = goal->sim->ground;
    Point point = {x, y};
    FloatMode mode = drove_float_mode_enter();
    Route found = {{0, 0}, INFINITY};
    if (goal->field || make_field(goal)) {
        drove_update_goal(goal->field);
        if (in_range(ground->origin, point))
            found = drove_route_for_body(goal->field, on_floor(ground, point, named_floor(z)));
    }
    *route = (drove_route){found.direction.x, found.direction.y, found.distance};
    drove_float_mode_leave(mode);
    return found.distance < INFINITY;
}
