/* Lists what has happened to people. Workers mark their records, and the end of the step collects
 * the marks. */
#include "people/journeys.h"
#include "people/queues.h"

#include <stdlib.h>

/* Sorting leaves at most one for each who is listed or present, and a step adds one for each. */
bool drove_reserve_events(drove_sim *sim, uint32_t more) {
    Events *events = &sim->crowd->events;
    const bool has_room =
        drove_heap_reserve(&sim->heap, (void **)&events->all, &events->capacity,
                           events->count + 2 * (sim->people.count + more), sizeof(drove_event));
    as_scratch(events->all);
    return has_room;
}

void drove_begin_events(drove_sim *sim) {
    if (!sim->crowd) return;
    Events *events = &sim->crowd->events;
    if (!events->is_kept) events->count = events->sorted = 0;
    events->is_kept = false;
}

void drove_sim_keep_events(drove_sim *sim) {
    if (sim->crowd) sim->crowd->events.is_kept = true;
}

enum { KIND_BITS = 8, KINDS = (1 << KIND_BITS) - 1 };

/* While they are sorted, the bits above the kinds hold the order in which they came. */
static int compare_events(const void *first, const void *second) {
    const drove_event *a = first;
    const drove_event *b = second;
    if (a->id != b->id) return a->id < b->id ? -1 : 1;
    return (a->kinds > b->kinds) - (a->kinds < b->kinds);
}

static void sort_events(Events *events) {
    drove_event *all = events->all;
    if (events->sorted == events->count) return;
    for (uint32_t n = 0; n < events->count; n++)
        all[n].kinds |= (uint32_t)(((uint64_t)n << (32 - KIND_BITS)) / events->count) << KIND_BITS;
    qsort(all, events->count, sizeof *all, compare_events);
    uint32_t kept = 0;
    for (uint32_t n = 0; n < events->count; n++) {
        const uint32_t earlier = kept && all[kept - 1].id == all[n].id ? all[--kept].kinds : 0;
        all[kept] = all[n];
        all[kept].kinds = (all[kept].kinds & KINDS) | earlier;
        kept++;
    }
    events->count = events->sorted = kept;
}

void drove_list_events(drove_sim *sim) {
    Population *people = &sim->people;
    Events *events = &sim->crowd->events;
    if (!sim->crowd->has_marked || !people->count) return;
    sim->crowd->has_marked = false;
    if (events->count + people->count > events->capacity) sort_events(events);
    const uint8_t *end = people->is_marked + people->records_used;
    for (uint8_t *mark = people->is_marked; (mark = memchr(mark, 1, (size_t)(end - mark)));) {
        Person *person = people_of(sim) + (mark - people->is_marked);
        const bool leaves = is_to_be_removed(person);
        const uint32_t kinds = person->events | leaves * DROVE_HAS_LEFT;
        if (kinds)
            events->all[events->count++] =
                (drove_event){person->id, kinds, person->trip.group, goal_for_host(&person->trip)};
        *mark = person->events = 0;
        if (person->trip.goes_on) drove_note_stage(sim, person);
        if (sim->crowd->queues && !leaves) drove_note_queuer(sim, person);
        if (leaves) drove_remove_member(sim, people, person->id);
    }
}

const drove_event *drove_sim_events(drove_sim *sim, size_t *count) {
    Events *events = sim->crowd ? &sim->crowd->events : &(Events){0};
    sort_events(events);
    *count = events->count;
    return events->all;
}
