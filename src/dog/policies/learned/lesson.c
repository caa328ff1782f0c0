#include "dog/policies/learned/lesson.h"

#include "base/float_mode.h"

#define LONGEST_RAY 8.0f /* m */

/* By the waypoints if there are any, and otherwise round the walls if the dog knows how. */
static bool find_direction_for_flock(const drove_sim *sim, Dog *dog, Vec centre, Vec *direction) {
    Vec waypoint;
    if (!sim->sheep.count || !drove_next_waypoint(sim, dog, centre, &waypoint)) return false;
    *direction = (Vec){0, 0};
    if (!sim->waypoints.count && dog->policy->needs_goal && sim->pack->goal)
        *direction = drove_route_from(sim->pack->goal, centre).direction;
    if (norm(*direction) == 0) *direction = unit(minus(waypoint, centre));
    if (norm(*direction) == 0) *direction = (Vec){1, 0};
    return true;
}

bool drove_see_flock(const drove_sim *sim, Dog *dog, drove_demonstration *seen) {
    Vec centre = sim->pack->summary.centre;
    Vec direction;
    if (!find_direction_for_flock(sim, dog, centre, &direction)) return false;
    Vec at = offset_in_plan(sim->ground, centre, dog->body.at);
    Vec target = offset_in_plan(sim->ground, centre, dog->target);
    *seen = (drove_demonstration){at.x, at.y, direction.x, direction.y, target.x, target.y};
    return true;
}

static bool is_nearer_a_mate(const drove_sim *sim, const Dog *dog, Vec sheep) {
    const float in_hand = 7; /* m from a dog */
    const float nearest = least(norm(offset_in_plan(sim->ground, sheep, dog->body.at)), in_hand);
    for (const Dog *mate = sim->pack->dogs; mate < sim->pack->dogs + sim->dogs.count; mate++)
        if (mate->id != dog->id && mate->policy == dog->policy &&
            distance(dog_beside(sim, mate, sheep), sheep) < nearest)
            return true;
    return false;
}

/* Of a sample, in a large flock. False if none needs driving. */
static bool find_sheep_to_fetch(const drove_sim *sim, const Dog *dog, Vec *mark) {
    enum { MAX_SAMPLE = 256 };
    const float per_metre_run = 0.6f; /* against 1 for each metre from the pen */
    const float taken_cost = 150;     /* m: while one dog fetches a stray, the next holds the mob */
    SheepColumns columns = drove_sheep_columns(sim);
    float best = -INFINITY;
    for (uint32_t i = 0; i < columns.count; i += divide_up(columns.count, MAX_SAMPLE)) {
        while (i + 1 < columns.count && is_penned(sim, position_of(&columns, i))) i++;
        MobSheep member = drove_member_at(sim, &columns, i);
        float worth = member.route.distance -
                      per_metre_run * norm(offset_in_plan(sim->ground, member.at, dog->body.at));
        if (!needs_driving(&member) || worth <= best) continue;
        if (is_nearer_a_mate(sim, dog, member.at)) worth -= taken_cost;
        if (worth <= best) continue;
        best = worth;
        *mark = member.at;
    }
    return best > -INFINITY;
}

bool drove_see_mob(const drove_sim *sim, Dog *dog, Mob *mob, drove_lesson *lesson) {
    Vec mark = {0, 0};
    if (!sim->pack->goal || !find_sheep_to_fetch(sim, dog, &mark) ||
        !drove_find_mob(sim, mark, mob))
        return false;
    Vec direction = drove_direction_by_waypoints(sim, dog, mob);
    if (norm(direction) == 0) direction = (Vec){1, 0};
    Vec rear = offset_in_plan(sim->ground, sim->pack->summary.centre, mob->rear);
    Vec centre = offset_in_plan(sim->ground, sim->pack->summary.centre, mob->centre);
    *lesson = (drove_lesson){lesson->whole,
                             rear.x,
                             rear.y,
                             direction.x,
                             direction.y,
                             centre.x,
                             centre.y,
                             mob->velocity.x,
                             mob->velocity.y,
                             mob->radius,
                             drove_extent_towards(mob, times(direction, -1)),
                             (float)mob->count / (float)sim->sheep.count,
                             drove_is_at_a_gate(sim, mob),
                             {0}};
    const Vec notch = at_angle(180.0 / (DROVE_LESSON_RAYS - 1));
    Vec ray = left_of(direction);
    for (uint32_t r = 0; r < DROVE_LESSON_RAYS; r++, ray = turned(ray, notch))
        lesson->room[r] = drove_raycast(barriers_of(sim), mob->rear, ray, LONGEST_RAY);
    return true;
}

int drove_sim_demonstration(drove_sim *sim, uint32_t index, drove_demonstration *demonstration,
                            double centre[2]) {
    if (index >= sim->dogs.count) return 0;
    FloatMode mode = drove_float_mode_enter();
    Dog copy = sim->pack->dogs[index]; /* so that asking changes nothing */
    sim->pack->summary.known = false;
    drove_summarise_flock(sim);
    bool found = drove_see_flock(sim, &copy, demonstration);
    if (found) {
        Point point = in_world(sim->ground, sim->pack->summary.centre);
        centre[0] = point.x;
        centre[1] = point.y;
    }
    drove_float_mode_leave(mode);
    return found;
}

int drove_sim_lesson(drove_sim *sim, uint32_t index, drove_lesson *lesson, double centre[2]) {
    Pack *pack = sim->pack;
    drove_demonstration whole;
    if (!drove_sim_demonstration(sim, index, &whole, centre)) return 0;
    FloatMode mode = drove_float_mode_enter();
    GoalField *own = pack->goal;
    bool has_goal = own || pack->lesson_goal ||
                    drove_new_pen_field(sim, sim->pen_outline, sim->waypoints, &pack->lesson_goal);
    if (has_goal) {
        if (!own) pack->goal = pack->lesson_goal;
        if (pack->goal) drove_update_goal(pack->goal);
        drove_flock_bin(sim->sheep.flock);
        Dog copy = pack->dogs[index];
        Mob mob;
        *lesson = (drove_lesson){whole, .rear_way_x = whole.way_x, .rear_way_y = whole.way_y};
        drove_see_mob(sim, &copy, &mob, lesson);
        pack->goal = own;
    }
    drove_float_mode_leave(mode);
    return has_goal;
}

/* So that one far beyond any in the lessons still gets a sane answer. */
static Vec squashed(Vec offset) { return times(offset, 3 / (DROVE_NETWORK_METRES + norm(offset))); }

static float *put_vec(float *to, Vec vec) {
    to[0] = vec.x;
    to[1] = vec.y;
    return to + 2;
}

void drove_encode_dog(const drove_demonstration *seen, float input[2]) {
    Vec back = unit((Vec){seen->way_x, -seen->way_y});
    put_vec(input, squashed(turned((Vec){seen->dog_x, seen->dog_y}, back)));
}

void drove_lesson_encode(const drove_lesson *lesson, float input[DROVE_LESSON_INPUTS],
                         float output[2]) {
    const float usual_spread = 4; /* m */
    const drove_demonstration *whole = &lesson->whole;
    Vec back = unit((Vec){lesson->rear_way_x, -lesson->rear_way_y});
    Vec rear = {lesson->rear_x, lesson->rear_y};
    const Vec points[] = {{whole->dog_x, whole->dog_y}, {lesson->group_x, lesson->group_y}, {0, 0}};
    for (size_t p = 0; p < sizeof points / sizeof *points; p++)
        input = put_vec(input, squashed(turned(minus(points[p], rear), back)));
    input = put_vec(input, turned((Vec){lesson->group_vx, lesson->group_vy}, back));
    input = put_vec(input, times((Vec){lesson->spread, lesson->depth}, 1 / usual_spread));
    input = put_vec(input, (Vec){lesson->share, lesson->at_gate});
    for (uint32_t r = 0; r < DROVE_LESSON_RAYS; r++)
        input[r] = 2 - 2 * lesson->room[r] / LONGEST_RAY;
    Vec target = minus((Vec){whole->target_x, whole->target_y}, rear);
    put_vec(output, times(turned(target, back), 1 / DROVE_NETWORK_METRES));
}
