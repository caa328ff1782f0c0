/* Puts a scene's people in a simulation, at the start or when their time comes. */
#include "base/views.h"
#include "io/scene/scene.h"
#include "state/random.h"

typedef struct Traits {
    uint32_t goal, leaves;
    float speed, radius;
} Traits;

static void view_traits(drove_people *people, Traits *first) {
    people->goal = drove_strided(&first->goal, sizeof *first);
    people->leaves = drove_strided(&first->leaves, sizeof *first);
    people->speed = drove_strided(&first->speed, sizeof *first);
    people->radius = drove_strided(&first->radius, sizeof *first);
}

static float given_or(const drove_values *column, size_t row, float otherwise) {
    float given = float_at(column, row, NAN);
    return isnan(given) ? otherwise : given;
}

static void fill_traits(const Walk *walk, const drove_people *people, drove_sim_stats stats,
                        Traits *traits) {
    for (size_t n = 0; n < people->count; n++) {
        uint64_t bits = random_draw(splitmix64(stats.seed), (uint32_t)(stats.people_added + n),
                                    FOR_PERSON_SPEED);
        double speed = walk->speed[0] + (walk->speed[1] - walk->speed[0]) * fraction_of(bits);
        bool has_own = people->own_goal.x && !isnan(read_vector(&people->own_goal, n).x);
        traits[n] = (Traits){has_own ? DROVE_OWN_GOAL : walk->goal_number, walk->leave,
                             given_or(&people->speed, n, (float)speed),
                             given_or(&people->radius, n, walk->radius)};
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

static void add_members(Reader *reader, const drove_scene *scene, size_t index, uint32_t count,
                        drove_sim *sim) {
    const Group *group = &scene->people.groups[index];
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

void drove_try_area_of_group(Reader *reader, const drove_scene *scene, size_t index,
                             drove_sim *sim) {
    const Group *group = &scene->people.groups[index];
    drove_error error;
    if (group->count > 0 && reader_ok(reader))
        drove_reader_check(reader, group->node,
                           drove_sim_check_area(sim, view_of_area(&group->area, &group->z),
                                                point_count(&group->area),
                                                scene->walks[index].radius, &error),
                           &error);
}

void drove_set_goal_of_group(Reader *reader, const drove_scene *scene, size_t index,
                             drove_sim *sim) {
    const Walk *walk = &scene->walks[index];
    drove_error error;
    drove_reader_check(reader, drove_member(reader, scene->people.groups[index].node, "goal"),
                       drove_sim_set_goal(sim, walk->goal_number,
                                          view_of_area(&walk->goal, &walk->goal_z),
                                          point_count(&walk->goal), &error),
                       &error);
}

void drove_start_people_of(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    uint32_t goals = 0;
    for (size_t g = 0; g < scene->people.group_count && reader_ok(reader); g++) {
        if (scene->walks[g].goal_number == goals) {
            drove_set_goal_of_group(reader, scene, g, sim);
            goals++;
        }
        if (!reader_ok(reader)) return;
        if (scene->walks[g].enters_later)
            drove_try_area_of_group(reader, scene, g, sim);
        else
            add_members(reader, scene, g, scene->people.groups[g].count, sim);
    }
    drove_admit_people(reader, scene, sim);
}

uint32_t drove_entered_by(const drove_scene *scene, size_t index, int64_t steps,
                          double step_seconds) {
    const Walk *walk = &scene->walks[index];
    uint32_t count = scene->people.groups[index].count;
    double since = ((double)steps + 0.5) * step_seconds - walk->enter[0];
    double span = walk->enter[1] - walk->enter[0];
    if (!walk->enters_later || count == 0 || since >= span) return count;
    return since < 0 ? 0 : 1 + (uint32_t)((count - 1) * since / span);
}

static uint64_t all_entered_by(const drove_scene *scene, int64_t steps, double step_seconds) {
    uint64_t total = 0;
    for (size_t g = 0; g < scene->people.group_count; g++)
        total += drove_entered_by(scene, g, steps, step_seconds);
    return total;
}

int64_t drove_last_admitted(const drove_scene *scene, const drove_sim *sim) {
    drove_sim_stats stats = stats_of(sim);
    uint64_t label = drove_sim_label(sim, LABEL_OF_ADMITTED);
    if (label) return (int64_t)(label - 1 < stats.steps ? label - 1 : stats.steps);
    /* At the start, and in a save of format 3 or earlier, only the count of people tells. */
    int64_t last = (int64_t)stats.steps;
    while (last >= 0 && all_entered_by(scene, last, stats.step_seconds) > stats.people_added)
        last--;
    return last;
}

bool drove_have_all_entered(const drove_scene *scene, const drove_sim *sim) {
    return all_entered_by(scene, drove_last_admitted(scene, sim), stats_of(sim).step_seconds) ==
           scene->people.count;
}

void drove_admit_people(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    drove_sim_stats stats = stats_of(sim);
    /* A host may have taken several steps since it last called. */
    int64_t last = drove_last_admitted(scene, sim);
    int64_t now = (int64_t)stats.steps;
    for (size_t g = 0; last < now && g < scene->people.group_count && reader_ok(reader); g++)
        add_members(reader, scene, g,
                    drove_entered_by(scene, g, now, stats.step_seconds) -
                        drove_entered_by(scene, g, last, stats.step_seconds),
                    sim);
    if (!reader_ok(reader)) return;
    drove_sim_set_label(sim, LABEL_OF_ADMITTED, stats.steps + 1, NULL);
    if (stats_of(sim).people_added > stats.people_added) drove_label_people(scene, sim);
}
