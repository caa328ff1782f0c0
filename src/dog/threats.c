/* Keeps each dog's flee field up to date, and shows the dogs to the sheep. */
#include "dog/dog.h"

bool drove_reserve_flee_fields(drove_sim *sim) {
    Pack *pack = sim->pack;
    if (!pack->flee_workspaces)
        pack->flee_workspaces =
            drove_heap_allocate(&sim->heap, sim->threads * drove_flee_workspace_bytes());
    if (!pack->open_ground) {
        pack->open_ground = drove_heap_allocate(&sim->heap, sizeof *pack->open_ground);
        if (pack->open_ground) pack->open_ground->gain = 0;
    }
    return pack->flee_workspaces && pack->open_ground && drove_reserve_link_cache(&sim->navigator);
}

typedef struct Refresh {
    const Pack *pack;
    LinkFinder finder;
    uint16_t stale[DROVE_MAX_DOGS];
} Refresh;

static void fill_fields(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const Refresh *refresh = context;
    const Pack *pack = refresh->pack;
    void *workspace = pack->flee_workspaces + worker * drove_flee_workspace_bytes();
    for (uint32_t n = begin; n < end; n++)
        drove_fill_flee_field(pack->dogs[refresh->stale[n]].flee, pack->open_ground,
                              &refresh->finder, workspace);
}

/* Returns whether the field must be filled again. */
static bool follow_dog(const drove_sim *sim, const Dog *dog, bool only_near_sheep) {
    FleeField *field = dog->flee;
    Vec at = dog->body.at;
    float range = sim->breed.traits.dog_range + 1;
    Hex hex;
    if (sim->breed.traits.flee_gain == 0 || !drove_hex_beside(barriers_of(sim), at, &hex)) {
        field->version = 0;
        field->bends = false;
        return false;
    }
    if (field->version == sim->navigator.version && same_hex(field->centre, hex)) return false;
    if (only_near_sheep && !drove_flock_spans(sim->flock, at.x - range, at.y - range, at.x + range,
                                              at.y + range, NULL, 0))
        return false;
    field->centre = hex;
    field->version = sim->navigator.version;
    return true;
}

static void refresh_flee_fields(drove_sim *sim, bool only_near_sheep) {
    Pack *pack = sim->pack;
    Refresh refresh;
    uint32_t count = 0;
    for (uint32_t d = 0; d < pack->count; d++)
        if (follow_dog(sim, &pack->dogs[d], only_near_sheep)) refresh.stale[count++] = (uint16_t)d;
    if (!count) return;
    float gain = sim->breed.traits.flee_gain;
    if (pack->open_ground->gain != gain)
        drove_fill_open_ground_field(pack->open_ground, gain, pack->flee_workspaces);
    refresh.pack = pack;
    refresh.finder = drove_link_finder(&sim->navigator);
    drove_flock_parallel_for(sim->flock, count, 1, fill_fields, &refresh);
}

void drove_update_threats(drove_sim *sim, bool only_near_sheep) {
    const Pack *pack = sim->pack;
    sim->threat_count = pack->count;
    for (uint32_t d = 0; d < pack->count; d++)
        sim->threats[d] = (Threat){pack->dogs[d].body.at, pack->dogs[d].flee};
    if (sim->ground->wall_count) refresh_flee_fields(sim, only_near_sheep);
}
