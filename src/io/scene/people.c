/* Reads a scene's people. entering.c puts them in a simulation. */
#include "io/scene/scene.h"
#include "io/text/decimal.h"
#include "state/timetable.h"

#define SLOWEST_DRAW 0.1 /* m/s, unless a curve has a `min` */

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

static void read_stair_speed(Reader *reader, const Node *node, const char *what,
                             drove_distribution *speed) {
    drove_read_distribution(reader, node, what, SLOWEST_DRAW, DROVE_MAX_WALKING_SPEED, speed);
    if (node && speed->max == 0) drove_reader_fail(reader, node, "%s must be above 0", what);
}

static void read_speeds(Reader *reader, const Node *group, drove_entry *entry) {
    static const char *const keys[] = {"up", "down", NULL};
    const Node *stairs = drove_member(reader, group, "stair_speed");
    const bool is_for_both =
        stairs && (stairs->type != YAML_MAPPING_NODE || drove_member(reader, stairs, "normal") ||
                   drove_member(reader, stairs, "lognormal"));
    drove_read_distribution(reader, drove_member(reader, group, "speed"), "speed", SLOWEST_DRAW,
                            DROVE_MAX_WALKING_SPEED, &entry->speed);
    if (!is_for_both) drove_check_keys(reader, stairs, "stair_speed", keys);
    read_stair_speed(reader, is_for_both ? stairs : drove_member(reader, stairs, "up"),
                     "the speed up stairs", &entry->stair_speed_up);
    read_stair_speed(reader, is_for_both ? stairs : drove_member(reader, stairs, "down"),
                     "the speed down stairs", &entry->stair_speed_down);
}

static double read_time(Reader *reader, const Node *node, const char *key, double least) {
    return drove_read_number(reader, drove_member(reader, node, key), key, least, LATEST, 0);
}

/* The group's count becomes that of all its waves. */
static void read_waves(Reader *reader, const Node *node, Group *group, drove_entry *entry) {
    static const char *const keys[] = {"from", "over", "every", "times", "per_second", NULL};
    const Node *times = drove_member(reader, node, "times");
    drove_check_keys(reader, node, "enter", keys);
    entry->first_seconds = read_time(reader, node, "from", 0);
    entry->last_seconds = fmin(entry->first_seconds + read_time(reader, node, "over", 0), LATEST);
    entry->every_seconds = read_time(reader, node, "every", 0.001);
    entry->per_second = read_time(reader, node, "per_second", 1e-9);
    const double waves = drove_read_integer(reader, times, "times", DROVE_MAX_AGENTS, 1);
    if (entry->per_second > 0 &&
        (times || entry->every_seconds > 0 || drove_member(reader, node, "over")))
        drove_reader_fail(reader, node,
                          "'per_second' is for arrivals at random, so it goes only with 'from'");
    if (times ? waves > 1 && entry->every_seconds == 0 : entry->every_seconds > 0)
        drove_reader_fail(reader, node, "waves need both 'every' and 'times'");
    if (waves * group->count > DROVE_MAX_AGENTS)
        drove_reader_fail(reader, node, "these waves come to over %u people", DROVE_MAX_AGENTS);
    if (!reader_ok(reader)) return;
    entry->wave = entry->every_seconds > 0 ? group->count : 0;
    entry->count = group->count = (uint32_t)(waves * group->count);
}

static void read_entrance(Reader *reader, Group *group, Walk *walk) {
    const Node *enter = drove_member(reader, group->node, "enter");
    walk->enters_later = enter != NULL;
    if (enter && group->file)
        drove_reader_fail(reader, enter,
                          "'enter' goes with 'count'; those in a file are there from the start");
    if (enter && enter->type == YAML_MAPPING_NODE) {
        read_waves(reader, enter, group, &walk->entry);
        return;
    }
    drove_distribution span = {0};
    drove_read_distribution(reader, enter, "enter", 0, LATEST, &span);
    walk->entry.first_seconds = span.min;
    walk->entry.last_seconds = span.max;
}

static void read_walk(Reader *reader, drove_scene *scene, Group *group, Walk *walk) {
    const Node *node = group->node;
    const Node *goal = drove_member(reader, node, "goal");
    drove_entry *entry = &walk->entry;
    drove_entry_init(entry, sizeof *entry);
    entry->count = group->count;
    entry->goal =
        !goal && has_own_goals(group) ? DROVE_OWN_GOAL : drove_read_goal(reader, scene, goal);
    entry->journey = drove_read_journey(reader, scene, node);
    read_speeds(reader, node, entry);
    entry->radius = (float)drove_read_number(reader, drove_member(reader, node, "radius"), "radius",
                                             0.05, DROVE_MAX_WALKER_RADIUS, DROVE_WALKER_RADIUS);
    entry->leaves = drove_read_bool(reader, drove_member(reader, node, "leave"), "leave", false);
    entry->or_nearest =
        drove_read_bool(reader, drove_member(reader, node, "or_nearest"), "or_nearest", false);
    read_traits(reader, node, entry);
    if (entry->goal == DROVE_NO_GOAL && (entry->leaves || entry->or_nearest))
        drove_reader_fail(reader, node, "with '%s', these people need a 'goal'%s",
                          entry->leaves ? "leave" : "or_nearest",
                          group->file ? ", or the columns goal_x and goal_y in their file" : "");
    read_entrance(reader, group, walk);
}

static const char *read_name(Reader *reader, const Node *group) {
    const Node *node = drove_member(reader, group, "name");
    const char *name = drove_read_string(reader, node, "name", NULL);
    Decimal number;
    if (name && (!strcmp(name, "all") || drove_parse_decimal(name, &number)))
        drove_reader_fail(reader, node, "a group's name must not be 'all' or a number");
    return name;
}

static void read_walks(Reader *reader, drove_scene *scene) {
    GroupList *people = &scene->people;
    uint32_t at_the_start = 0;
    uint64_t count = 0;
    for (size_t g = 0; g < people->group_count && reader_ok(reader); g++) {
        Group *group = &people->groups[g];
        Walk *walk = &scene->walks[g];
        read_walk(reader, scene, group, walk);
        walk->entry.group = (uint32_t)(g < DROVE_MAX_PEOPLE_GROUP ? g : DROVE_MAX_PEOPLE_GROUP);
        group->first_id = at_the_start;
        if (!walk->enters_later) at_the_start += group->count;
        count += group->count;
        if (count > DROVE_MAX_AGENTS)
            drove_reader_fail(reader, group->node, "the people come to over %u in all",
                              DROVE_MAX_AGENTS);
    }
    if (reader_ok(reader)) people->count = (uint32_t)count;
}

void drove_prepare_people(Reader *reader, drove_scene *scene) {
    static const char *const keys[] = {GROUP_KEYS, "goal",         "speed",      "radius",
                                       "leave",    "enter",        "or_nearest", "mass",
                                       "priority", "turn_degrees", "name",       "delay",
                                       "journey",  "stair_speed",  NULL};
    static const GroupKind kind = {"people", "a group of people",
                                   "two groups of people share an id, so ids from files get their "
                                   "group's number in front, as in 0:id",
                                   keys, true};
    GroupList *people = &scene->people;
    drove_read_groups(reader, scene, &kind, people);
    scene->walks = calloc(people->group_count + 1, sizeof *scene->walks);
    drove_reader_check_alloc(reader, scene->walks != NULL);
    if (!scene->walks) return;
    for (size_t g = 0; g < people->group_count; g++)
        scene->walks[g].name = read_name(reader, people->groups[g].node);
    drove_read_events(reader, scene);
    read_walks(reader, scene);
    drove_check_waits(reader, scene);
    if (reader_ok(reader)) drove_number_places(scene);
    drove_assign_names(reader, scene, &kind, people);
}

size_t drove_scene_count_people(const drove_scene *scene) { return scene->people.count; }
