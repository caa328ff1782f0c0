#include "save/sheep.h"

#include "save/members.h"
#include "save/places.h"

enum { WORDS_PER_SHEEP = 12 };

static void serialize_one(Archive *archive, const drove_sim *sim, const SheepColumns *columns,
                          uint32_t i, uint32_t id) {
    const drove_arrays *a = &columns->kernel;
    Vec at = position_of(columns, i);
    drove_serialize_body(archive, &at, "sheep", id);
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
    drove_expect(archive,
                 columns->state[i] < sim->breed.state_count && columns->alarm[i] >= 0 &&
                     columns->alarm[i] <= 1,
                 "sheep state");
    drove_expect(archive,
                 a->max_speed[i] >= 0 && a->max_speed[i] <= 100 &&
                     norm(velocity_of(columns, i)) > DROVE_REST_SPEED / 2,
                 "sheep speed");
}

static void add_blank_sheep(Archive *archive, drove_sim *sim, uint32_t count) {
    Newcomers added;
    Vec *nowhere = drove_heap_allocate(&sim->heap, count * (uint64_t)sizeof *nowhere);
    if (nowhere) memset(nowhere, 0, count * sizeof *nowhere);
    drove_expect_memory(archive,
                        nowhere && drove_add_members(&sim->heap, &sim->sheep,
                                                     (NewBodies){count, .positions = nowhere},
                                                     &added, NULL) == DROVE_OK);
    drove_heap_free(&sim->heap, nowhere);
}

void drove_serialize_sheep(Archive *archive, drove_sim *sim) {
    Population *sheep = &sim->sheep;
    uint32_t count = sheep->count;
    drove_serialize_count(archive, &count, DROVE_MAX_AGENTS, WORDS_PER_SHEEP);
    if (is_loading(archive)) add_blank_sheep(archive, sim, count);
    drove_serialize_word(archive, &sheep->next_id);
    InOrder all = drove_members_in_order(sheep);
    SheepColumns columns = drove_sheep_columns_in(&all.arrays);
    for (uint32_t n = 0; n < sheep->count && is_valid(archive); n++)
        serialize_one(archive, sim, &columns, all.places[n], drove_serialize_id(archive, sheep, n));
    drove_finish_ids(archive, sheep);
}

static void swap_floats(float *a, float *b) {
    float was = *a;
    *a = *b;
    *b = was;
}

/* Sorts the flock by where its sheep were, which sorted_at has by index, and puts them back. */
static void restore_order(Archive *archive, drove_sim *sim) {
    SheepColumns columns = drove_sheep_columns(sim);
    for (uint32_t i = 0; i < columns.count; i++) {
        swap_floats(&columns.kernel.x[i], &sorted_at(sim).x[i]);
        swap_floats(&columns.kernel.y[i], &sorted_at(sim).y[i]);
    }
    drove_flock_bin(sim->sheep.flock);
    columns = drove_sheep_columns(sim);
    float *present = (float *)sim->sheep.scratch;
    float *const axes[][2] = {{columns.kernel.x, sorted_at(sim).x},
                              {columns.kernel.y, sorted_at(sim).y}};
    for (size_t axis = 0; axis < 2; axis++) {
        for (uint32_t i = 0; i < columns.count; i++)
            present[i] = axes[axis][1][columns.kernel.index[i]];
        memcpy(axes[axis][1], axes[axis][0], columns.count * sizeof(float));
        memcpy(axes[axis][0], present, columns.count * sizeof(float));
    }
    sim->keeps_order = drove_flock_keep_order(sim->sheep.flock);
    drove_expect(archive, sim->keeps_order, "order of sheep");
}

void drove_serialize_order(Archive *archive, drove_sim *sim) {
    uint32_t is_kept = sim->keeps_order;
    drove_serialize_count(archive, &is_kept, sim->sheep.count > 0, 0);
    if (!is_kept) return;
    InOrder all = drove_members_in_order(&sim->sheep);
    SheepColumns columns = drove_sheep_columns_in(&all.arrays);
    for (uint32_t n = 0; n < columns.count && is_valid(archive); n++) {
        uint32_t i = all.places[n];
        Vec was = {sorted_at(sim).x[i], sorted_at(sim).y[i]};
        drove_serialize_point(archive, &was);
        drove_expect(archive,
                     archive->is_laid_anew || distance(was, position_of(&columns, i)) <= SKIN,
                     "order of sheep");
        sorted_at(sim).x[i] = was.x;
        sorted_at(sim).y[i] = was.y;
    }
    /* On another origin the cells differ anyway, and rounding may break the promise. */
    if (is_loading(archive) && is_valid(archive) && same_point(archive->shift, (Vec){0, 0}) &&
        !archive->is_laid_anew)
        restore_order(archive, sim);
}
