/* Shows the people to the host, in order of id. */
#include "base/errors.h"
#include "base/views.h"
#include "ground/floors/laid_outlines.h"
#include "people/batch.h"

typedef struct Reading {
    const drove_sim *sim;
    PeopleColumns columns;
    drove_people people;
} Reading;

static void give_vector(const drove_vectors *view, uint32_t n, Vec vector) {
    if (view->x) write_vector(view, n, to_world((Point){0, 0}, vector));
}

static void read_person(const Reading *reading, uint32_t i) {
    static const uint32_t states[ACTIVITIES] = {[WALKING] = DROVE_WALKING,
                                                [SETTLING] = DROVE_ARRIVED,
                                                [RESTING] = DROVE_ARRIVED,
                                                [STRANDED] = DROVE_NO_ROUTE,
                                                [LEAVING] = DROVE_ARRIVED};
    const PeopleColumns *columns = &reading->columns;
    const drove_arrays *a = &columns->kernel;
    const drove_people *out = &reading->people;
    const drove_ground *ground = reading->sim->ground;
    uint32_t n = a->index[i];
    Vec velocity = {a->vx[i], a->vy[i]};
    Vec at = person_at(columns, i);
    Vec shown = out->shown.x ? drove_shown_position(reading->sim, a, i) : at;
    give_point(&out->position, n, ground, at);
    give_point(&out->shown, n, ground, shown);
    give_vector(&out->heading, n, unit(velocity));
    give_vector(&out->velocity, n, norm(velocity) < SLOWEST_MOTION ? (Vec){0, 0} : velocity);
    const Aim *aim = &columns->aims[n];
    if (out->own_goal.x && aim->goal == DROVE_OWN_GOAL)
        give_point(&out->own_goal, n, ground, aim->point);
    give_word(&out->goal, n, &aim->goal);
    give_word(&out->speed, n, &columns->speed[i]);
    give_word(&out->radius, n, &a->radius[i]);
    give_word(&out->leaves, n, &(uint32_t){(columns->status[i] & LEAVES) != 0});
    give_word(&out->id, n, &columns->ids[n]);
    give_word(&out->state, n, &states[activity_of(columns, i)]);
    if (out->height.data)
        give_word(&out->height, n, &(float){surface_at(&ground->mesh, shown).height});
}

static void read_range(void *reading, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    for (uint32_t i = begin; i < end; i++) read_person(reading, i);
}

drove_status drove_sim_read_people(drove_sim *sim, const drove_people *people, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    Reading reading = {.sim = sim};
    drove_status status = drove_take_people(&reading.people, people, error);
    if (status != DROVE_OK) return status;
    if (reading.people.count != drove_sim_count_people(sim))
        return drove_fail(error, DROVE_BAD_INPUT, "count is %zu, but there are %zu people",
                          reading.people.count, drove_sim_count_people(sim));
    if (reading.people.count == 0) return DROVE_OK;
    reading.columns = drove_people_columns(sim->people);
    drove_flock_parallel_for(sim->people->flock, reading.columns.count, 0, read_range, &reading);
    return DROVE_OK;
}
