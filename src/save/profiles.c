#include "save/profiles.h"

#include "people/people.h"
#include "save/members.h"

enum { PROFILE_WORDS = 15 };

static void serialize_profile(Archive *archive, drove_profile *p) {
    void *words[PROFILE_WORDS] = {
        &p->sight,          &p->space,      &p->view_degrees,     &p->cohesion, &p->alignment,
        &p->separation,     &p->max_speed,  &p->max_acceleration, &p->driven,   &p->min_speed,
        &p->responsiveness, &p->look_ahead, &p->time_gap,         &p->crowding, &p->keep_right};
    for (size_t w = 0; w < PROFILE_WORDS; w++) drove_serialize_word(archive, words[w]);
}

/* Returns how many there are. */
static uint32_t save_table(Archive *archive, const drove_flock *flock) {
    drove_profile profile;
    uint32_t count = 0;
    while (drove_flock_profile(flock, count, &profile, sizeof profile)) count++;
    drove_serialize_word(archive, &count);
    for (uint32_t p = 0; drove_flock_profile(flock, p, &profile, sizeof profile); p++)
        serialize_profile(archive, &profile);
    return count;
}

static uint32_t load_table(Archive *archive, Heap *heap, drove_flock *flock) {
    uint32_t count = 0;
    drove_serialize_count(archive, &count, DROVE_MAX_PROFILES, PROFILE_WORDS);
    drove_profile *table = drove_heap_allocate(heap, count * sizeof *table);
    drove_expect_memory(archive, table != NULL);
    for (uint32_t p = 0; table && p < count; p++) {
        drove_profile_init(&table[p], sizeof table[p]);
        serialize_profile(archive, &table[p]);
    }
    if (is_valid(archive))
        archive->status = drove_flock_set_profiles(flock, table, count, archive->error);
    drove_heap_free(heap, table);
    return count;
}

static void save_indices(Archive *archive, Population *people) {
    InOrder all = drove_members_in_order(people);
    for (uint32_t n = 0; n < people->count; n++) {
        uint32_t index = all.arrays.profile ? all.arrays.profile[all.places[n]] : 0;
        drove_serialize_word(archive, &index);
    }
}

static void load_indices(Archive *archive, const Population *people) {
    uint32_t *indices = people->scratch;
    for (uint32_t n = 0; n < people->count; n++) drove_serialize_word(archive, &indices[n]);
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = people->count;
    agents.profile = drove_strided(indices, 0);
    if (is_valid(archive))
        archive->status = drove_flock_write(people->flock, NULL, &agents, archive->error);
}

void drove_serialize_profiles(Archive *archive, drove_sim *sim) {
    /* A load has yet to meet their journeys and queues. */
    if (!(is_loading(archive) ? sim->crowd != NULL : has_had_people(sim)) || !is_valid(archive))
        return;
    Population *people = &sim->people;
    if (!is_loading(archive)) {
        if (save_table(archive, people->flock) > 1) save_indices(archive, people);
    } else if (load_table(archive, &sim->heap, people->flock) > 1 && people->count) {
        load_indices(archive, people);
    }
}
