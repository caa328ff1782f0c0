/* Takes people through their delays and stages, and gives them the timetable's orders. */
#include "base/errors.h"
#include "base/sized.h"
#include "people/journeys.h"
#include "state/random.h"

#include <stdlib.h>

/* NULL past the last. */
static const drove_stage *stage_in(const drove_sim *sim, const Progress *progress) {
    if (progress->current.journey == DROVE_NO_JOURNEY) return NULL;
    const Itinerary *journey = &sim->crowd->plans->journeys[progress->current.journey];
    return progress->stage < journey->stage_count ? &journey->stages[progress->stage] : NULL;
}

static void begin_stage(const drove_sim *sim, uint32_t number, Trip *trip, Progress *progress) {
    progress->stage = number;
    progress->wait_ends = INFINITY;
    const drove_stage *stage = stage_in(sim, progress);
    if (stage) {
        const bool passes = stage->wait.max == 0 && has_come(sim, stage->until_seconds);
        head_for(trip, (Errand){.goal = stage->goal, .leaves = passes});
        trip->goes_on = true;
    } else {
        head_for(trip, progress->current);
        progress->current = NO_PROGRESS.current;
        progress->stage = 0;
    }
}

static void act_on(const drove_sim *sim, Errand order, Trip *trip, Progress *progress) {
    *progress = NO_PROGRESS;
    progress->current = order;
    begin_stage(sim, 0, trip, progress);
}

bool drove_take_order(const drove_sim *sim, uint32_t id, Errand order, Trip *trip,
                      Progress *progress) {
    const double delay = order.journey == DROVE_NO_JOURNEY
                             ? 0
                             : draw_from(&sim->crowd->plans->journeys[order.journey].delay,
                                         random_draw(seed_of_step(sim), id, FOR_DELAY));
    const bool is_at_once = has_come(sim, simulated_seconds(sim) + delay);
    progress->pending = order;
    progress->delay_ends = simulated_seconds(sim) + delay;
    if (is_at_once) act_on(sim, order, trip, progress);
    return is_at_once;
}

Progress drove_plan_for_newcomer(const drove_sim *sim, uint32_t id, uint32_t journey, Trip *trip) {
    Progress progress = NO_PROGRESS;
    if (drove_take_order(sim, id, order_in(trip, journey), trip, &progress)) return progress;
    head_for(trip, (Errand){.goal = DROVE_NO_GOAL});
    trip->goes_on = true;
    return (Progress){progress.pending, NO_PROGRESS.pending, BEFORE_THE_FIRST, progress.delay_ends,
                      INFINITY};
}

/* One who finds no room does not miss their time for that. */
void drove_note_stage(const drove_sim *sim, const Person *person) {
    Progress progress = progress_of(sim, person);
    static const drove_stage removed = {0};
    const drove_stage *stage = stage_in(sim, &progress);
    if (!stage) stage = &removed;
    const bool is_there =
        has_arrived(person->activity) || (person->activity == WAITING && stage->until_seconds > 0);
    if (!is_there || person->trip.is_idle || progress.wait_ends < INFINITY) return;
    const double wait =
        draw_from(&stage->wait, random_draw(seed_of_step(sim), person->id, FOR_WAIT));
    progress.wait_ends =
        fmax(simulated_seconds(sim) + sim->step_seconds + wait, stage->until_seconds);
    drove_keep_progress(sim, person, progress);
}

void drove_end_journey(drove_sim *sim, Person *person) {
    drove_keep_progress(sim, person, NO_PROGRESS);
    if (!person->trip.goes_on) return;
    drove_count_person(sim, person, -1);
    person->trip.goes_on = person->trip.leaves = false;
    drove_count_person(sim, person, 1);
}

/* ---- Those who are due ---- */

static bool go_on(const drove_sim *sim, const void *context, const Person *person, Trip *trip,
                  Progress *progress) {
    (void)context;
    (void)person;
    if (has_come(sim, progress->delay_ends))
        act_on(sim, progress->pending, trip, progress);
    else
        begin_stage(sim, progress->stage + 1, trip, progress);
    return true;
}

static int lowest_first(const void *first, const void *second) {
    const uint32_t *a = first;
    const uint32_t *b = second;
    return (*a > *b) - (*a < *b);
}

drove_status drove_send_on(drove_sim *sim, drove_error *error) {
    if (!has_plans(sim) || !has_come(sim, sim->crowd->plans->next_due)) return DROVE_OK;
    Plans *plans = sim->crowd->plans;
    const double before = plans->next_due;
    uint32_t *ids = sim->people.scratch;
    uint32_t count = 0;
    double next = INFINITY;
    for (uint32_t record = 0; record < sim->people.records_used; record++) {
        const double due = plans->due[record];
        if (has_come(sim, due))
            ids[count++] = people_of(sim)[record].id;
        else if (due < next)
            next = due;
    }
    plans->next_due = next;
    if (!count) return DROVE_OK;
    /* The order of records is no part of a save. */
    qsort(ids, count, sizeof *ids, lowest_first);
    drove_status status = drove_instruct_people(sim, ids, count, go_on, NULL, error);
    if (status != DROVE_OK) plans->next_due = before;
    return status;
}

/* ---- Timed orders ---- */

static bool obey(const drove_sim *sim, const void *context, const Person *person, Trip *trip,
                 Progress *progress) {
    const drove_announcement *given = context;
    const Errand order = {given->journey, given->goal, .leaves = given->leaves};
    return drove_take_order(sim, person->id, order, trip, progress);
}

static drove_status give_order(drove_sim *sim, const drove_announcement *order,
                               drove_error *error) {
    const Population *people = &sim->people;
    uint32_t count = 0;
    for (uint32_t n = 0; n < people->listed; n++) {
        if (people->members[n].record == REMOVED) continue;
        const Person *person = people_of(sim) + people->members[n].record;
        if (person->activity != DRIVEN && !is_to_be_removed(person) &&
            (order->group == DROVE_EVERYONE || order->group == person->trip.group))
            people->scratch[count++] = person->id;
    }
    return count ? drove_instruct_people(sim, people->scratch, count, obey, order, error)
                 : DROVE_OK;
}

drove_status drove_give_orders(drove_sim *sim, drove_error *error) {
    Timetable *table = &sim->timetable;
    while (table->order_count && has_come(sim, table->orders->at_seconds)) {
        drove_status status = give_order(sim, table->orders, error);
        if (status != DROVE_OK) return status;
        memmove(table->orders, table->orders + 1, --table->order_count * sizeof *table->orders);
    }
    return DROVE_OK;
}

drove_status drove_announcement_init(drove_announcement *announcement, size_t size) {
    const drove_announcement defaults = {size, .group = DROVE_EVERYONE,
                                         .journey = DROVE_NO_JOURNEY};
    return drove_export_sized(announcement, size, &defaults, sizeof defaults);
}

static drove_status check_order(const drove_sim *sim, const drove_announcement *order,
                                drove_error *error) {
    if (!(order->at_seconds >= 0 && order->at_seconds <= LATEST))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the announcement is at %g s; that must be from 0 to %g",
                          order->at_seconds, LATEST);
    if (order->goal != DROVE_NO_GOAL && order->goal >= sim->router.goal_count)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the announcement has goal %u, but there are only %u", order->goal,
                          sim->router.goal_count);
    if (order->leaves > 1 ||
        (order->group > DROVE_MAX_PEOPLE_GROUP && order->group != DROVE_EVERYONE))
        return drove_fail(
            error, DROVE_BAD_INPUT,
            "the announcement's leaves is %u and its group %u; they must be 0 or 1, and at "
            "most %u or DROVE_EVERYONE",
            order->leaves, order->group, DROVE_MAX_PEOPLE_GROUP);
    return drove_check_journey(sim, order->journey, "announcement", sim->timetable.order_count,
                               error);
}

drove_status drove_sim_announce(drove_sim *sim, const drove_announcement *announcement,
                                drove_error *error) {
    if (!sim || !announcement) return drove_fail_null(error, sim ? "announcement" : "sim");
    Timetable *table = &sim->timetable;
    drove_announcement own;
    drove_announcement_init(&own, sizeof own);
    drove_status status = drove_import_sized(&own, SIZED(drove_announcement), announcement,
                                             announcement->size, error);
    if (status == DROVE_OK) status = check_order(sim, &own, error);
    if (status != DROVE_OK) return status;
    if (!drove_heap_reserve(&sim->heap, (void **)&table->orders, &table->order_capacity,
                            table->order_count + 1, sizeof own))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the announcement");
    uint32_t place = table->order_count++;
    for (; place && table->orders[place - 1].at_seconds > own.at_seconds; place--)
        table->orders[place] = table->orders[place - 1];
    table->orders[place] = own;
    return DROVE_OK;
}
