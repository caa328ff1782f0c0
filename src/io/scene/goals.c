/* The goals of a scene's groups, stages and events. */
#include "io/scene/scene.h"

#include <stdio.h>

static void add_place(Reader *reader, const Node *node, SceneGoal *goal) {
    const size_t before = point_count(&goal->points);
    drove_read_place(reader, node, "a goal", &goal->points);
    const Node *at = drove_member(reader, node, "at") ? drove_member(reader, node, "at") : node;
    const GoalPlace place = {
        point_count(&goal->points) - before, drove_read_floor(reader, node),
        .name = drove_resolved(reader, at) != at ? (const char *)at->data.scalar.value : NULL};
    if (place.count)
        drove_reader_check_alloc(reader, buffer_append(&goal->places, &place, sizeof place));
    drove_check_point_count(reader, node, point_count(&goal->points));
}

static void read_places(Reader *reader, SceneGoal *goal) {
    static const char *const keys[] = {"any", "by", NULL};
    static const char *const ways[] = {"quickest", "nearest", NULL};
    const Node *by = drove_member(reader, goal->node, "by");
    if (!by && !drove_member(reader, goal->node, "any")) {
        add_place(reader, goal->node, goal);
        return;
    }
    drove_check_keys(reader, goal->node, "a goal of several places", keys);
    const Node *any = drove_required_member(reader, goal->node, "a goal with 'by'", "any");
    goal->is_by_nearest = drove_read_choice(reader, by, "way to choose", ways) == 1;
    if (!drove_list_length(reader, any, "any"))
        drove_reader_fail(reader, any, "'any' needs at least one place");
    for (size_t n = 0; drove_item(reader, any, n); n++)
        add_place(reader, drove_item(reader, any, n), goal);
}

static bool is_same_place(const GoalPlace *a, const char *a_points, const GoalPlace *b,
                          const char *b_points) {
    return a->count == b->count && (a->z == b->z || (isnan(a->z) && isnan(b->z))) &&
           !memcmp(a_points, b_points, a->count * sizeof(Point));
}

static bool is_same_goal(const SceneGoal *a, const SceneGoal *b) {
    if (a->is_by_nearest != b->is_by_nearest || count_places(a) != count_places(b)) return false;
    for (size_t p = 0, at = 0; p < count_places(a);
         at += place_numbered(a, p++)->count * sizeof(Point))
        if (!is_same_place(place_numbered(a, p), a->points.bytes + at, place_numbered(b, p),
                           b->points.bytes + at))
            return false;
    return true;
}

static void free_goal(SceneGoal *goal) {
    free(goal->points.bytes);
    free(goal->places.bytes);
}

uint32_t drove_read_goal(Reader *reader, drove_scene *scene, const Node *node) {
    if (!node) return DROVE_NO_GOAL;
    SceneGoal goal = {.node = node};
    read_places(reader, &goal);
    uint32_t number = 0;
    size_t points = point_count(&goal.points);
    for (; number < count_goals(scene) && !is_same_goal(goal_numbered(scene, number), &goal);
         number++)
        points += point_count(&goal_numbered(scene, number)->points);
    drove_check_point_count(reader, node, points);
    if (reader_ok(reader) && number == count_goals(scene)) {
        if (buffer_append(&scene->goals, &goal, sizeof goal)) return number;
        drove_reader_check_alloc(reader, false);
    }
    for (size_t p = 0; reader_ok(reader) && p < count_places(&goal); p++) {
        GoalPlace *known = place_numbered(goal_numbered(scene, number), p);
        if (!known->name) known->name = place_numbered(&goal, p)->name;
    }
    free_goal(&goal);
    return reader_ok(reader) ? number : DROVE_NO_GOAL;
}

/* NULL if the same place has no number yet in any goal. */
static const char *known_number(const drove_scene *scene, const GoalPlace *place,
                                const char *points) {
    for (uint32_t g = 0; g < count_goals(scene); g++) {
        const SceneGoal *goal = goal_numbered(scene, g);
        for (size_t p = 0, at = 0; p < count_places(goal);
             at += place_numbered(goal, p++)->count * sizeof(Point))
            if (*place_numbered(goal, p)->number &&
                is_same_place(place, points, place_numbered(goal, p), goal->points.bytes + at))
                return place_numbered(goal, p)->number;
    }
    return NULL;
}

static void number_places_of(const drove_scene *scene, uint32_t number, uint32_t *next) {
    if (number >= count_goals(scene)) return;
    const SceneGoal *goal = goal_numbered(scene, number);
    for (size_t p = 0, at = 0; p < count_places(goal);
         at += place_numbered(goal, p++)->count * sizeof(Point)) {
        GoalPlace *place = place_numbered(goal, p);
        if (*place->number) return;
        const char *known = known_number(scene, place, goal->points.bytes + at);
        if (known)
            memcpy(place->number, known, sizeof place->number);
        else
            snprintf(place->number, sizeof place->number, "%u", (*next)++);
    }
}

void drove_number_places(drove_scene *scene) {
    uint32_t next = 0;
    for (size_t g = 0; g < scene->people.group_count; g++)
        number_places_of(scene, scene->walks[g].entry.goal, &next);
    for (size_t e = 0; event_numbered(scene, e); e++)
        number_places_of(scene, event_numbered(scene, e)->announcement.goal, &next);
}

const char *drove_scene_goal_name(const drove_scene *scene, uint32_t goal, size_t place) {
    if (goal >= count_goals(scene) || place >= count_places(goal_numbered(scene, goal)))
        return NULL;
    const GoalPlace *it = place_numbered(goal_numbered(scene, goal), place);
    if (it->name) return it->name;
    return *it->number ? it->number : NULL;
}

void drove_free_goals(drove_scene *scene) {
    for (uint32_t g = 0; g < count_goals(scene); g++) free_goal(goal_numbered(scene, g));
    free(scene->goals.bytes);
}

void drove_start_goal(Reader *reader, const drove_scene *scene, uint32_t number, drove_sim *sim) {
    const SceneGoal *goal = goal_numbered(scene, number);
    const size_t count = count_places(goal);
    drove_shape *shapes = malloc(count * sizeof *shapes);
    drove_reader_check_alloc(reader, shapes != NULL);
    if (!shapes) return;
    for (size_t p = 0, first = 0; p < count; first += shapes[p++].count) {
        const GoalPlace *place = place_numbered(goal, p);
        shapes[p] =
            (drove_shape){.count = place->count, .corners = view_of_points(&goal->points, first)};
        if (!isnan(place->z)) shapes[p].corners.z = drove_strided(&place->z, 0);
    }
    drove_error error;
    drove_router *router = drove_sim_router(sim);
    drove_status status = drove_router_set_goal_to_any(router, number, shapes, count, &error);
    if (status == DROVE_OK)
        status = drove_router_set_by_nearest(router, number, goal->is_by_nearest, &error);
    drove_reader_check(reader, goal->node, status, &error);
    free(shapes);
}
