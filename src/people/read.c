/* Shows the people to the host, in order of id. */
#include "base/errors.h"
#include "people/batch.h"
#include "state/reading.h"

static Vec heading_of(const drove_sim *sim, const Person *person, uint32_t now) {
    const uint32_t turn = turn_of(person->id, sim->router.period);
    const uint32_t steps_since = now - turn + (now <= turn ? sim->router.period : 0);
    return unit(along(person->faced, minus(person->facing, person->faced),
                      (float)steps_since / (float)sim->router.period));
}

static void read_trips(const Reading *reading, Range places) {
    static const uint32_t states[ACTIVITIES] = {
        [WALKING] = DROVE_WALKING,   [SETTLING] = DROVE_ARRIVED, [RESTING] = DROVE_ARRIVED,
        [STRANDED] = DROVE_NO_ROUTE, [LEAVING] = DROVE_ARRIVED,  [CROSSING] = DROVE_ON_A_LINK,
        [WAITING] = DROVE_WAITING};
    const drove_arrays *a = &reading->arrays;
    const uint32_t now = turn_now(&reading->sim->router);
    const drove_people *out = reading->batch;
    for (uint32_t i = places.begin; out->radius.data && i < places.end; i++)
        give_word(&out->radius, a->index[i],
                  a->radius[i] > 0 ? &a->radius[i] : &person_at(reading->sim, a, i)->radius);
    if (!out->own_goal.x && !out->goal.data && !out->speed.data && !out->leaves.data &&
        !out->state.data && !out->or_nearest.data && !out->heading.x && !out->idle_seconds.data)
        return;
    for (uint32_t i = places.begin; i < places.end; i++) {
        uint32_t n = a->index[i];
        const Person *person = person_at(reading->sim, a, i);
        const Trip *trip = &person->trip;
        if (out->own_goal.x && trip->goal == DROVE_OWN_GOAL)
            give_point(&out->own_goal, n, reading->sim->ground, trip->own_goal);
        if (out->heading.x)
            write_vector(&out->heading, n,
                         to_world((Point){0, 0}, heading_of(reading->sim, person, now)));
        give_word(&out->idle_seconds, n,
                  &(float){(float)person->idle * seconds_between_decisions(reading->sim)});
        give_word(&out->goal, n, &trip->goal);
        give_word(&out->speed, n, &trip->speed);
        give_word(&out->leaves, n, &(uint32_t){trip->leaves});
        give_word(&out->state, n, &states[activity_of(reading->sim, person)]);
        give_word(&out->or_nearest, n, &(uint32_t){trip->or_nearest});
    }
}

drove_status drove_sim_read_people(drove_sim *sim, const drove_people *people, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_people own;
    drove_status status = drove_take_people(&own, people, error);
    if (status != DROVE_OK) return status;
    Reading reading = {VIEWS_OF(own), .read_rest = read_trips};
    reading.heading = (drove_vectors){0}; /* theirs is not that of their velocity */
    return drove_read_population(sim, &sim->people, &reading, error);
}
