#include "save/contents.h"

#include "api/course.h"
#include "dog/dog.h"
#include "dog/network.h"
#include "save/people.h"
#include "save/places.h"
#include "sheep/add.h"
#include "sheep/breed.h"
#include "sheep/parameters.h"
#include "state/scratch.h"

#include <stdio.h>

enum { NAME_BYTES = 32 };

/* By name, so that a parameter added later keeps its default when an older save is loaded. */
static void serialize_parameters(Archive *archive, const Parameter *list, void *owner) {
    uint32_t count = 0;
    while (list[count].name) count++;
    drove_serialize_count(archive, &count, count, 2);
    for (uint32_t p = 0; p < count; p++) {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "%s", list[p].name);
        drove_serialize_name(archive, name, sizeof name);
        const Parameter *parameter = drove_find_parameter(list, name);
        drove_expect(archive, parameter != NULL, "parameter");
        if (parameter) drove_serialize_word(archive, value_in(owner, parameter));
    }
}

static void serialize_breed(Archive *archive, drove_sim *sim) {
    Breed breed = sim->breed;
    serialize_parameters(archive, drove_trait_parameters, &breed.traits);
    drove_serialize_count(archive, &breed.state_count, DROVE_MAX_STATES, 2);
    for (drove_state *state = breed.states; state < breed.states + breed.state_count; state++) {
        drove_serialize_name(archive, state->name, sizeof state->name);
        serialize_parameters(archive, drove_state_parameters, state);
    }
    drove_serialize_count(archive, &breed.transition_count, DROVE_MAX_TRANSITIONS, 3);
    for (drove_transition *t = breed.transitions; t < breed.transitions + breed.transition_count;
         t++) {
        if (is_loading(archive)) drove_transition_init(t, sizeof *t);
        drove_serialize_word(archive, &t->from);
        drove_serialize_word(archive, &t->to);
        serialize_parameters(archive, drove_transition_parameters, t);
    }
    if (is_loading(archive) && is_valid(archive))
        archive->status = drove_apply_breed(sim, &breed, archive->error);
}

static void serialize_course(Archive *archive, drove_sim *sim) {
    for (uint32_t gate_slot = 1; gate_slot <= sim->ground->gate_count; gate_slot++) {
        uint32_t open = sim->gate_open[gate_slot];
        drove_serialize_word(archive, &open);
        sim->gate_open[gate_slot] = open != 0;
    }
    drove_serialize_outline(archive, &sim->heap, &sim->waypoints);
    Outline pen = sim->pen_outline;
    drove_serialize_outline(archive, &sim->heap, &pen);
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

static void serialize_path(Archive *archive, Path *path) {
    drove_serialize_point(archive, &path->planned_for);
    drove_serialize_word(archive, &path->age);
    drove_serialize_word(archive, &path->outcome);
    drove_serialize_count(archive, &path->count, MAX_PATH_POINTS, 2);
    drove_serialize_count(archive, &path->next, path->count ? path->count - 1 : 0, 0);
    for (uint32_t p = 0; p < path->count; p++) drove_serialize_point(archive, &path->points[p]);
}

/* Every policy takes at least this many words, as it did in format 1. */
enum { POLICY_WORDS = 18 };

static void serialize_policy_state(Archive *archive, Dog *dog) {
    size_t end = archive->used + POLICY_WORDS * sizeof(uint32_t);
    if (dog->policy && dog->policy->serialize) dog->policy->serialize(archive, dog->state);
    while (archive->used < end && is_valid(archive)) drove_serialize_word(archive, &(uint32_t){0});
}

static void serialize_policy_name(Archive *archive, Heap *heap, Dog *dog) {
    char name[NAME_BYTES] = "";
    if (dog->policy) snprintf(name, sizeof name, "%s", dog->policy->name);
    drove_serialize_name(archive, name, sizeof name);
    for (uint32_t p = 0; is_loading(archive) && drove_policy_number(p); p++)
        if (!strcmp(drove_policy_number(p)->name, name))
            drove_expect_memory(archive, drove_attach_policy(heap, dog, drove_policy_number(p)));
}

static void serialize_network(Archive *archive, Heap *heap, drove_network **network) {
    drove_network shape = *network ? **network : (drove_network){.size = sizeof shape};
    drove_serialize_count(archive, &shape.layers, DROVE_MAX_LAYERS, 1);
    if (!shape.layers) return;
    for (uint32_t layer = 0; layer < shape.layers; layer++)
        drove_serialize_word(archive, &shape.widths[layer]);
    if (is_loading(archive))
        drove_expect_memory(archive, (*network = drove_new_network(heap, &shape)) != NULL);
    if (!*network) return;
    for (uint32_t w = 0, count = drove_weight_count(&shape); w < count; w++)
        drove_serialize_word(archive, &weights_after(*network)[w]);
    drove_expect(archive, drove_check_network(*network, NULL) == DROVE_OK, "network");
}

static void serialize_dog(Archive *archive, drove_sim *sim, Dog *dog) {
    drove_serialize_word(archive, &dog->id);
    serialize_policy_name(archive, &sim->heap, dog);
    drove_serialize_point(archive, &dog->body.at);
    drove_serialize_point(archive, &dog->body.was_at);
    drove_serialize_point(archive, &dog->target);
    drove_serialize_vec(archive, &dog->body.heading, 1.001f);
    drove_serialize_vec(archive, &dog->body.velocity, DROVE_MAX_MAGNITUDE);
    drove_serialize_word(archive, &dog->top_speed);
    drove_serialize_word(archive, &dog->loops);
    drove_serialize_word(archive, &dog->leg);
    drove_serialize_outline(archive, &sim->heap, &dog->patrol_path);
    serialize_path(archive, &dog->path);
    serialize_policy_state(archive, dog);
    serialize_network(archive, &sim->heap, &dog->network);
    bool in_order =
        dog->id < sim->pack->next_id && (dog == sim->pack->dogs || dog->id > dog[-1].id);
    drove_expect(archive, dog->policy && in_order && dog->top_speed >= 0, "dog");
    drove_expect_walkable(archive, sim->ground, dog->body.at, "dog", dog->id);
}

static void serialize_dogs(Archive *archive, drove_sim *sim) {
    uint32_t count = sim->pack->count;
    drove_serialize_word(archive, &sim->pack->next_id);
    drove_serialize_count(archive, &count, DROVE_MAX_DOGS, 1);
    for (uint32_t d = 0; d < count && is_valid(archive); d++) {
        if (is_loading(archive)) drove_expect_memory(archive, drove_new_dog(sim) != NULL);
        if (is_valid(archive)) serialize_dog(archive, sim, &sim->pack->dogs[d]);
    }
}

enum { WORDS_PER_SHEEP = 12 };

static void serialize_sheep(Archive *archive, drove_sim *sim, const SheepColumns *columns,
                            uint32_t i) {
    const drove_arrays *a = &columns->kernel;
    Vec at = position_of(columns, i);
    drove_serialize_word(archive, &columns->id[i]);
    drove_serialize_point(archive, &at);
    a->x[i] = at.x;
    a->y[i] = at.y;
    drove_serialize_columns(archive, &a->vx[i], &a->vy[i], DROVE_MAX_MAGNITUDE);
    drove_serialize_columns(archive, &a->force_x[i], &a->force_y[i], 1e4f * DROVE_MAX_MAGNITUDE);
    drove_serialize_word(archive, &columns->to_herd[i]);
    drove_serialize_word(archive, &a->max_speed[i]);
    drove_serialize_word(archive, &columns->state[i]);
    drove_serialize_word(archive, &columns->alarm[i]);
    drove_serialize_word(archive, &columns->change[i]);
    if (!is_loading(archive)) return;
    sim->ids[i] = columns->id[i];
    drove_expect(archive,
                 columns->id[i] < sim->next_id && (i == 0 || columns->id[i] > columns->id[i - 1]),
                 "sheep id");
    drove_expect(archive,
                 columns->state[i] < sim->breed.state_count && columns->alarm[i] >= 0 &&
                     columns->alarm[i] <= 1,
                 "sheep state");
    drove_expect(archive,
                 a->max_speed[i] >= 0 && a->max_speed[i] <= 100 &&
                     norm(velocity_of(columns, i)) > DROVE_REST_SPEED / 2,
                 "sheep speed");
    drove_expect_walkable(archive, sim->ground, at, "sheep", columns->id[i]);
}

static void append_blank_sheep(Archive *archive, drove_sim *sim, uint32_t count) {
    Vec *nowhere = drove_heap_allocate(&sim->heap, count * (uint64_t)sizeof *nowhere);
    drove_expect_memory(
        archive, nowhere && drove_append_sheep(sim, memset(nowhere, 0, count * sizeof *nowhere),
                                               count, NULL) == DROVE_OK);
    drove_heap_free(&sim->heap, nowhere);
}

/* In order of id. The kernel's own order follows from that and the positions. */
static void serialize_flock(Archive *archive, drove_sim *sim) {
    uint32_t count = sim->count;
    drove_serialize_count(archive, &count, DROVE_MAX_AGENTS, WORDS_PER_SHEEP);
    if (is_loading(archive)) append_blank_sheep(archive, sim, count);
    drove_serialize_word(archive, &sim->next_id);
    SheepColumns columns = drove_sheep_columns(sim);
    const uint32_t *places = places_scratch(sim, &columns);
    for (uint32_t n = 0; n < columns.count && is_valid(archive); n++)
        serialize_sheep(archive, sim, &columns, places[n]);
}

static void serialize_steps(Archive *archive, drove_sim *sim) {
    drove_serialize_long(archive, &sim->steps);
}

void drove_serialize_contents(Archive *archive, drove_sim *sim) {
    static const Section sections[] = {
        {1, serialize_steps},        {1, serialize_breed}, {1, serialize_course},
        {1, serialize_grass},        {1, serialize_dogs},  {1, serialize_flock},
        {2, drove_serialize_people},
    };
    drove_serialize_sections(archive, sections, sizeof sections / sizeof sections[0], sim);
    if (is_loading(archive) && is_valid(archive))
        drove_expect_memory(archive, drove_goal_for_dogs(sim, sim->pen_outline, sim->waypoints,
                                                         NULL, &sim->pack->goal));
}
