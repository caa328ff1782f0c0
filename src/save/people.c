#include "save/people.h"

#include "people/batch.h"
#include "save/places.h"

static void serialize_goals(Archive *archive, drove_sim *sim) {
    People *people = sim->people;
    uint32_t count = people->goal_count;
    drove_serialize_count(archive, &count, DROVE_MAX_AGENTS, 3);
    drove_expect_memory(archive,
                        drove_heap_reserve(&sim->heap, (void **)&people->goals,
                                           &people->goal_capacity, count, sizeof *people->goals));
    for (uint32_t g = 0; g < count && is_valid(archive); g++) {
        Outline outline = is_loading(archive) ? (Outline){0} : outline_of(&people->goals[g]);
        drove_serialize_place(archive, &sim->heap, &outline);
        if (!is_loading(archive)) continue;
        drove_expect(archive, outline.count == 1 || outline.count >= 3, "goal");
        if (!is_valid(archive))
            drove_heap_free(&sim->heap, outline.corners);
        else if (drove_destination_from(&sim->heap, outline, &people->goals[g]))
            people->goal_count++;
        else
            drove_expect_memory(archive, false);
    }
}

/* The goal whose area it is, or DROVE_OWN_GOAL for a point. */
static uint32_t goal_of_field(const People *people, const RouteField *field) {
    for (uint32_t g = 0; field->destination.area && g < people->goal_count; g++)
        if (people->goals[g].area == field->destination.area) return g;
    return DROVE_OWN_GOAL;
}

/* Which points share a field depends on the order in which they came, so that is saved too. */
static void serialize_fields(Archive *archive, People *people) {
    enum { FREE_SLOT = RADIUS_CLASSES };
    Router *router = &people->router;
    uint32_t count = router->field_count;
    drove_serialize_count(archive, &count,
                          router->barriers.ground->wall_count ? DROVE_MAX_AGENTS : 0, 4);
    for (uint32_t f = 0; f < count && is_valid(archive); f++) {
        RouteField field = is_loading(archive) ? (RouteField){0} : router->fields[f];
        uint32_t radius_class =
            field.roadmap ? drove_radius_class(field.roadmap->radius) : FREE_SLOT;
        uint32_t goal = goal_of_field(people, &field);
        drove_serialize_count(archive, &radius_class, FREE_SLOT, 0);
        drove_serialize_word(archive, &goal);
        drove_serialize_point(archive, &field.destination.point);
        drove_expect(archive, goal == DROVE_OWN_GOAL || goal < people->goal_count, "route");
        if (is_loading(archive) && is_valid(archive) && radius_class != FREE_SLOT)
            drove_expect_memory(
                archive,
                drove_add_field(
                    router, f,
                    destination_of(people, (Aim){goal, field.destination.point, {0, 0}, 0}),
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
    bool can_refill =
        refill->way && refill->field < router->field_count && router->fields[refill->field].roadmap;
    drove_serialize_count(archive, &has_begun, can_refill, 0);
    if (!has_begun) return;
    uint64_t work = refill->fill.work.done;
    drove_serialize_gates(archive, router->barriers.ground, refill->gates);
    drove_serialize_work(archive, &work);
    if (!is_loading(archive) || !is_valid(archive)) return;
    drove_begin_refill(router, refill->gates);
    drove_fill_field(&refill->fill, router->ways, work);
}

enum { WORDS_PER_PERSON = 16 };

/* The kernel takes these as people are added, so they come before the rest. */
static void serialize_bodies(Archive *archive, drove_sim *sim, uint32_t count) {
    PeopleColumns columns = drove_people_columns(sim->people);
    Vec *positions =
        is_loading(archive)
            ? drove_heap_allocate(&sim->heap, count * (uint64_t)(sizeof(Vec) + sizeof(float)))
            : NULL;
    float *radii = positions ? (float *)(positions + count) : NULL;
    drove_expect_memory(archive, positions || !is_loading(archive));
    for (uint32_t n = 0; n < count && is_valid(archive); n++) {
        Vec at = positions ? (Vec){0, 0} : person_at(&columns, columns.aims[n].place);
        float radius = positions ? 0 : columns.kernel.radius[columns.aims[n].place];
        drove_serialize_body(archive, &at, "person", n);
        drove_serialize_word(archive, &radius);
        if (!positions) continue;
        drove_expect(archive, is_walker_radius(radius), "radius");
        positions[n] = at;
        radii[n] = radius;
    }
    if (positions && is_valid(archive))
        drove_expect_memory(archive,
                            drove_append_people(sim, positions, radii, count, NULL) == DROVE_OK);
    drove_heap_free(&sim->heap, positions);
}

static void check_person(Archive *archive, const People *people, const PeopleColumns *columns,
                         uint32_t i) {
    const Router *router = &people->router;
    uint32_t field = columns->field[i];
    bool has_field = field < router->field_count && router->fields[field].roadmap;
    drove_expect(archive,
                 columns->ids[i] < people->next_id &&
                     (i == 0 || columns->ids[i] > columns->ids[i - 1]),
                 "person id");
    drove_expect(archive,
                 aim_of(columns, i)->goal == DROVE_OWN_GOAL ||
                     aim_of(columns, i)->goal < people->goal_count,
                 "goal");
    drove_expect(archive, has_field || field == NO_FIELD, "route");
    drove_expect(archive,
                 activity_of(columns, i) < ACTIVITIES && columns->speed[i] >= 0 &&
                     columns->speed[i] <= DROVE_MAX_WALKING_SPEED,
                 "person");
}

static void serialize_person(Archive *archive, People *people, const PeopleColumns *columns,
                             uint32_t i) {
    const drove_arrays *a = &columns->kernel;
    drove_serialize_word(archive, &columns->ids[a->index[i]]);
    drove_serialize_columns(archive, &a->vx[i], &a->vy[i], 2 * DROVE_MAX_WALKING_SPEED);
    drove_serialize_columns(archive, &a->wanted_x[i], &a->wanted_y[i], 2 * DROVE_MAX_WALKING_SPEED);
    drove_serialize_point(archive, &aim_of(columns, i)->point);
    drove_serialize_point(archive, &aim_of(columns, i)->spot);
    drove_serialize_word(archive, &aim_of(columns, i)->goal);
    drove_serialize_word(archive, &columns->field[i]);
    drove_serialize_word(archive, &columns->speed[i]);
    drove_serialize_word(archive, &columns->status[i]);
    if (!is_loading(archive)) return;
    check_person(archive, people, columns, i);
    if (!is_valid(archive)) return;
    columns->status[i] &= ~(uint32_t)COUNTED;
    drove_count_stayer(people, columns, i);
    people->doing[WALKING]--;
    people->doing[activity_of(columns, i)]++;
}

/* In order of id. The kernel's own order follows from that and the positions. */
void drove_serialize_people(Archive *archive, drove_sim *sim) {
    uint32_t has_people = has_had_people(sim);
    drove_serialize_count(archive, &has_people, 1, 0);
    if (!has_people) return;
    if (is_loading(archive)) archive->status = drove_start_people(sim, archive->error);
    People *people = sim->people;
    if (!people) return;
    serialize_goals(archive, sim);
    serialize_fields(archive, people);
    serialize_refill(archive, &people->router);
    uint32_t count = people->count;
    drove_serialize_count(archive, &count, DROVE_MAX_AGENTS, WORDS_PER_PERSON);
    PeopleColumns columns = drove_people_columns(people);
    for (uint32_t i = 0; i < columns.count; i++) aim_of(&columns, i)->place = i;
    serialize_bodies(archive, sim, count);
    drove_serialize_word(archive, &people->next_id);
    drove_serialize_long(archive, &people->left);
    columns = drove_people_columns(people);
    for (uint32_t n = 0; n < columns.count && is_valid(archive); n++)
        serialize_person(archive, people, &columns,
                         is_loading(archive) ? n : columns.aims[n].place);
}
