/* Shows the people to the host, in order of id. */
#include "base/errors.h"
#include "people/batch.h"
#include "people/journeys.h"
#include "state/reading.h"

/* `back` is in steps before the end of the last. */
static Vec heading_of(const drove_sim *sim, const Person *person, uint32_t now, float back) {
    if (person->trip.turn_degrees > 0) return person->facing;
    const uint32_t turn = turn_of(person->id, sim->router.period);
    const uint32_t steps_since = now - turn + (now <= turn ? sim->router.period : 0);
    return unit(along(person->faced, minus(person->facing, person->faced),
                      ((float)steps_since - back) / (float)sim->router.period));
}

static uint32_t state_of(const drove_sim *sim, const Person *person) {
    static const uint32_t states[ACTIVITIES] = {
        [WALKING] = DROVE_WALKING,   [SETTLING] = DROVE_ARRIVED, [RESTING] = DROVE_ARRIVED,
        [STRANDED] = DROVE_NO_ROUTE, [LEAVING] = DROVE_ARRIVED,  [CROSSING] = DROVE_ON_A_LINK,
        [WAITING] = DROVE_WAITING,   [DRIVEN] = DROVE_DRIVEN,    [IDLE] = DROVE_IDLE,
        [PAUSED] = DROVE_PAUSED};
    const Activity activity = activity_of(sim, person);
    return states[activity == DRIVEN || activity == CROSSING ? activity
                                                             : counted_as(person, activity)];
}

static Vec thrown_at(const Reading *reading, uint32_t place) {
    return alerts_in(&reading->arrays)[place] & MOVES_ITSELF
               ? person_at(reading->sim, &reading->arrays, place)->thrown
               : (Vec){0, 0};
}

static void give_vector(const drove_vectors *view, uint32_t n, Vec vector) {
    if (view->x) write_vector(view, n, (Point){vector.x, vector.y});
}

static bool needs_records(const drove_people *out) {
    return out->own_goal.x || out->goal.data || out->speed.data || out->leaves.data ||
           out->state.data || out->or_nearest.data || out->heading.x || out->idle_seconds.data ||
           out->mass.data || out->priority.data || out->turn_degrees.data || out->group.data ||
           out->facing.x || out->stair_speed_up.data || out->stair_speed_down.data ||
           out->journey.data;
}

static void read_trips(const Reading *reading, Range places) {
    const drove_sim *sim = reading->sim;
    const drove_arrays *a = &reading->arrays;
    const uint32_t now = turn_now(&sim->router);
    const drove_people *out = reading->batch;
    for (uint32_t i = places.begin; out->radius.data && i < places.end; i++)
        give_word(&out->radius, row_of(reading, i),
                  a->radius[i] > 0 ? &a->radius[i] : &person_at(sim, a, i)->radius);
    for (uint32_t i = places.begin; out->walked.data && i < places.end; i++)
        give_word(&out->walked, row_of(reading, i), &walked_in(a)[i]);
    if (!needs_records(out)) return;
    for (uint32_t i = places.begin; i < places.end; i++) {
        uint32_t n = row_of(reading, i);
        const Person *person = person_at(sim, a, i);
        const Trip *trip = &person->trip;
        if (out->own_goal.x && trip->goal == DROVE_OWN_GOAL)
            give_point(&out->own_goal, n, sim->ground, trip->own_goal);
        if (out->heading.x) give_vector(&out->heading, n, heading_of(sim, person, now, 0));
        give_vector(&out->facing, n, trip->stance);
        give_word(&out->idle_seconds, n,
                  &(float){(float)person->idle * seconds_between_decisions(sim)});
        give_word(&out->goal, n, &(uint32_t){goal_for_host(trip)});
        give_word(&out->speed, n, &trip->speed);
        give_word(&out->leaves, n, &(uint32_t){trip->leaves && !trip->goes_on});
        give_word(&out->state, n, &(uint32_t){state_of(sim, person)});
        give_word(&out->or_nearest, n, &(uint32_t){trip->or_nearest});
        give_word(&out->mass, n, &trip->mass);
        give_word(&out->priority, n, &(uint32_t){trip->priority});
        give_word(&out->turn_degrees, n, &trip->turn_degrees);
        give_word(&out->group, n, &(uint32_t){trip->group});
        give_word(&out->stair_speed_up, n, &(float){stair_speed(trip->stairs_up)});
        give_word(&out->stair_speed_down, n, &(float){stair_speed(trip->stairs_down)});
        if (!out->journey.data) continue;
        const Progress progress = progress_of(sim, person);
        give_word(&out->journey, n, &(uint32_t){last_order(trip, &progress).journey});
    }
}

static drove_status read_batch(drove_sim *sim, bool is_everyone, const uint32_t *ids,
                               const drove_people *people, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_people own;
    drove_status status = drove_take_people(&own, people, error);
    if (status != DROVE_OK) return status;
    Reading reading = {VIEWS_OF(own, sim), .read_rest = read_trips, .thrown = thrown_at};
    reading.heading = (drove_vectors){0}; /* theirs is not that of their velocity */
    return is_everyone ? drove_read_population(sim, &sim->people, &reading, error)
                       : drove_read_members(sim, &sim->people, ids, &reading, error);
}

drove_status drove_sim_read_people(drove_sim *sim, const drove_people *people, drove_error *error) {
    return read_batch(sim, true, NULL, people, error);
}

drove_status drove_sim_read_chosen_people(drove_sim *sim, const uint32_t *ids,
                                          const drove_people *people, drove_error *error) {
    return read_batch(sim, false, ids, people, error);
}

typedef struct Drawing {
    Point origin;
    drove_instance *instances;
} Drawing;

static void draw_people(const Reading *reading, Range places) {
    enum { AHEAD = 12 };
    const drove_sim *sim = reading->sim;
    const drove_arrays *a = &reading->arrays;
    const Drawing *drawing = reading->batch;
    const uint32_t now = turn_now(&sim->router);
    const float back = 1 - reading->share;
    for (uint32_t i = places.begin; i < places.end; i++) {
        if (i + AHEAD < a->count) {
            PREFETCH_NEAR(person_at(sim, a, i + AHEAD));
            PREFETCH_NEAR(&person_at(sim, a, i + AHEAD)->facing);
            PREFETCH_NEAR(drawing->instances + a->index[i + AHEAD]);
        }
        const Person *person = person_at(sim, a, i);
        const Point at = in_world(sim->ground, drove_shown_position(reading, i));
        const Vec facing = heading_of(sim, person, now, back);
        const float speed = norm((Vec){a->vx[i], a->vy[i]});
        drawing->instances[a->index[i]] =
            (drove_instance){.x = (float)(at.x - drawing->origin.x),
                             .y = (float)(at.y - drawing->origin.y),
                             .radius = a->radius[i] > 0 ? a->radius[i] : person->radius,
                             .facing_x = facing.x,
                             .facing_y = facing.y,
                             .walked = greatest(walked_in(a)[i] - speed * sim->dt * back, 0),
                             .speed = speed < SLOWEST_MOTION ? 0 : speed,
                             .id = person->id,
                             .group = person->trip.group,
                             .state = state_of(sim, person),
                             .goal = goal_for_host(&person->trip)};
    }
}

drove_status drove_sim_draw_people(drove_sim *sim, float share, double origin_x, double origin_y,
                                   drove_instance *instances, size_t capacity, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    if (share != DROVE_AS_ADVANCED && !(share >= 0 && share <= 1))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "share is %g; it must be from 0 to 1, or DROVE_AS_ADVANCED", share);
    if (!(fabs(origin_x) <= DROVE_MAX_COORDINATE && fabs(origin_y) <= DROVE_MAX_COORDINATE))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the origin is (%g, %g); each part must be within %g of 0", origin_x,
                          origin_y, DROVE_MAX_COORDINATE);
    if (capacity < sim->people.count)
        return drove_fail(error, DROVE_BAD_INPUT, "capacity is %zu, but there are %u people",
                          capacity, sim->people.count);
    if (!sim->people.count) return DROVE_OK;
    if (!instances) return drove_fail_null(error, "instances");
    Reading reading = {.count = sim->people.count,
                       .is_between = true,
                       .share = share < 0 ? frame_share(sim) : share,
                       .read_rest = draw_people,
                       .thrown = thrown_at,
                       .batch = &(Drawing){{origin_x, origin_y}, instances}};
    if (sim->ground->mesh.count) reading.height = drove_strided(&instances->z, sizeof *instances);
    return drove_read_population(sim, &sim->people, &reading, error);
}
