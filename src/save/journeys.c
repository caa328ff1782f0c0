#include "save/journeys.h"

#include "people/journeys.h"

void drove_serialize_distribution(Archive *archive, drove_distribution *it) {
    double *reals[] = {&it->mean, &it->deviation, &it->min, &it->max};
    drove_serialize_word(archive, &it->kind);
    for (size_t n = 0; n < sizeof reals / sizeof reals[0]; n++)
        drove_serialize_double(archive, reals[n]);
}

static void serialize_journey(Archive *archive, drove_sim *sim, uint32_t number) {
    enum { WORDS_PER_STAGE = 12 };
    Itinerary it = is_loading(archive) ? (Itinerary){0} : sim->crowd->plans->journeys[number];
    drove_serialize_distribution(archive, &it.delay);
    drove_serialize_count(archive, &it.stage_count, DROVE_MAX_PATH, WORDS_PER_STAGE);
    if (is_loading(archive))
        it.stages = drove_heap_allocate(&sim->heap, it.stage_count * sizeof *it.stages);
    drove_expect_memory(archive, it.stages != NULL);
    for (uint32_t n = 0; it.stages && n < it.stage_count; n++) {
        if (is_loading(archive)) it.stages[n] = (drove_stage){0};
        drove_serialize_word(archive, &it.stages[n].goal);
        drove_serialize_distribution(archive, &it.stages[n].wait);
        drove_serialize_double(archive, &it.stages[n].until_seconds);
    }
    if (!is_loading(archive)) return;
    const drove_journey journey = {sizeof journey, it.delay, it.stages, it.stage_count};
    if (is_valid(archive))
        archive->status = drove_sim_set_journey(sim, number, &journey, archive->error);
    drove_heap_free(&sim->heap, it.stages);
}

/* One that has no journey is not in use. */
static void serialize_order(Archive *archive, const drove_sim *sim, Errand *order) {
    drove_serialize_word(archive, &order->journey);
    if (order->journey == DROVE_NO_JOURNEY) return;
    drove_serialize_word(archive, &order->goal);
    drove_serialize_count(archive, &order->leaves, 1, 0);
    if (order->goal == DROVE_OWN_GOAL) drove_serialize_point(archive, &order->own_goal);
    drove_expect(archive,
                 order->journey < drove_sim_count_journeys(sim) &&
                     (order->goal < sim->router.goal_count || order->goal >= DROVE_NO_GOAL),
                 "journey");
}

static void serialize_progress(Archive *archive, const drove_sim *sim, const Person *person) {
    Progress progress = progress_of(sim, person);
    if (!is_delayed(&progress)) progress.pending = NO_PROGRESS.pending;
    serialize_order(archive, sim, &progress.current);
    serialize_order(archive, sim, &progress.pending);
    if (progress.current.journey != DROVE_NO_JOURNEY) {
        drove_serialize_word(archive, &progress.stage);
        drove_serialize_double(archive, &progress.wait_ends);
    }
    if (progress.pending.journey != DROVE_NO_JOURNEY)
        drove_serialize_double(archive, &progress.delay_ends);
    drove_expect(archive, progress.wait_ends >= 0 && progress.delay_ends >= 0, "journey");
    if (is_loading(archive) && is_valid(archive)) drove_keep_progress(sim, person, progress);
}

static void serialize_timed_order(Archive *archive, drove_sim *sim, uint32_t index) {
    drove_announcement order = {.size = sizeof order};
    if (!is_loading(archive)) order = sim->timetable.orders[index];
    void *words[] = {&order.group, &order.goal, &order.leaves, &order.journey};
    drove_serialize_double(archive, &order.at_seconds);
    for (size_t n = 0; n < sizeof words / sizeof words[0]; n++)
        drove_serialize_word(archive, words[n]);
    if (is_loading(archive) && is_valid(archive))
        archive->status = drove_sim_announce(sim, &order, archive->error);
}

void drove_serialize_journeys(Archive *archive, drove_sim *sim) {
    enum { WORDS_PER_JOURNEY = 10, WORDS_PER_ORDER = 6 };
    uint32_t count = drove_sim_count_journeys(sim);
    drove_serialize_count(archive, &count, DROVE_MAX_AGENTS, WORDS_PER_JOURNEY);
    for (uint32_t n = 0; n < count && is_valid(archive); n++) serialize_journey(archive, sim, n);
    drove_close_up_members(&sim->people);
    for (uint32_t n = 0; n < sim->people.count && is_valid(archive); n++) {
        const Person *person = people_of(sim) + sim->people.members[n].record;
        drove_expect(archive, count || !person->trip.goes_on, "journey");
        if (count) serialize_progress(archive, sim, person);
    }
    count = sim->timetable.order_count;
    drove_serialize_count(archive, &count, UINT32_MAX, WORDS_PER_ORDER);
    for (uint32_t n = 0; n < count && is_valid(archive); n++)
        serialize_timed_order(archive, sim, n);
}
