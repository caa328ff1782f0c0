/* Reads a scene's people. entering.c puts them in a simulation. */
#include "io/scene/scene.h"

/* One number, or [from, to]. With no node they keep their values. */
static void read_range(Reader *reader, const Node *node, const char *what, double most,
                       double *from, double *to) {
    bool is_list = node && node->type == YAML_SEQUENCE_NODE;
    if (is_list && drove_list_length(reader, node, what) != 2)
        drove_reader_fail(reader, node, "%s must be one number, or [from, to]", what);
    *from = drove_read_number(reader, is_list ? drove_item(reader, node, 0) : node, what, 0, most,
                              *from);
    *to =
        drove_read_number(reader, is_list ? drove_item(reader, node, 1) : node, what, 0, most, *to);
    if (*from > *to)
        drove_reader_fail(reader, node, "%s is [%g, %g]; put the lower first", what, *from, *to);
}

static void add_place(Reader *reader, const Node *node, Walk *walk) {
    const size_t before = point_count(&walk->goal);
    drove_read_place(reader, node, "a goal", &walk->goal);
    const GoalPlace place = {point_count(&walk->goal) - before, drove_read_floor(reader, node)};
    if (place.count)
        drove_reader_check_alloc(reader, buffer_append(&walk->places, &place, sizeof place));
    drove_check_point_count(reader, node, point_count(&walk->goal));
}

static void read_goal(Reader *reader, const Node *node, Walk *walk) {
    static const char *const keys[] = {"any", NULL};
    const Node *any = drove_member(reader, node, "any");
    if (!any) {
        add_place(reader, node, walk);
        return;
    }
    drove_check_keys(reader, node, "a goal of several places", keys);
    if (!drove_list_length(reader, any, "any"))
        drove_reader_fail(reader, any, "'any' needs at least one place");
    for (size_t n = 0; drove_item(reader, any, n); n++)
        add_place(reader, drove_item(reader, any, n), walk);
}

static bool has_own_goals(const Group *group) {
    drove_people people = {0};
    if (group->file) drove_agent_file_people(group->file, &people, sizeof people);
    return people.own_goal.x || (group->file && !group->count);
}

static void read_traits(Reader *reader, const Node *node, drove_entry *entry) {
    entry->mass = (float)drove_read_number(reader, drove_member(reader, node, "mass"), "mass", 1e-6,
                                           DROVE_MAX_MAGNITUDE, entry->mass);
    entry->turn_degrees =
        (float)drove_read_number(reader, drove_member(reader, node, "turn_degrees"), "turn_degrees",
                                 0, DROVE_MAX_MAGNITUDE, 0);
    entry->priority = (uint32_t)drove_read_integer(reader, drove_member(reader, node, "priority"),
                                                   "priority", DROVE_MAX_PRIORITY, 0);
}

static void read_walk(Reader *reader, const Group *group, Walk *walk) {
    const Node *node = group->node;
    const Node *enter = drove_member(reader, node, "enter");
    read_goal(reader, drove_member(reader, node, "goal"), walk);
    drove_entry *entry = &walk->entry;
    drove_entry_init(entry, sizeof *entry);
    entry->count = group->count;
    read_range(reader, drove_member(reader, node, "speed"), "speed", DROVE_MAX_WALKING_SPEED,
               &entry->min_speed, &entry->max_speed);
    entry->radius = (float)drove_read_number(reader, drove_member(reader, node, "radius"), "radius",
                                             0.05, DROVE_MAX_WALKER_RADIUS, DROVE_WALKER_RADIUS);
    entry->leaves = drove_read_bool(reader, drove_member(reader, node, "leave"), "leave", false);
    entry->or_nearest =
        drove_read_bool(reader, drove_member(reader, node, "or_nearest"), "or_nearest", false);
    read_traits(reader, node, entry);
    entry->goal = has_own_goals(group) ? DROVE_OWN_GOAL : DROVE_NO_GOAL;
    if (!walk->goal.length && !has_own_goals(group) && (entry->leaves || entry->or_nearest))
        drove_reader_fail(reader, node, "with '%s', these people need a 'goal'%s",
                          entry->leaves ? "leave" : "or_nearest",
                          group->file ? ", or the columns goal_x and goal_y in their file" : "");
    walk->enters_later = enter != NULL;
    read_range(reader, enter, "enter", 1e9, &entry->first_seconds, &entry->last_seconds);
    if (enter && group->file)
        drove_reader_fail(reader, enter,
                          "'enter' goes with 'count'; those in a file are there from the start");
}

static bool is_same(const Buffer *a, const Buffer *b) {
    return a->length == b->length && !memcmp(a->bytes, b->bytes, a->length);
}

/* Equal goals share their routes. */
static uint32_t number_goal(const Walk *first, const Walk *walk, uint32_t *goals) {
    for (const Walk *other = first; other < walk; other++)
        if (is_same(&other->goal, &walk->goal) && is_same(&other->places, &walk->places))
            return other->entry.goal;
    return (*goals)++;
}

void drove_prepare_people(Reader *reader, drove_scene *scene) {
    static const char *const keys[] = {GROUP_KEYS, "goal",         "speed",      "radius",
                                       "leave",    "enter",        "or_nearest", "mass",
                                       "priority", "turn_degrees", NULL};
    static const GroupKind kind = {"people", "a group of people",
                                   "two groups of people share an id, so ids from files get their "
                                   "group's number in front, as in 0:id",
                                   keys, true};
    GroupList *people = &scene->people;
    drove_read_groups(reader, scene, &kind, people);
    scene->walks = calloc(people->group_count + 1, sizeof *scene->walks);
    drove_reader_check_alloc(reader, scene->walks != NULL);
    uint32_t at_the_start = 0;
    size_t corners = 0;
    for (size_t g = 0; scene->walks && g < people->group_count && reader_ok(reader); g++) {
        Group *group = &people->groups[g];
        Walk *walk = &scene->walks[g];
        read_walk(reader, group, walk);
        corners += point_count(&walk->goal);
        drove_check_point_count(reader, group->node, corners);
        if (walk->goal.length)
            walk->entry.goal = number_goal(scene->walks, walk, &scene->goal_count);
        walk->entry.group = (uint32_t)(g < DROVE_MAX_PEOPLE_GROUP ? g : DROVE_MAX_PEOPLE_GROUP);
        group->first_id = at_the_start;
        if (!walk->enters_later) at_the_start += group->count;
    }
    drove_assign_names(reader, scene, &kind, people);
}

size_t drove_scene_count_people(const drove_scene *scene) { return scene->people.count; }
