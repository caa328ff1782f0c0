/* Lets in those whom the timetable has due, each as soon as there is room for them. */
#include "base/errors.h"
#include "people/batch.h"
#include "people/neighbours.h"
#include "state/random.h"

#include <inttypes.h>

typedef struct Entering {
    drove_sim *sim;
    drove_arrays arrays; /* of those who are there already */
    Spacing newcomers;
    Vec *places;
    uint32_t *counts; /* by entry */
} Entering;

static uint32_t count_due(const drove_sim *sim, uint32_t index) {
    Entry *entry = &sim->timetable.entries[index];
    const uint32_t due = due_by(entry, index, sim->seed, (int64_t)sim->steps, sim->step_seconds);
    return due - min_u32(due, entry->given.entered);
}

static bool has_room(const Entering *entering, Disc disc) {
    if (drove_overlaps_a_disc(&entering->newcomers, disc)) return false;
    if (!entering->arrays.count) return true;
    Neighbours near;
    drove_begin_search_round(&near, entering->sim, &entering->arrays, disc, true);
    return !drove_next_neighbour(&near);
}

/* They come in order, and each has the same few tries however often this is called in one step.
 * Returns how many have a place. */
static uint32_t find_places(Entering *entering, uint32_t index, Scatter *area, Vec *places,
                            uint32_t most) {
    enum { TRIES_EACH = 16, MOST_TRIES = 256 };
    const drove_sim *sim = entering->sim;
    const drove_entry *entry = &sim->timetable.entries[index].given;
    const uint32_t due = count_due(sim, index);
    for (uint32_t n = 0; n < min_u32(due, most); n++) {
        uint32_t tries = TRIES_EACH * min_u32(due - n, MOST_TRIES / TRIES_EACH);
        const uint64_t bits = random_draw(splitmix64(seed_of_step(sim) + index), entry->entered + n,
                                          FOR_PERSON_PLACE);
        for (;; tries--) {
            if (!tries || !drove_scatter_point(area, splitmix64(bits + tries), &places[n]))
                return n;
            if (has_room(entering, (Disc){places[n], entry->radius})) break;
        }
        drove_add_disc(&entering->newcomers, (Disc){places[n], entry->radius});
    }
    return min_u32(due, most);
}

/* More could not stand in the box round its area. */
static uint32_t most_at_once(const drove_sim *sim, uint32_t index) {
    const drove_entry *entry = &sim->timetable.entries[index].given;
    const uint32_t due = count_due(sim, index);
    if (!due || !entry->corner_count) return due;
    Bounds box = NO_BOUNDS;
    for (size_t c = 0; c < entry->corner_count; c++)
        box = including(box, to_local(sim->ground->origin, read_vector(&entry->corners, c)));
    return (uint32_t)fmin(due, 1 + area_of(widened(box, entry->radius)) /
                                       (3 * entry->radius * entry->radius));
}

static drove_status place_entrants(Entering *entering, drove_error *error) {
    drove_sim *sim = entering->sim;
    drove_status status = DROVE_OK;
    Vec *places = entering->places;
    for (uint32_t n = 0; n < sim->timetable.entry_count; places += entering->counts[n++]) {
        const drove_entry *entry = &sim->timetable.entries[n].given;
        entering->counts[n] = 0;
        if (status != DROVE_OK || !count_due(sim, n)) continue;
        const drove_shape shape = {DROVE_FIELD, entry->corner_count, entry->corners, "the area"};
        Scatter area = {barriers_of(sim), .radius = entry->radius};
        status = drove_begin_scatter(&area, &sim->heap, &shape, entry->count, error);
        if (status == DROVE_OK)
            entering->counts[n] = find_places(entering, n, &area, places, most_at_once(sim, n));
        drove_areas_free(&area.area, &sim->heap);
    }
    return status;
}

static drove_status let_in(drove_sim *sim, drove_entry *entry, Vec *places, uint32_t count,
                           drove_error *error) {
    Entrants entrants = {count, .positions = places, .events = DROVE_HAS_ENTERED};
    if (entry->journey != DROVE_NO_JOURNEY) entrants.journeys = (drove_values){&entry->journey, 0};
    drove_status status = drove_make_entrants(sim, &entrants, error);
    if (status != DROVE_OK) return status;
    for (uint32_t n = 0; n < count; n++) {
        const uint32_t id = sim->people.next_id + n;
        const float speed = random_trait(sim->seed, id, FOR_PERSON_SPEED, &entry->speed);
        entrants.trips[n] =
            (Trip){.speed = speed, .leaves = entry->leaves, .or_nearest = entry->or_nearest};
        set_goal(&entrants.trips[n], entry->goal);
        drove_set_traits(&entrants.trips[n], traits_of_entry(entry), "entry", 0, NULL);
        drove_set_stair_speeds(
            &entrants.trips[n], random_trait(sim->seed, id, FOR_STAIRS_UP, &entry->stair_speed_up),
            random_trait(sim->seed, id, FOR_STAIRS_DOWN, &entry->stair_speed_down), 0, NULL);
        entrants.radii[n] = entry->radius;
    }
    status = drove_admit(sim, &entrants, &(drove_people){0}, error);
    if (status == DROVE_OK) entry->entered += count;
    drove_heap_free(&sim->heap, entrants.trips);
    return status;
}

drove_status drove_let_in_entrants(drove_sim *sim, drove_error *error) {
    const Timetable *table = &sim->timetable;
    uint64_t most = 0;
    float widest = 0;
    for (uint32_t n = 0; n < table->entry_count; n++) {
        most += most_at_once(sim, n);
        if (count_due(sim, n)) widest = greatest(widest, table->entries[n].given.radius);
    }
    if (!most) return DROVE_OK;
    Entering entering = {
        sim, .places = drove_heap_allocate(&sim->heap, most * sizeof(Vec) +
                                                           table->entry_count * sizeof(uint32_t))};
    if (!entering.places ||
        !drove_make_spacing(&entering.newcomers, &sim->heap, most, 2 * widest)) {
        drove_heap_free(&sim->heap, entering.places);
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %" PRIu64 " people", most);
    }
    entering.counts = (uint32_t *)(entering.places + most);
    if (sim->people.count) entering.arrays = drove_binned_people(sim);
    drove_status status = place_entrants(&entering, error);
    Vec *places = entering.places;
    for (uint32_t n = 0; status == DROVE_OK && n < table->entry_count;
         places += entering.counts[n++])
        if (entering.counts[n])
            status = let_in(sim, &table->entries[n].given, places, entering.counts[n], error);
    drove_heap_free(&sim->heap, entering.newcomers.slots);
    drove_heap_free(&sim->heap, entering.places);
    return status;
}
