/* Holds the host's journeys, and a place for each person's progress. */
#include "people/journeys.h"

#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"

drove_status drove_check_distribution(const drove_distribution *it, const char *what, double most,
                                      drove_error *error) {
    if (!(it->min >= 0 && it->min <= it->max && it->max <= most))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "%s is from %g to %g; those must rise, from 0 to %g", what, it->min,
                          it->max, most);
    FloatMode mode = drove_float_mode_enter();
    const char *fault = flaw_in(it);
    drove_float_mode_leave(mode);
    return fault ? drove_fail(error, DROVE_BAD_INPUT, "%s %s", what, fault) : DROVE_OK;
}

drove_status drove_check_journey(const drove_sim *sim, uint32_t journey, const char *whose,
                                 size_t n, drove_error *error) {
    if (journey == DROVE_NO_JOURNEY || journey < drove_sim_count_journeys(sim)) return DROVE_OK;
    return drove_refuse_item(error, whose, n, " has journey %u, but there are only %u", journey,
                             drove_sim_count_journeys(sim));
}

static bool make_room(drove_sim *sim, Plans *plans, uint32_t more) {
    const uint32_t needed = max_u32(sim->people.records_used, sim->people.count + more);
    if (needed <= plans->room) return true;
    const uint32_t room = max_u32(needed, plans->room + plans->room / 2);
    Progress *progress =
        drove_heap_allocate(&sim->heap, room * (uint64_t)(sizeof(Progress) + sizeof(double)));
    if (!progress) return false;
    double *due = (double *)(progress + room);
    for (uint32_t n = 0; n < room; n++) {
        progress[n] = n < plans->room ? plans->progress[n] : NO_PROGRESS;
        due[n] = n < plans->room ? plans->due[n] : INFINITY;
    }
    drove_heap_free(&sim->heap, plans->progress);
    plans->progress = progress;
    plans->due = due;
    plans->room = room;
    return true;
}

bool drove_reserve_plans(drove_sim *sim, uint32_t more) {
    return !has_plans(sim) || make_room(sim, sim->crowd->plans, more);
}

void drove_free_plans(drove_sim *sim) {
    Plans *plans = sim->crowd->plans;
    if (!plans) return;
    for (uint32_t n = 0; n < plans->count; n++)
        drove_heap_free(&sim->heap, plans->journeys[n].stages);
    drove_heap_free(&sim->heap, plans->journeys);
    drove_heap_free(&sim->heap, plans->progress);
    drove_heap_free(&sim->heap, plans);
    sim->crowd->plans = NULL;
}

void drove_keep_progress(const drove_sim *sim, const Person *person, Progress progress) {
    Plans *plans = sim->crowd->plans;
    if (!plans) return;
    const uint32_t record = record_of(sim, person);
    plans->delayed += (uint32_t)(is_delayed(&progress) - is_delayed(&plans->progress[record]));
    plans->progress[record] = progress;
    plans->due[record] = fmin(progress.wait_ends, progress.delay_ends);
    plans->next_due = fmin(plans->next_due, plans->due[record]);
}

drove_status drove_journey_init(drove_journey *journey, size_t size) {
    return drove_export_sized(journey, size, &(drove_journey){.size = size}, sizeof *journey);
}

uint32_t drove_sim_count_journeys(const drove_sim *sim) {
    return has_plans(sim) ? sim->crowd->plans->count : 0;
}

static drove_status check_stage(const drove_sim *sim, const drove_stage *stage, size_t n,
                                drove_error *error) {
    if (stage->goal >= sim->router.goal_count)
        return drove_refuse_item(error, "stage", n, " has goal %u, but there are only %u",
                                 stage->goal, sim->router.goal_count);
    if (!(stage->until_seconds >= 0 && stage->until_seconds <= LATEST))
        return drove_refuse_item(error, "stage", n, " lasts until %g s; that must be from 0 to %g",
                                 stage->until_seconds, LATEST);
    return drove_check_distribution(&stage->wait, "the wait", LATEST, error);
}

static drove_status check_itinerary(const drove_sim *sim, uint32_t number,
                                    const drove_journey *journey, drove_error *error) {
    if (number > drove_sim_count_journeys(sim) || number >= DROVE_MAX_AGENTS)
        return drove_fail(error, DROVE_BAD_INPUT, "there is no journey %u; the next is %u", number,
                          drove_sim_count_journeys(sim));
    if (journey->stage_count && !journey->stages) return drove_fail_null(error, "stages");
    if (journey->stage_count > DROVE_MAX_PATH)
        return drove_fail(error, DROVE_BAD_INPUT, "a journey has at most %u stages",
                          DROVE_MAX_PATH);
    drove_status status = drove_check_distribution(&journey->delay, "the delay", LATEST, error);
    for (size_t n = 0; status == DROVE_OK && n < journey->stage_count; n++)
        status = check_stage(sim, &journey->stages[n], n, error);
    return status;
}

static bool start_plans(drove_sim *sim) {
    if (has_plans(sim)) return true;
    Plans *plans = sim->crowd->plans = drove_heap_allocate(&sim->heap, sizeof *plans);
    if (plans) *plans = (Plans){.next_due = INFINITY};
    return plans && make_room(sim, plans, 0);
}

static bool keep_itinerary(drove_sim *sim, uint32_t number, const drove_journey *journey) {
    Plans *plans = sim->crowd->plans;
    const size_t bytes = journey->stage_count * sizeof(drove_stage);
    if (!drove_heap_reserve(&sim->heap, (void **)&plans->journeys, &plans->capacity, number + 1,
                            sizeof(Itinerary)))
        return false;
    drove_stage *stages = drove_heap_allocate(&sim->heap, bytes);
    if (!stages) return false;
    if (bytes) memcpy(stages, journey->stages, bytes);
    if (number < plans->count)
        drove_heap_free(&sim->heap, plans->journeys[number].stages);
    else
        plans->count++;
    plans->journeys[number] = (Itinerary){journey->delay, stages, (uint32_t)journey->stage_count};
    return true;
}

drove_status drove_sim_set_journey(drove_sim *sim, uint32_t number, const drove_journey *journey,
                                   drove_error *error) {
    if (!sim || !journey) return drove_fail_null(error, sim ? "journey" : "sim");
    drove_journey own = {0};
    drove_status status =
        drove_import_sized(&own, SIZED(drove_journey), journey, journey->size, error);
    if (status == DROVE_OK) status = check_itinerary(sim, number, &own, error);
    if (status == DROVE_OK) status = drove_start_crowd(sim, error);
    if (status != DROVE_OK || (start_plans(sim) && keep_itinerary(sim, number, &own)))
        return status;
    if (!drove_sim_count_journeys(sim)) drove_free_plans(sim);
    return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the journey");
}
