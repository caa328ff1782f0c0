#include "people/people.h"

#include "base/errors.h"
#include "people/journeys.h"
#include "people/measure/measures.h"
#include "people/queues.h"

/* So that in one substep nobody goes far into another body, or reacts much too late. */
static uint32_t substeps_for(const drove_sim *sim, const Person *person) {
    const float longest = 0.0501f; /* s */
    const float farthest = 0.6f;   /* radii */
    const Trip *trip = &person->trip;
    const float fastest =
        greatest(trip->speed, stair_speed(max_u32(trip->stairs_up, trip->stairs_down)));
    const float needed = sim->dt * greatest(1 / longest, fastest / (farthest * person->radius));
    return min_u32(1 + (uint32_t)needed, MAX_SUBSTEPS);
}

void drove_count_person(drove_sim *sim, const Person *person, int32_t change) {
    Crowd *crowd = sim->crowd;
    const Activity activity = activity_of(sim, person);
    count_at_goal(sim, person, activity, change);
    crowd->doing[counted_as(person, activity)] += change;
    crowd->stuck += is_stuck(sim, person) ? change : 0;
    crowd->needing[substeps_for(sim, person)] += (uint32_t)change;
    crowd->with_priority[person->trip.priority] += (uint32_t)change;
    crowd->with_group_bit[group_bit_of(&person->trip)] += (uint32_t)change;
    crowd->widest = greatest(crowd->widest, person->radius);
    if (!is_giant(person))
        crowd->widest_but_giants = greatest(crowd->widest_but_giants, person->radius);
}

void drove_recall_people(drove_sim *sim, uint32_t goal) {
    Goal *it = &sim->router.goals[goal];
    for (Activity activity = SETTLING; activity <= WAITING; activity++) {
        const uint32_t n = activity - SETTLING;
        sim->crowd->doing[activity] -= it->stopped[n] - it->paused[n];
        sim->crowd->doing[PAUSED] -= it->paused[n];
        sim->crowd->doing[WALKING] += it->stopped[n];
        it->stopped[n] = it->paused[n] = 0;
    }
}

static void forget_person(drove_sim *sim, void *record) {
    Person *person = record;
    drove_count_person(sim, person, -1);
    drove_leave_target(&sim->router, person->trip.target);
    drove_keep_progress(sim, person, NO_PROGRESS);
    if (sim->crowd->queues) drove_unlist_queuer(sim, person);
    sim->crowd->left += is_to_be_removed(person);
}

bool drove_make_room_for_people(drove_sim *sim, uint32_t more) {
    return drove_reserve_events(sim, more) && drove_reserve_plans(sim, more) &&
           drove_reserve_queuers(sim, more) && drove_reserve_measures(sim, more);
}

const Kind drove_person_kind = {
    .singular = "person",
    .plural = "people",
    .most = DROVE_MAX_AGENTS,
    .columns = PERSON_COLUMNS,
    .record_bytes = sizeof(Person),
    .forget = forget_person,
};

drove_status drove_make_peoples_flock(drove_sim *sim, drove_error *error) {
    Population *people = &sim->people;
    if (people->flock) return DROVE_OK;
    /* m. Gaps are measured between whole triangles, so this reaches about as far as people see. */
    people->portal_range = 2;
    drove_options options = sim->kernel_options;
    options.skin = 0;
    options.contact_passes = 8; /* people seldom press hard */
    options.capacity = 0;
    drove_profile walker;
    drove_profile_init(&walker, sizeof walker);
    walker.sight = 3;
    /* Within any one step. With a lag, how hard they press on one another depends on the step. */
    walker.responsiveness = 1000;
    walker.space = 0;
    walker.view_degrees = 360;
    walker.cohesion = 0;
    walker.alignment = 0;
    walker.separation = 0;
    walker.max_speed = DROVE_MAX_WALKING_SPEED;
    drove_status status = drove_make_flock(people, options, sim->ground, error);
    if (status == DROVE_OK) status = drove_flock_set_profiles(people->flock, &walker, 1, error);
    if (status != DROVE_OK) {
        drove_free_population(&sim->heap, people);
        return status;
    }
    drove_flock_time_phases(people->flock, sim->timing);
    drove_flock_confine(people->flock, drove_confine_people, drove_confine_pushed_person);
    return DROVE_OK;
}

drove_status drove_start_crowd(drove_sim *sim, drove_error *error) {
    if (sim->crowd) return DROVE_OK;
    size_t bytes = sim->threads * sizeof(ActivityChanges) + sizeof(Crowd);
    ActivityChanges *block = drove_heap_allocate(&sim->heap, bytes);
    if (!block || !drove_reserve_desks(&sim->router, sim->threads)) {
        drove_heap_free(&sim->heap, block);
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for people");
    }
    memset(block, 0, bytes);
    Crowd *crowd = sim->crowd = (Crowd *)(block + sim->threads);
    crowd->changes = block;
    drove_status status = drove_take_walkers(&sim->router, error);
    if (status == DROVE_OK) status = drove_make_peoples_flock(sim, error);
    if (status != DROVE_OK) drove_free_crowd(sim);
    return status;
}

void drove_free_crowd(drove_sim *sim) {
    Crowd *crowd = sim->crowd;
    if (!crowd) return;
    drove_free_plans(sim);
    drove_free_queues(sim);
    drove_heap_free(&sim->heap, crowd->events.all);
    drove_heap_free(&sim->heap, crowd->changes);
    sim->crowd = NULL;
}

drove_arrays drove_binned_people(drove_sim *sim) {
    if (!drove_flock_is_binned(sim->people.flock)) drove_flock_bin(sim->people.flock);
    return drove_arrays_of_population(&sim->people);
}

void drove_count_activities(drove_sim *sim) {
    Crowd *crowd = sim->crowd;
    for (ActivityChanges *changes = crowd->changes; changes < crowd->changes + sim->threads;
         changes++) {
        for (uint32_t activity = 0; activity < ACTIVITIES; activity++)
            crowd->doing[activity] += changes->by[activity];
        crowd->stuck += changes->stuck;
        crowd->has_marked |= changes->has_marked;
        *changes = (ActivityChanges){0};
    }
}

size_t drove_sim_count_people(const drove_sim *sim) { return sim->people.count; }

drove_flock *drove_sim_people_flock(drove_sim *sim) {
    return sim->crowd ? sim->people.flock : NULL;
}
