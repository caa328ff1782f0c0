/* Refuses a stage, an event's goal, a line or an area that lies where nobody can walk. */
#include "io/scene/scene.h"

/* By the box round it. One that is too large to search passes. */
static bool meets_ground(const drove_scene *scene, drove_vectors points, size_t count, double z) {
    const double spacing = 0.1; /* m */
    const double most_samples = 4e6;
    Extent box = NO_EXTENT;
    extend(&box, points, count);
    const double margin = count > 1 ? spacing / 2 : 0;
    const double columns = ceil((box.high.x - box.low.x + 2 * margin) / spacing) + 1;
    const double rows = ceil((box.high.y - box.low.y + 2 * margin) / spacing) + 1;
    if (count == 1 || columns * rows > most_samples)
        return true; /* the simulation checks a point */
    for (int row = 0; row < (int)rows; row++)
        for (int column = 0; column < (int)columns; column++)
            if (drove_ground_walkable(scene->ground, box.low.x - margin + column * spacing,
                                      box.low.y - margin + row * spacing, z))
                return true;
    return false;
}

static void check_goal(Reader *reader, const drove_scene *scene, uint32_t number,
                       const char *what) {
    const SceneGoal *goal = goal_numbered(scene, number);
    for (size_t p = 0, first = 0; p < count_places(goal);
         first += place_numbered(goal, p++)->count) {
        const GoalPlace *place = place_numbered(goal, p);
        if (!meets_ground(scene, view_of_points(&goal->points, first), place->count, place->z))
            drove_reader_fail(reader, goal->node, "%s lies wholly off the walkable ground", what);
    }
}

void drove_check_plans_on_ground(Reader *reader, const drove_scene *scene) {
    if (!reader_ok(reader)) return;
    for (uint32_t journey = 0; journey < count_journeys(scene); journey++)
        for (size_t n = 0; stage_numbered(scene, journey, n); n++)
            check_goal(reader, scene, stage_numbered(scene, journey, n)->goal, "this stage");
    for (size_t e = 0; event_numbered(scene, e); e++)
        check_goal(reader, scene, event_numbered(scene, e)->announcement.goal, "this goal");
    const NamedShape *shape;
    for (drove_scene_part part = DROVE_SCENE_LINE; part <= DROVE_SCENE_AREA; part++)
        for (size_t n = 0; (shape = drove_named_shape(scene, part, n)); n++)
            if (!meets_ground(scene, view_of_points(&shape->points, 0), point_count(&shape->points),
                              shape->z))
                drove_reader_fail(reader, shape->node,
                                  "'%.60s' lies wholly off the walkable ground", shape->name);
}
