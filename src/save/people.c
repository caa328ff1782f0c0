#include "save/people.h"

#include "people/batch.h"
#include "save/members.h"
#include "save/places.h"
#include "save/routes.h"

/* Older formats held a field over the whole ground for each goal, with the gates as they had been.
 */
static void skip_route_fields(Archive *archive, uint32_t gates) {
    enum { FREE_SLOT = 20 };
    uint32_t count = 0;
    drove_serialize_count(archive, &count, DROVE_MAX_AGENTS, 4);
    for (uint32_t f = 0; f < count && is_valid(archive); f++) {
        uint32_t size = 0;
        drove_serialize_count(archive, &size, FREE_SLOT, 0);
        drove_skip_words(archive, 1);
        drove_skip_points(archive, 1);
        drove_skip_words(archive, size == FREE_SLOT ? 0 : gates);
    }
    drove_skip_words(archive, 1);
    drove_serialize_count(archive, &count, 1, 0);
    drove_skip_words(archive, count ? gates + 2 : 0);
}

enum { WORDS_PER_PERSON = 16 };

static void save_bodies(Archive *archive, drove_sim *sim) {
    Population *people = &sim->people;
    InOrder all = drove_members_in_order(people);
    for (uint32_t n = 0; n < people->count; n++) {
        uint32_t i = all.places[n];
        drove_serialize_body(archive, &(Vec){all.arrays.x[i], all.arrays.y[i]}, "person", n);
        drove_serialize_word(archive, &person_at(sim, &all.arrays, i)->radius);
    }
}

/* The kernel takes these as people are added, so they come before the rest. */
static void load_bodies(Archive *archive, drove_sim *sim, uint32_t count) {
    Vec *positions =
        drove_heap_allocate(&sim->heap, count * (uint64_t)(sizeof(Vec) + sizeof(float)));
    drove_expect_memory(archive, positions != NULL);
    if (!positions) return;
    float *radii = (float *)(positions + count);
    for (uint32_t n = 0; n < count && is_valid(archive); n++) {
        drove_serialize_body(archive, &positions[n], "person", n);
        drove_serialize_word(archive, &radii[n]);
        drove_expect(archive, is_walker_radius(radii[n]), "radius");
    }
    Newcomers added;
    if (is_valid(archive))
        drove_expect_memory(archive,
                            drove_reserve_events(sim, count) &&
                                drove_add_members(&sim->heap, &sim->people,
                                                  (NewBodies){count, positions, .radii = radii},
                                                  &added, NULL) == DROVE_OK);
    drove_heap_free(&sim->heap, positions);
}

/* The format has a person's small fields in one word, with the activity lowest. In older formats
 * the other bits of the low half held what is now worked out again. */
enum { ACTIVITY_BITS = 7, LEAVES = 8, IS_NEAR_ANIMAL = 16, OLD_BITS = 0xffe0 };
enum {
    IS_CONFINED = 32,
    HAS_HEAD_START = 64,
    IS_STEPPING_ASIDE = 128,
    OR_NEAREST = 256,
    IS_RECALLED = 512,
    FINDS_GOAL_FULL = 1024,
    IS_LOOKING = 2048,
    IS_QUEUEING = 4096,
    IS_SHUT_OUT = 8192,
    HAS_WAITED = 16384
};

static uint32_t packed_status(const Walker *walker) {
    const Person *person = walker->person;
    const uint32_t alerts = alerts_in(walker->arrays)[walker->place];
    return person->activity | person->trip.leaves * LEAVES |
           !!(alerts & NEAR_ANIMAL) * IS_NEAR_ANIMAL | !!(alerts & LOOKS_ROUND) * IS_LOOKING |
           person->turn.is_confined * IS_CONFINED | person->turn.has_head_start * HAS_HEAD_START |
           person->turn.is_stepping_aside * IS_STEPPING_ASIDE |
           person->finds_goal_full * FINDS_GOAL_FULL | person->is_queueing * IS_QUEUEING |
           person->is_shut_out * IS_SHUT_OUT | person->has_waited * HAS_WAITED |
           person->trip.or_nearest * OR_NEAREST |
           (activity_of(walker->sim, person) != person->activity) * IS_RECALLED |
           (uint32_t)person->stalls << 16;
}

static void unpack_status(drove_sim *sim, const Walker *walker, uint32_t status) {
    Person *person = walker->person;
    person->trip.leaves = status & LEAVES;
    person->trip.or_nearest = status & OR_NEAREST;
    alerts_in(walker->arrays)[walker->place] |=
        !!(status & IS_NEAR_ANIMAL) * NEAR_ANIMAL | !!(status & IS_LOOKING) * LOOKS_ROUND;
    person->turn.is_confined = status & IS_CONFINED;
    person->turn.has_head_start = status & HAS_HEAD_START;
    person->turn.is_stepping_aside = status & IS_STEPPING_ASIDE;
    person->finds_goal_full = status & FINDS_GOAL_FULL;
    person->is_queueing = status & IS_QUEUEING;
    person->is_shut_out = status & IS_SHUT_OUT;
    person->has_waited = status & HAS_WAITED;
    person->stalls = (uint16_t)(status >> 16);
    person->activity = status & ACTIVITY_BITS;
    person->goal_mark = mark_of_goal(&sim->router, person->trip.goal) - !!(status & IS_RECALLED);
    if (person->activity == CROSSING) walker->arrays->radius[walker->place] = 0;
    if (person->activity == LEAVING || person->events || person->trip.goes_on)
        note_events(walker, 0);
    drove_count_person(sim, person, 1);
}

static void take_trip(Archive *archive, drove_sim *sim, const Walker *walker) {
    Person *person = walker->person;
    Trip *trip = &person->trip;
    drove_expect(archive,
                 trip->goal == DROVE_OWN_GOAL ||
                     (trip->goal < sim->router.goal_count && !trip->is_idle),
                 "goal");
    drove_expect(archive, trip->speed >= 0 && trip->speed <= DROVE_MAX_WALKING_SPEED, "person");
    if (!is_valid(archive)) return;
    person->radius = radius_of(walker);
    trip->target = drove_join_target(&sim->router, trip->goal, trip->own_goal, person->radius);
    drove_expect_memory(archive, trip->target != NO_TARGET);
}

static void serialize_direction(Archive *archive, Vec *direction) {
    drove_serialize_columns(archive, &direction->x, &direction->y, 2);
}

static void serialize_progress(Archive *archive, Person *person) {
    Turn *turn = &person->turn;
    uint32_t counts = person->idle | (uint32_t)turn->calm << 16 | (uint32_t)turn->giving_way << 24;
    drove_serialize_word(archive, &counts);
    person->idle = (uint16_t)counts;
    turn->calm = (uint8_t)(counts >> 16);
    turn->giving_way = (uint8_t)(counts >> 24);
    drove_serialize_word(archive, &turn->ticket);
    drove_serialize_long(archive, &turn->heard);
    drove_serialize_long(archive, &turn->claim);
    drove_serialize_word(archive, &person->to_go);
    drove_serialize_word(archive, &person->nearest);
    drove_expect(archive, person->to_go >= 0 && person->nearest >= 0, "person");
    serialize_direction(archive, &person->bearing);
    serialize_direction(archive, &person->faced);
    serialize_direction(archive, &person->facing);
}

static void serialize_flags(Archive *archive, Person *person) {
    uint32_t flags = person->events | person->trip.is_idle << 8 | person->is_near_giant << 9 |
                     person->goes_straight << 10 | person->is_thrown << 11 |
                     person->is_watchful << 12 | person->trip.goes_on << 13 |
                     person->is_in_line << 14 | person->is_due << 15 |
                     (uint32_t)person->until_gate << 16;
    drove_serialize_word(archive, &flags);
    person->events = (uint8_t)flags;
    person->trip.is_idle = flags >> 8 & 1;
    person->is_near_giant = flags >> 9 & 1;
    person->goes_straight = flags >> 10 & 1;
    person->is_thrown = flags >> 11 & 1;
    person->is_watchful = flags >> 12 & 1;
    person->trip.goes_on = flags >> 13 & 1;
    person->is_in_line = flags >> 14 & 1;
    person->is_due = flags >> 15 & 1;
    person->until_gate = (uint8_t)(flags >> 16);
}

static void serialize_unit(Archive *archive, const Walker *walker) {
    Person *person = walker->person;
    Trip *trip = &person->trip;
    Traits traits = {trip->mass, trip->turn_degrees, trip->priority, trip->group};
    float *walked = &walked_in(walker->arrays)[walker->place];
    void *words[] = {&traits.mass,
                     &traits.turn_degrees,
                     &traits.priority,
                     &traits.group,
                     walked,
                     &person->looming,
                     &alerts_in(walker->arrays)[walker->place]};
    for (size_t n = 0; n < sizeof words / sizeof words[0]; n++)
        drove_serialize_word(archive, words[n]);
    drove_expect(archive, *walked >= 0 && drove_set_traits(trip, traits, "", 0, NULL) == DROVE_OK,
                 "person");
    serialize_flags(archive, person);
    uint32_t stairs = trip->stairs_up | (uint32_t)trip->stairs_down << 16;
    drove_serialize_word(archive, &stairs);
    drove_expect(archive,
                 drove_set_stair_speeds(trip, stair_speed(stairs & UINT16_MAX),
                                        stair_speed(stairs >> 16), 0, NULL) == DROVE_OK,
                 "person");
    serialize_direction(archive, &trip->stance);
    drove_serialize_vec(archive, &person->sidestep, 2 * DROVE_MAX_WALKING_SPEED);
    drove_serialize_vec(archive, &person->thrown, 2 * DROVE_MAX_WALKING_SPEED);
}

static void load_masses(Archive *archive, drove_sim *sim) {
    const Population *people = &sim->people;
    for (const Member *member = people->members;
         is_valid(archive) && member && member < people->members + people->count; member++) {
        const float *mass = &people_of(sim)[member->record].trip.mass;
        const drove_agents one = {.size = sizeof one, .count = 1, .mass = drove_strided(mass, 0)};
        if (*mass != 1)
            archive->status =
                drove_flock_write(people->flock, &member->handle, &one, archive->error);
    }
}

/* For a format that lacks it. Whoever had arrived stays where they are. */
static void make_up_progress(const Walker *walker, uint32_t activity) {
    Person *person = walker->person;
    person->crossing_steps = 0;
    person->trip.mass = 1;
    person->nearest = INFINITY;
    person->faced = person->facing = unit(velocity_of_walker(walker));
    if (is_zero(person->facing)) person->faced = person->facing = (Vec){1, 0};
    if (activity == RESTING) person->spot = where_is(walker);
}

static void serialize_person(Archive *archive, drove_sim *sim, const Walker *walker) {
    const drove_arrays *a = walker->arrays;
    uint32_t i = walker->place;
    Trip *trip = &walker->person->trip;
    uint32_t status = is_loading(archive) ? 0 : packed_status(walker);
    drove_serialize_columns(archive, &a->vx[i], &a->vy[i], 2 * DROVE_MAX_WALKING_SPEED);
    drove_serialize_columns(archive, &a->wanted_x[i], &a->wanted_y[i], 2 * DROVE_MAX_WALKING_SPEED);
    drove_serialize_point(archive, &trip->own_goal);
    drove_serialize_point(archive, &walker->person->spot);
    drove_serialize_word(archive, &trip->goal);
    drove_serialize_word(archive, &walker->person->crossing_steps);
    drove_serialize_word(archive, &trip->speed);
    drove_serialize_word(archive, &status);
    if (archive->format >= ROUTES_FORMAT) {
        serialize_progress(archive, walker->person);
        serialize_unit(archive, walker);
    } else {
        status &= ~(uint32_t)OLD_BITS;
        make_up_progress(walker, status & ACTIVITY_BITS);
    }
    if (!is_loading(archive)) return;
    take_trip(archive, sim, walker);
    if (is_valid(archive)) unpack_status(sim, walker, status);
}

void drove_serialize_travellers(Archive *archive, drove_sim *sim) {
    drove_close_up_members(&sim->people);
    for (uint32_t n = 0; n < sim->people.count && is_valid(archive); n++)
        drove_serialize_traveller(archive, &people_of(sim)[sim->people.members[n].record].way);
}

void drove_route_loaded_people(Archive *archive, drove_sim *sim) {
    InOrder all = drove_members_in_order(&sim->people);
    for (uint32_t i = 0; i < sim->people.count; i++)
        drove_expect_memory(
            archive, drove_share_target(&sim->router,
                                        person_at(sim, &all.arrays, all.places[i])->trip.target));
    drove_renew_fields(&sim->router, sim->people.flock, NO_WORK_LIMIT);
    for (uint32_t n = 0; n < sim->people.count && is_valid(archive); n++) {
        const Walker walker = walker_at(sim, &all.arrays, all.places[n], 0);
        const Journey journey = journey_of(&walker);
        walker.person->way = NEW_TRAVELLER;
        if (walker.person->activity != SETTLING)
            drove_plot_journey(&journey, &walker.person->way, where_is(&walker), &(Work){0});
    }
}

/* In order of id. The kernel's own order follows from that and the positions. */
void drove_serialize_people(Archive *archive, drove_sim *sim) {
    uint32_t has_people = has_had_people(sim);
    drove_serialize_count(archive, &has_people, 1, 0);
    if (!has_people) return;
    if (is_loading(archive)) archive->status = drove_start_crowd(sim, archive->error);
    Crowd *crowd = sim->crowd;
    Population *people = &sim->people;
    if (!crowd) return;
    drove_serialize_goals(archive, &sim->router);
    if (archive->format < ROUTES_FORMAT) skip_route_fields(archive, sim->ground->gate_count);
    uint32_t count = people->count;
    drove_serialize_count(archive, &count, DROVE_MAX_AGENTS, WORDS_PER_PERSON);
    if (is_loading(archive))
        load_bodies(archive, sim, count);
    else
        save_bodies(archive, sim);
    drove_serialize_word(archive, &people->next_id);
    drove_serialize_long(archive, &crowd->left);
    InOrder all = drove_members_in_order(people);
    for (uint32_t n = 0; n < people->count && is_valid(archive); n++) {
        Walker walker = walker_at(sim, &all.arrays, all.places[n], 0);
        walker.person->id = drove_serialize_id(archive, people, n);
        serialize_person(archive, sim, &walker);
    }
    drove_finish_ids(archive, people);
    if (is_loading(archive)) load_masses(archive, sim);
    drove_count_activities(sim);
}
