#include "save/contents.h"

#include "api/course.h"
#include "dog/dog.h"
#include "save/dogs.h"
#include "save/images.h"
#include "save/people.h"
#include "save/places.h"
#include "save/profiles.h"
#include "sheep/add.h"
#include "sheep/breed.h"
#include "sheep/parameters.h"
#include "state/scratch.h"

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
    drove_serialize_gates(archive, sim->ground, sim->gate_open);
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

enum { WORDS_PER_SHEEP = 12 };

static void serialize_sheep(Archive *archive, drove_sim *sim, const SheepColumns *columns,
                            uint32_t i) {
    const drove_arrays *a = &columns->kernel;
    Vec at = position_of(columns, i);
    drove_serialize_word(archive, &columns->id[i]);
    drove_serialize_body(archive, &at, "sheep", columns->id[i]);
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
}

static void append_blank_sheep(Archive *archive, drove_sim *sim, uint32_t count) {
    Vec *nowhere = drove_heap_allocate(&sim->heap, count * (uint64_t)sizeof *nowhere);
    drove_expect_memory(
        archive, nowhere && drove_append_sheep(sim, memset(nowhere, 0, count * sizeof *nowhere),
                                               count, NULL) == DROVE_OK);
    drove_heap_free(&sim->heap, nowhere);
}

/* In order of id. */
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

static void swap_floats(float *a, float *b) {
    float was = *a;
    *a = *b;
    *b = was;
}

/* Sorts the flock by where its sheep were, which sim->order has by index, and puts them back. */
static void restore_order(Archive *archive, drove_sim *sim) {
    SheepColumns columns = drove_sheep_columns(sim);
    for (uint32_t i = 0; i < columns.count; i++) {
        swap_floats(&columns.kernel.x[i], &sim->order.x[i]);
        swap_floats(&columns.kernel.y[i], &sim->order.y[i]);
    }
    drove_flock_bin(sim->flock);
    columns = drove_sheep_columns(sim);
    float *present = sim->scratch;
    float *const axes[][2] = {{columns.kernel.x, sim->order.x}, {columns.kernel.y, sim->order.y}};
    for (size_t axis = 0; axis < 2; axis++) {
        for (uint32_t i = 0; i < columns.count; i++)
            present[i] = axes[axis][1][columns.kernel.index[i]];
        memcpy(axes[axis][1], axes[axis][0], columns.count * sizeof(float));
        memcpy(axes[axis][0], present, columns.count * sizeof(float));
    }
    sim->order.is_kept = drove_flock_keep_order(sim->flock);
    drove_expect(archive, sim->order.is_kept, "order of sheep");
}

/* The order of sums follows from where the sheep were when they were last sorted. */
static void serialize_order(Archive *archive, drove_sim *sim) {
    uint32_t is_kept = sim->order.is_kept;
    drove_serialize_count(archive, &is_kept, sim->count > 0, 0);
    if (!is_kept) return;
    SheepColumns columns = drove_sheep_columns(sim);
    const uint32_t *places = places_scratch(sim, &columns);
    for (uint32_t n = 0; n < columns.count && is_valid(archive); n++) {
        uint32_t i = places[n];
        Vec was = {sim->order.x[i], sim->order.y[i]};
        drove_serialize_point(archive, &was);
        drove_expect(archive,
                     archive->is_laid_anew || distance(was, position_of(&columns, i)) <= SKIN,
                     "order of sheep");
        sim->order.x[i] = was.x;
        sim->order.y[i] = was.y;
    }
    /* On another origin the cells differ anyway, and rounding may break the promise. */
    if (is_loading(archive) && is_valid(archive) && same_point(archive->shift, (Vec){0, 0}) &&
        !archive->is_laid_anew)
        restore_order(archive, sim);
}

static void serialize_steps(Archive *archive, drove_sim *sim) {
    drove_serialize_long(archive, &sim->steps);
}

void drove_serialize_contents(Archive *archive, drove_sim *sim) {
    static const Section sections[] = {
        {1, serialize_steps},        {1, serialize_breed},        {1, serialize_course},
        {1, serialize_grass},        {1, drove_serialize_dogs},   {1, serialize_flock},
        {2, serialize_characters},   {2, serialize_order},        {2, drove_serialize_dogs_work},
        {2, drove_serialize_people}, {3, drove_serialize_images}, {4, drove_serialize_profiles},
    };
    drove_serialize_sections(archive, sections, sizeof sections / sizeof sections[0], sim);
    if (is_loading(archive) && is_valid(archive) && archive->format == 1)
        drove_expect_memory(archive, drove_renew_goal(sim, sim->pen_outline, sim->waypoints));
}
