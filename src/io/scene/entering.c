/* Puts a scene's people in a simulation at its start. */
#include "base/views.h"
#include "io/scene/scene.h"
#include "state/random.h"

typedef struct Traits {
    uint32_t goal, leaves, or_nearest;
    float speed, radius, mass, turn_degrees;
    uint32_t priority, group, journey;
    float stair_speed_up, stair_speed_down;
} Traits;

static void view_traits(drove_people *people, Traits *first) {
    people->goal = drove_strided(&first->goal, sizeof *first);
    people->leaves = drove_strided(&first->leaves, sizeof *first);
    people->or_nearest = drove_strided(&first->or_nearest, sizeof *first);
    people->speed = drove_strided(&first->speed, sizeof *first);
    people->radius = drove_strided(&first->radius, sizeof *first);
    people->mass = drove_strided(&first->mass, sizeof *first);
    people->turn_degrees = drove_strided(&first->turn_degrees, sizeof *first);
    people->priority = drove_strided(&first->priority, sizeof *first);
    people->group = drove_strided(&first->group, sizeof *first);
    people->journey = drove_strided(&first->journey, sizeof *first);
    people->stair_speed_up = drove_strided(&first->stair_speed_up, sizeof *first);
    people->stair_speed_down = drove_strided(&first->stair_speed_down, sizeof *first);
}

static float given_or(const drove_values *column, size_t row, float otherwise) {
    float given = float_at(column, row, NAN);
    return isnan(given) ? otherwise : given;
}

static void fill_traits(const Walk *walk, const drove_people *people, drove_sim_stats stats,
                        Traits *traits) {
    for (size_t n = 0; n < people->count; n++) {
        const uint32_t id = (uint32_t)(stats.people_added + n);
        const float speed = random_trait(stats.seed, id, FOR_PERSON_SPEED, &walk->entry.speed);
        bool has_own = people->own_goal.x && !isnan(read_vector(&people->own_goal, n).x);
        traits[n] =
            (Traits){has_own ? DROVE_OWN_GOAL : walk->entry.goal,
                     walk->entry.leaves,
                     walk->entry.or_nearest,
                     given_or(&people->speed, n, speed),
                     given_or(&people->radius, n, walk->entry.radius),
                     walk->entry.mass,
                     walk->entry.turn_degrees,
                     walk->entry.priority,
                     walk->entry.group,
                     walk->entry.journey,
                     random_trait(stats.seed, id, FOR_STAIRS_UP, &walk->entry.stair_speed_up),
                     random_trait(stats.seed, id, FOR_STAIRS_DOWN, &walk->entry.stair_speed_down)};
    }
}

/* The simulation's error counts people from 0, so this gives the culprit's own id and line. */
static void explain_refusal(Reader *reader, const Group *group, const drove_people *people,
                            const drove_error *error) {
    const char *cause = error->message + error->after_name;
    if (error->fault == DROVE_FAULT_AGENT)
        drove_blame_member(reader, group, "person", error->index, cause);
    else if (error->fault == DROVE_FAULT_OWN_GOAL &&
             isnan(read_vector(&people->own_goal, error->index).x))
        drove_blame_member(reader, group, "person", error->index,
                           " has no goal_x and goal_y, and their group has no 'goal'");
    else if (error->fault == DROVE_FAULT_OWN_GOAL)
        drove_blame_member(reader, group, "the goal of person", error->index, cause);
}

static void add_members(Reader *reader, const drove_scene *scene, size_t index, drove_sim *sim) {
    const Group *group = &scene->people.groups[index];
    uint32_t count = group->count;
    if (count == 0) return;
    Traits *traits = malloc(count * sizeof *traits);
    drove_reader_check_alloc(reader, traits != NULL);
    if (!traits) return;
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = count;
    if (group->file) people = drove_rows_of_group(scene, group);
    fill_traits(&scene->walks[index], &people, stats_of(sim), traits);
    view_traits(&people, traits);
    drove_error error;
    drove_status status =
        group->file ? drove_sim_add_people(sim, &people, &error)
                    : drove_sim_scatter_people(sim, &people, view_of_area(&group->area, &group->z),
                                               point_count(&group->area), &error);
    if (status == DROVE_BAD_INPUT && group->file) explain_refusal(reader, group, &people, &error);
    drove_reader_check(reader, group->node, status, &error);
    free(traits);
}

void drove_start_people_of(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    drove_start_lines_and_areas(reader, scene, sim);
    drove_keep_times_of(reader, scene, sim);
    for (uint32_t goal = 0; goal < count_goals(scene) && reader_ok(reader); goal++)
        drove_start_goal(reader, scene, goal, sim);
    drove_start_journeys(reader, scene, sim);
    for (size_t g = 0; g < scene->people.group_count && reader_ok(reader); g++)
        if (!scene->walks[g].enters_later) add_members(reader, scene, g, sim);
    drove_time_entries(reader, scene, NULL, sim);
    drove_start_events(reader, scene, sim);
}
