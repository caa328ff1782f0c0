/* What a save holds, in order. A later format may only add to this behind a test of the version. */
#include "base/errors.h"
#include "course.h"
#include "dog/learned/network.h"
#include "save/archive.h"
#include "sheep/members.h"
#include "sheep/parameters.h"

#include <stdio.h>

#define ANYWHERE ((float)DROVE_MAX_RANGE + 1000)
enum { NAME_BYTES = 32 };

/* By name, so that a parameter added later keeps its default when an older save is loaded. */
static void pass_parameters(Archive *archive, const Parameter *list, void *owner) {
    uint32_t count = 0;
    while (list[count].name) count++;
    drove_pass_count(archive, &count, count, 2);
    for (uint32_t p = 0; p < count; p++) {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "%s", list[p].name);
        drove_pass_name(archive, name, sizeof name);
        const Parameter *parameter = drove_find_parameter(list, name);
        drove_expect(archive, parameter != NULL, "parameter");
        if (parameter) drove_pass_word(archive, value_in(owner, parameter));
    }
}

static void pass_breed(Archive *archive, drove_sim *sim) {
    Breed breed = sim->breed;
    pass_parameters(archive, drove_trait_parameters, &breed.traits);
    drove_pass_count(archive, &breed.state_count, DROVE_MAX_STATES, 2);
    for (drove_state *state = breed.states; state < breed.states + breed.state_count; state++) {
        drove_pass_name(archive, state->name, sizeof state->name);
        pass_parameters(archive, drove_state_parameters, state);
    }
    drove_pass_count(archive, &breed.transition_count, DROVE_MAX_TRANSITIONS, 3);
    for (drove_transition *t = breed.transitions; t < breed.transitions + breed.transition_count;
         t++) {
        if (is_loading(archive)) drove_transition_init(t, sizeof *t);
        drove_pass_word(archive, &t->from);
        drove_pass_word(archive, &t->to);
        pass_parameters(archive, drove_transition_parameters, t);
    }
    if (is_loading(archive) && is_sound(archive))
        archive->status = drove_adopt_breed(sim, &breed, archive->error);
}

static void pass_point(Archive *archive, Vec *at, Vec shift) {
    drove_pass_vec(archive, at, ANYWHERE);
    if (!same_point(shift, (Vec){0, 0})) *at = plus(*at, shift);
}

static void pass_outline(Archive *archive, Heap *heap, Outline *outline, Vec shift) {
    drove_pass_count(archive, &outline->count, DROVE_MAX_PATH, 2);
    if (is_loading(archive)) {
        outline->corners = drove_heap_allocate(heap, outline->count * sizeof(Vec));
        drove_expect_memory(archive, outline->corners != NULL);
        if (!outline->corners) outline->count = 0;
    }
    for (uint32_t i = 0; i < outline->count; i++) pass_point(archive, &outline->corners[i], shift);
}

static void pass_course(Archive *archive, drove_sim *sim, Vec shift) {
    for (uint32_t latch = 1; latch <= sim->ground->gate_count; latch++) {
        uint32_t open = sim->gate_open[latch];
        drove_pass_word(archive, &open);
        sim->gate_open[latch] = open != 0;
    }
    pass_outline(archive, &sim->heap, &sim->waypoints, shift);
    Outline pen = sim->pen_outline;
    pass_outline(archive, &sim->heap, &pen, shift);
    if (is_loading(archive))
        drove_expect_memory(archive, drove_adopt_pen(sim, pen, NULL) == DROVE_OK);
}

/* Only the squares that are not full. */
static void pass_grass(Archive *archive, const Grass *grass, uint32_t now, Vec shift) {
    uint32_t cells = grass->side * grass->side, count = 0, cell = 0;
    for (uint32_t c = 0; c < cells && !is_loading(archive); c++)
        count += steps_until_full(grass, grass->full_at[c], now) > 0;
    for (uint32_t c = 0; c < cells && is_loading(archive); c++) grass->full_at[c] = now;
    drove_pass_count(archive, &count, cells, 2);
    for (uint32_t n = 0; n < count && is_sound(archive); n++, cell++) {
        uint32_t wait = 0;
        while (!is_loading(archive) && !(wait = steps_until_full(grass, grass->full_at[cell], now)))
            cell++;
        drove_pass_word(archive, &cell);
        drove_pass_word(archive, &wait);
        drove_expect(archive, cell < cells && wait <= grass->regrow_steps, "grass");
        uint32_t column = cell % grass->side, row = cell / grass->side;
        if (is_sound(archive))
            *grass_cell(grass, along(shift, (Vec){column + 0.5f, row + 0.5f}, GRASS_CELL)) =
                now + wait;
    }
}

static void expect_footing(Archive *archive, const drove_sim *sim, Vec at, const char *what,
                           uint32_t id) {
    if (!is_loading(archive) || !is_sound(archive) || drove_find_footing(sim->ground, &at)) return;
    archive->status = drove_fail(
        archive->error, DROVE_BAD_INPUT,
        "the state was saved on other ground: %s %u is off the walkable part of this one", what,
        id);
}

static void pass_track(Archive *archive, Track *track, Vec shift) {
    pass_point(archive, &track->planned_for, shift);
    drove_pass_word(archive, &track->age);
    drove_pass_word(archive, &track->falls_short);
    drove_pass_count(archive, &track->count, TRACK_LENGTH, 2);
    drove_pass_count(archive, &track->next, track->count ? track->count - 1 : 0, 0);
    for (uint32_t p = 0; p < track->count; p++) pass_point(archive, &track->points[p], shift);
}

static void pass_work(Archive *archive, Work *work, Vec shift) {
    pass_point(archive, &work->mark, shift);
    pass_point(archive, &work->spot, shift);
    pass_point(archive, &work->shunned, shift);
    pass_point(archive, &work->berth.centre, shift);
    drove_pass_vec(archive, &work->drift, DROVE_MAX_MAGNITUDE);
    float *numbers[] = {&work->busy, &work->berth.radius, &work->best,       &work->stalled,
                        &work->held, &work->tried,        &work->to_go_then, &work->shun_seconds};
    for (size_t n = 0; n < sizeof numbers / sizeof numbers[0]; n++) {
        drove_pass_word(archive, numbers[n]);
        drove_expect(archive, *numbers[n] >= 0 && *numbers[n] <= 1e9f, "dog");
    }
}

static void pass_network(Archive *archive, Heap *heap, drove_network **network) {
    drove_network shape = *network ? **network : (drove_network){.size = sizeof shape};
    drove_pass_count(archive, &shape.layers, DROVE_MAX_LAYERS, 1);
    if (!shape.layers) return;
    for (uint32_t layer = 0; layer < shape.layers; layer++)
        drove_pass_word(archive, &shape.widths[layer]);
    if (is_loading(archive))
        drove_expect_memory(archive, (*network = drove_new_network(heap, &shape)) != NULL);
    if (!*network) return;
    for (uint32_t w = 0, count = drove_weight_count(&shape); w < count; w++)
        drove_pass_word(archive, &weights_after(*network)[w]);
    drove_expect(archive, drove_check_network(*network, NULL) == DROVE_OK, "network");
}

static void pass_dog(Archive *archive, drove_sim *sim, Dog *dog, Vec shift) {
    char policy[NAME_BYTES] = "";
    if (dog->policy) snprintf(policy, sizeof policy, "%s", dog->policy->name);
    drove_pass_word(archive, &dog->id);
    drove_pass_name(archive, policy, sizeof policy);
    dog->policy = strcmp(policy, drove_host_policy.name) == 0 ? &drove_host_policy
                                                              : drove_find_policy(policy);
    pass_point(archive, &dog->at, shift);
    pass_point(archive, &dog->was_at, shift);
    pass_point(archive, &dog->target, shift);
    drove_pass_vec(archive, &dog->heading, 1.001f);
    drove_pass_vec(archive, &dog->velocity, DROVE_MAX_MAGNITUDE);
    drove_pass_word(archive, &dog->top_speed);
    drove_pass_word(archive, &dog->loops);
    drove_pass_word(archive, &dog->leg);
    pass_outline(archive, &sim->heap, &dog->path, shift);
    pass_track(archive, &dog->track, shift);
    pass_work(archive, &dog->work, shift);
    pass_network(archive, &sim->heap, &dog->network);
    bool in_order = dog->id < sim->pack.next_id && (dog == sim->pack.dogs || dog->id > dog[-1].id);
    drove_expect(archive, dog->policy && in_order && dog->top_speed >= 0, "dog");
    expect_footing(archive, sim, dog->at, "dog", dog->id);
}

static void pass_dogs(Archive *archive, drove_sim *sim, Vec shift) {
    uint32_t count = sim->pack.count;
    drove_pass_word(archive, &sim->pack.next_id);
    drove_pass_count(archive, &count, DROVE_MAX_DOGS, 1);
    for (uint32_t d = 0; d < count && is_sound(archive); d++) {
        if (is_loading(archive)) drove_expect_memory(archive, drove_new_dog(sim) != NULL);
        if (is_sound(archive)) pass_dog(archive, sim, &sim->pack.dogs[d], shift);
    }
}

static void pass_columns(Archive *archive, float *x, float *y, float most) {
    Vec vec = {*x, *y};
    drove_pass_vec(archive, &vec, most);
    *x = vec.x, *y = vec.y;
}

enum { WORDS_PER_SHEEP = 12 };

static void pass_sheep(Archive *archive, drove_sim *sim, const Herd *herd, uint32_t i, Vec shift) {
    const drove_arrays *a = &herd->kernel;
    Vec at = position_of(herd, i);
    drove_pass_word(archive, &herd->id[i]);
    pass_point(archive, &at, shift);
    a->x[i] = at.x, a->y[i] = at.y;
    pass_columns(archive, &a->vx[i], &a->vy[i], DROVE_MAX_MAGNITUDE);
    pass_columns(archive, &a->force_x[i], &a->force_y[i], 1e4f * DROVE_MAX_MAGNITUDE);
    drove_pass_word(archive, &herd->to_herd[i]);
    drove_pass_word(archive, &a->max_speed[i]);
    drove_pass_word(archive, &herd->state[i]);
    drove_pass_word(archive, &herd->alarm[i]);
    drove_pass_word(archive, &herd->change[i]);
    if (!is_loading(archive)) return;
    sim->ids[i] = herd->id[i];
    drove_expect(archive, herd->id[i] < sim->next_id && (i == 0 || herd->id[i] > herd->id[i - 1]),
                 "sheep id");
    drove_expect(archive,
                 herd->state[i] < sim->breed.state_count && herd->alarm[i] >= 0 &&
                     herd->alarm[i] <= 1,
                 "sheep state");
    drove_expect(archive,
                 a->max_speed[i] >= 0 && a->max_speed[i] <= 100 &&
                     norm(velocity_of(herd, i)) > DROVE_REST_SPEED / 2,
                 "sheep speed");
    expect_footing(archive, sim, at, "sheep", herd->id[i]);
}

static void enrol_blanks(Archive *archive, drove_sim *sim, uint32_t count) {
    Vec *nowhere = drove_heap_allocate(&sim->heap, count * (uint64_t)sizeof *nowhere);
    drove_expect_memory(archive,
                        nowhere && drove_enrol(sim, memset(nowhere, 0, count * sizeof *nowhere),
                                               count, NULL) == DROVE_OK);
    drove_heap_free(&sim->heap, nowhere);
}

/* In order of id. The kernel's own order follows from that and the positions. */
static void pass_flock(Archive *archive, drove_sim *sim, Vec shift) {
    uint32_t count = sim->count;
    drove_pass_count(archive, &count, DROVE_MAX_AGENTS, WORDS_PER_SHEEP);
    if (is_loading(archive)) enrol_blanks(archive, sim, count);
    drove_pass_word(archive, &sim->next_id);
    Herd herd = drove_herd_of(sim);
    const uint32_t *places = drove_places_of(sim, &herd);
    for (uint32_t n = 0; n < herd.count && is_sound(archive); n++)
        pass_sheep(archive, sim, &herd, places[n], shift);
}

void drove_pass_contents(Archive *archive, drove_sim *sim, Vec shift) {
    drove_pass_long(archive, &sim->steps);
    pass_breed(archive, sim);
    pass_course(archive, sim, shift);
    pass_grass(archive, &sim->grass, (uint32_t)sim->steps, shift);
    pass_dogs(archive, sim, shift);
    pass_flock(archive, sim, shift);
    if (is_loading(archive) && is_sound(archive))
        drove_expect_memory(archive, drove_goal_for_dogs(sim, sim->pen_outline, sim->waypoints,
                                                         NULL, &sim->pack.goal));
}
