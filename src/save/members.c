#include "save/members.h"

#include "state/scratch.h"

InOrder drove_members_in_order(Population *population) {
    drove_close_up_members(population);
    drove_arrays arrays = drove_arrays_of_population(population);
    return (InOrder){arrays, places_scratch(population, &arrays)};
}

uint32_t drove_serialize_id(Archive *archive, Population *population, uint32_t n) {
    Member *member = &population->members[n];
    drove_serialize_word(archive, &member->id);
    drove_expect(archive,
                 member->id < population->next_id && (n == 0 || member->id > member[-1].id), "id");
    return member->id;
}

void drove_finish_ids(Archive *archive, const Population *population) {
    if (!is_loading(archive) || !is_valid(archive) || !population->count) return;
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = population->count;
    agents.id = drove_strided(&population->members->id, sizeof(Member));
    archive->status = drove_flock_write(population->flock, NULL, &agents, archive->error);
}

/* They are from the last time that portals were crossed. */
static void serialize_images_of(Archive *archive, Population *population) {
    bool is_kept = !archive->is_laid_anew;
    uint32_t needs_images = population->needs_images;
    drove_serialize_word(archive, &needs_images);
    population->needs_images = needs_images || !is_kept;
    InOrder all = drove_members_in_order(population);
    float *first = all.arrays.extra[population->kind->columns + 1];
    float *second = all.arrays.extra[population->kind->columns + 2];
    for (uint32_t n = 0; n < population->count; n++) {
        uint32_t i = all.places[n];
        Vec shifts = is_kept ? (Vec){first[i], second[i]} : (Vec){0, 0};
        drove_serialize_vec(archive, &shifts, (float)DROVE_MAX_RANGE);
        if (!is_kept) continue;
        first[i] = shifts.x;
        second[i] = shifts.y;
    }
}

void drove_serialize_images(Archive *archive, drove_sim *sim) {
    if (!archive->has_heights || !is_valid(archive)) return;
    serialize_images_of(archive, &sim->sheep);
    if (sim->people.count) serialize_images_of(archive, &sim->people);
}
