#include "save/people.h"

#include "people/people.h"
#include "save/members.h"
#include "save/places.h"

static void serialize_goals(Archive *archive, drove_sim *sim) {
    Crowd *crowd = sim->crowd;
    uint32_t count = crowd->goal_count;
    drove_serialize_count(archive, &count, DROVE_MAX_AGENTS, 3);
    drove_expect_memory(archive,
                        drove_heap_reserve(&sim->heap, (void **)&crowd->goals,
                                           &crowd->goal_capacity, count, sizeof *crowd->goals));
    for (uint32_t g = 0; g < count && is_valid(archive); g++) {
        Outline outline = is_loading(archive) ? (Outline){0} : outline_of(&crowd->goals[g]);
        drove_serialize_place(archive, &sim->heap, &outline);
        if (!is_loading(archive)) continue;
        drove_expect(archive, outline.count == 1 || outline.count >= 3, "goal");
        if (!is_valid(archive))
            drove_heap_free(&sim->heap, outline.corners);
        else if (drove_destination_from(&sim->heap, outline, &crowd->goals[g]))
            crowd->goal_count++;
        else
            drove_expect_memory(archive, false);
    }
}

/* The goal whose area it is, or DROVE_OWN_GOAL for a point. */
static uint32_t goal_of_field(const Crowd *crowd, const RouteField *field) {
    for (uint32_t g = 0; field->destination.area && g < crowd->goal_count; g++)
        if (crowd->goals[g].area == field->destination.area) return g;
    return DROVE_OWN_GOAL;
}

/* Which points share a field depends on the order in which they came, so that is saved too. */
static void serialize_fields(Archive *archive, Crowd *crowd) {
    enum { FREE_SLOT = RADIUS_CLASSES };
    Router *router = &crowd->router;
    uint32_t count = router->field_count;
    drove_serialize_count(archive, &count,
                          router->barriers.ground->wall_count ? DROVE_MAX_AGENTS : 0, 4);
    for (uint32_t f = 0; f < count && is_valid(archive); f++) {
        RouteField field = is_loading(archive) ? (RouteField){0} : router->fields[f];
        uint32_t radius_class =
            field.roadmap ? drove_radius_class(field.roadmap->radius) : FREE_SLOT;
        uint32_t goal = goal_of_field(crowd, &field);
        drove_serialize_count(archive, &radius_class, FREE_SLOT, 0);
        drove_serialize_word(archive, &goal);
        drove_serialize_point(archive, &field.destination.point);
        drove_expect(archive, goal == DROVE_OWN_GOAL || goal < crowd->goal_count, "route");
        if (is_loading(archive) && is_valid(archive) && radius_class != FREE_SLOT)
            drove_expect_memory(
                archive,
                drove_add_field(router, f,
                                destination_of(crowd, &(Trip){.goal = goal,
                                                              .own_goal = field.destination.point}),
                                radius_class));
        if (is_valid(archive) && radius_class != FREE_SLOT)
            drove_serialize_gates(archive, router->barriers.ground, router->fields[f].gates);
    }
    if (is_loading(archive) && is_valid(archive)) drove_fill_new_routes(router);
}

static void serialize_refill(Archive *archive, Router *router) {
    Refill *refill = &router->refill;
    uint32_t has_begun = is_refilling(router);
    drove_serialize_word(archive, &refill->field);
    bool can_refill = refill->direction && refill->field < router->field_count &&
                      router->fields[refill->field].roadmap;
    drove_serialize_count(archive, &has_begun, can_refill, 0);
    if (!has_begun) return;
    uint64_t work = refill->fill.work.done;
    drove_serialize_gates(archive, router->barriers.ground, refill->gates);
    drove_serialize_work(archive, &work);
    if (!is_loading(archive) || !is_valid(archive)) return;
    drove_begin_refill(router, refill->gates);
    drove_fill_field(&refill->fill, router->directions, work);
}

enum { WORDS_PER_PERSON = 16 };

static void save_bodies(Archive *archive, Population *people) {
    InOrder all = drove_members_in_order(people);
    for (uint32_t n = 0; n < people->count; n++) {
        uint32_t i = all.places[n];
        drove_serialize_body(archive, &(Vec){all.arrays.x[i], all.arrays.y[i]}, "person", n);
        drove_serialize_word(archive, &(float){all.arrays.radius[i]});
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
        drove_expect_memory(archive, drove_add_members(&sim->heap, &sim->people, positions, radii,
                                                       count, &added, NULL) == DROVE_OK);
    drove_heap_free(&sim->heap, positions);
}

/* The format has a person's small fields in one word. The activity is lowest, and the low byte of
 * the id comes before the stalls. */
enum { ACTIVITY_BITS = 7, LEAVES = 8, NEAR_ANIMAL = 16, SHARES_FIELD = 32, GIVES_WAY = 64 };
enum { IS_STAYING = 128, EASES_GOAL = MAX_STALLS + 1 };

static uint32_t packed_status(const Walker *walker) {
    const Person *person = walker->person;
    uint32_t stalls = person->eases_goal ? EASES_GOAL : person->stalls;
    return person->activity | person->trip.leaves * LEAVES | person->gives_way * GIVES_WAY |
           near_animal_in(walker->arrays)[walker->place] * NEAR_ANIMAL |
           person->shares_field * SHARES_FIELD | person->is_staying * IS_STAYING |
           (person->id & 0xff) << 8 | stalls << 16;
}

static void unpack_status(const Walker *walker, uint32_t status) {
    Person *person = walker->person;
    person->trip.leaves = status & LEAVES;
    near_animal_in(walker->arrays)[walker->place] = (status & NEAR_ANIMAL) != 0;
    person->shares_field = status & SHARES_FIELD;
    person->gives_way = status & GIVES_WAY;
    person->eases_goal = status >> 16 == EASES_GOAL;
    person->stalls = (uint16_t)min_u32(status >> 16, MAX_STALLS);
    set_activity(walker, status & ACTIVITY_BITS);
    drove_count_staying(walker->sim->crowd, person);
}

static void check_trip(Archive *archive, const Crowd *crowd, const Trip *trip) {
    const Router *router = &crowd->router;
    uint32_t field = trip->route_field;
    bool has_field = field < router->field_count && router->fields[field].roadmap;
    drove_expect(archive, trip->goal == DROVE_OWN_GOAL || trip->goal < crowd->goal_count, "goal");
    drove_expect(archive, has_field || field == NO_FIELD, "route");
    drove_expect(archive, trip->speed >= 0 && trip->speed <= DROVE_MAX_WALKING_SPEED, "person");
}

static void serialize_person(Archive *archive, const Walker *walker) {
    const drove_arrays *a = walker->arrays;
    uint32_t i = walker->place;
    Trip *trip = &walker->person->trip;
    uint32_t status = packed_status(walker);
    drove_serialize_columns(archive, &a->vx[i], &a->vy[i], 2 * DROVE_MAX_WALKING_SPEED);
    drove_serialize_columns(archive, &a->wanted_x[i], &a->wanted_y[i], 2 * DROVE_MAX_WALKING_SPEED);
    drove_serialize_point(archive, &trip->own_goal);
    drove_serialize_point(archive, &walker->person->spot);
    drove_serialize_word(archive, &trip->goal);
    drove_serialize_word(archive, &trip->route_field);
    drove_serialize_word(archive, &trip->speed);
    drove_serialize_word(archive, &status);
    if (!is_loading(archive)) return;
    check_trip(archive, walker->sim->crowd, trip);
    drove_expect(archive, (status & ACTIVITY_BITS) < ACTIVITIES, "person");
    if (is_valid(archive)) unpack_status(walker, status);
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
    serialize_goals(archive, sim);
    serialize_fields(archive, crowd);
    serialize_refill(archive, &crowd->router);
    uint32_t count = people->count;
    drove_serialize_count(archive, &count, DROVE_MAX_AGENTS, WORDS_PER_PERSON);
    if (is_loading(archive)) {
        load_bodies(archive, sim, count);
        crowd->doing[WALKING] = people->count;
    } else {
        save_bodies(archive, people);
    }
    drove_serialize_word(archive, &people->next_id);
    drove_serialize_long(archive, &crowd->left);
    InOrder all = drove_members_in_order(people);
    for (uint32_t n = 0; n < people->count && is_valid(archive); n++) {
        Walker walker = walker_at(sim, &all.arrays, all.places[n], 0);
        walker.person->id = drove_serialize_id(archive, people, n);
        serialize_person(archive, &walker);
    }
    drove_finish_ids(archive, people);
    drove_count_activities(sim);
}
