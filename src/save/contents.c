#include "save/contents.h"

#include "api/course.h"
#include "dog/dog.h"
#include "people/people.h"
#include "save/dogs.h"
#include "save/journeys.h"
#include "save/measures.h"
#include "save/members.h"
#include "save/people.h"
#include "save/places.h"
#include "save/profiles.h"
#include "save/queues.h"
#include "save/routes.h"
#include "save/sheep.h"
#include "save/timetable.h"
#include "sheep/breed.h"
#include "sheep/parameters.h"

#include <stdio.h>

/* Those that came with this format, by name. Later ones keep their defaults in an older save. */
static void serialize_parameters(Archive *archive, const Parameter *list, uint32_t format,
                                 void *owner) {
    const Parameter *first = list;
    while (first->name && first->format < format) first++;
    uint32_t count = 0;
    while (first[count].name && first[count].format == format) count++;
    drove_serialize_count(archive, &count, count, 2);
    for (uint32_t p = 0; p < count; p++) {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "%s", first[p].name);
        drove_serialize_name(archive, name, sizeof name);
        const Parameter *parameter = drove_find_parameter(list, name);
        drove_expect(archive, parameter != NULL, "parameter");
        if (parameter) drove_serialize_word(archive, value_in(owner, parameter));
    }
}

static void serialize_breed(Archive *archive, drove_sim *sim) {
    Breed breed = sim->breed;
    serialize_parameters(archive, drove_trait_parameters, 1, &breed.traits);
    drove_serialize_count(archive, &breed.state_count, DROVE_MAX_STATES, 2);
    for (drove_state *state = breed.states; state < breed.states + breed.state_count; state++) {
        drove_serialize_name(archive, state->name, sizeof state->name);
        serialize_parameters(archive, drove_state_parameters, 1, state);
    }
    drove_serialize_count(archive, &breed.transition_count, DROVE_MAX_TRANSITIONS, 3);
    for (drove_transition *t = breed.transitions; t < breed.transitions + breed.transition_count;
         t++) {
        if (is_loading(archive)) drove_transition_init(t, sizeof *t);
        drove_serialize_word(archive, &t->from);
        drove_serialize_word(archive, &t->to);
        serialize_parameters(archive, drove_transition_parameters, 1, t);
    }
    if (is_loading(archive) && is_valid(archive))
        archive->status = drove_apply_breed(sim, &breed, archive->error);
}

static void serialize_characters(Archive *archive, drove_sim *sim) {
    Breed breed = sim->breed;
    serialize_parameters(archive, drove_trait_parameters, 2, &breed.traits);
    for (drove_state *state = breed.states; state < breed.states + breed.state_count; state++)
        serialize_parameters(archive, drove_state_parameters, 2, state);
    if (is_loading(archive) && is_valid(archive))
        archive->status = drove_apply_breed(sim, &breed, archive->error);
}

static void serialize_course(Archive *archive, drove_sim *sim) {
    drove_serialize_open_gates(archive, &sim->router);
    drove_serialize_points(archive, &sim->heap, &sim->waypoints);
    Outline pen = sim->pen_outline;
    drove_serialize_place(archive, &sim->heap, &pen);
    if (is_loading(archive))
        drove_expect_memory(archive, drove_apply_pen(sim, pen, NULL) == DROVE_OK);
}

/* Only the squares that are not full. */
static void serialize_grass(Archive *archive, drove_sim *sim) {
    const Grass *grass = &sim->grass;
    uint32_t now = (uint32_t)sim->steps;
    uint32_t cells = grass->side * grass->side;
    uint32_t count = 0;
    uint32_t cell = 0;
    for (uint32_t c = 0; c < cells && !is_loading(archive); c++)
        count += steps_until_full(grass, grass->full_at[c], now) > 0;
    for (uint32_t c = 0; c < cells && is_loading(archive); c++) grass->full_at[c] = now;
    drove_serialize_count(archive, &count, cells, 2);
    for (uint32_t n = 0; n < count && is_valid(archive); n++, cell++) {
        uint32_t wait = 0;
        while (!is_loading(archive) && !(wait = steps_until_full(grass, grass->full_at[cell], now)))
            cell++;
        drove_serialize_word(archive, &cell);
        drove_serialize_word(archive, &wait);
        drove_expect(archive, cell < cells && wait <= grass->regrow_steps, "grass");
        uint32_t column = cell % grass->side;
        uint32_t row = cell / grass->side;
        if (is_valid(archive))
            *grass_cell(grass, along(archive->shift, (Vec){column + 0.5f, row + 0.5f},
                                     GRASS_CELL)) = now + wait;
    }
}

static void serialize_steps(Archive *archive, drove_sim *sim) {
    drove_serialize_long(archive, &sim->steps);
    sim->router.steps = sim->steps;
}

/* Nobody is pushed by the obstacles that are put back. */
static void serialize_routes(Archive *archive, drove_sim *sim) {
    const RouterOwner *owner = sim->router.owner;
    sim->router.owner = NULL;
    drove_serialize_site(archive, &sim->router);
    sim->router.owner = owner;
    if (is_loading(archive) && is_valid(archive))
        archive->status = owner->make_ready(sim, archive->error);
    if (!has_had_people(sim)) return;
    drove_serialize_routing(archive, &sim->router);
    drove_serialize_travellers(archive, sim);
}

void drove_serialize_contents(Archive *archive, drove_sim *sim) {
    static const Section sections[] = {
        {1, serialize_steps},
        {1, serialize_breed},
        {1, serialize_course},
        {1, serialize_grass},
        {1, drove_serialize_dogs},
        {1, drove_serialize_sheep},
        {2, serialize_characters},
        {2, drove_serialize_order},
        {2, drove_serialize_dogs_work},
        {2, drove_serialize_people},
        {3, drove_serialize_images},
        {4, drove_serialize_profiles},
        {ROUTES_FORMAT, drove_serialize_journeys},
        {4, drove_serialize_timetable},
        {ROUTES_FORMAT, drove_serialize_capacities},
        {ROUTES_FORMAT, serialize_routes},
        {ROUTES_FORMAT, drove_serialize_queues},
        {ROUTES_FORMAT, drove_serialize_measures},
        {ROUTES_FORMAT, drove_serialize_detours},
    };
    drove_serialize_sections(archive, sections, sizeof sections / sizeof sections[0], sim);
    if (!is_loading(archive) || !is_valid(archive)) return;
    drove_expect_memory(archive, drove_renew_goal(sim, sim->pen_outline, sim->waypoints));
    if (sim->crowd && (archive->format < ROUTES_FORMAT || archive->is_laid_anew))
        drove_route_loaded_people(archive, sim);
}
