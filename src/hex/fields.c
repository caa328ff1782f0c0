#include "sim.h"

bool drove_reserve_fields(drove_sim *sim) {
    Fields *fields = &sim->fields;
    if (!sim->ground->wall_count) return true;
    if (!fields->surveys)
        fields->surveys = drove_heap_allocate(&sim->heap, SURVEY_CACHE_BYTES),
        fields->surveyed_era = 0;
    if (!fields->workspaces)
        fields->workspaces =
            drove_heap_allocate(&sim->heap, sim->threads * drove_flee_workspace_bytes());
    if (!fields->open && (fields->open = drove_heap_allocate(&sim->heap, sizeof *fields->open)))
        fields->open->gain = 0;
    return fields->surveys && fields->workspaces && fields->open;
}

void drove_free_fields(Fields *fields, Heap *heap) {
    drove_heap_free(heap, fields->surveys);
    drove_heap_free(heap, fields->workspaces);
    drove_heap_free(heap, fields->open);
}

Surveyor drove_surveyor_of(drove_sim *sim) {
    Fields *fields = &sim->fields;
    if (fields->surveys && fields->surveyed_era != fields->era)
        memset(fields->surveys, 0, SURVEY_CACHE_BYTES);
    fields->surveyed_era = fields->era;
    return (Surveyor){barriers_of(sim), fields->surveys};
}

typedef struct Refresh {
    const drove_sim *sim;
    Surveyor surveyor;
    uint16_t stale[DROVE_MAX_DOGS];
} Refresh;

static void fill_fields(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const Refresh *refresh = context;
    const drove_sim *sim = refresh->sim;
    void *workspace = sim->fields.workspaces + worker * drove_flee_workspace_bytes();
    for (uint32_t n = begin; n < end; n++)
        drove_fill_flee_field(sim->pack.dogs[refresh->stale[n]].flee, sim->fields.open,
                              &refresh->surveyor, workspace);
}

/* Returns whether the field must be filled again. */
static bool follow_dog(const drove_sim *sim, const Dog *dog, bool only_near_sheep) {
    FleeField *field = dog->flee;
    float range = sim->breed.traits.dog_range + 1;
    Hex hex;
    if (sim->breed.traits.flee_gain == 0 || !drove_hex_beside(barriers_of(sim), dog->at, &hex)) {
        field->era = 0, field->bends = false;
        return false;
    }
    if (field->era == sim->fields.era && same_hex(field->centre, hex)) return false;
    if (only_near_sheep && !drove_flock_spans(sim->flock, dog->at.x - range, dog->at.y - range,
                                              dog->at.x + range, dog->at.y + range, NULL, 0))
        return false;
    field->centre = hex, field->era = sim->fields.era;
    return true;
}

void drove_refresh_flee_fields(drove_sim *sim, bool only_near_sheep) {
    if (!sim->ground->wall_count) return;
    Refresh refresh;
    uint32_t count = 0;
    for (uint32_t d = 0; d < sim->pack.count; d++)
        if (follow_dog(sim, &sim->pack.dogs[d], only_near_sheep))
            refresh.stale[count++] = (uint16_t)d;
    if (!count) return;
    float gain = sim->breed.traits.flee_gain;
    if (sim->fields.open->gain != gain)
        drove_prepare_open_flight(sim->fields.open, gain, sim->fields.workspaces);
    refresh.sim = sim, refresh.surveyor = drove_surveyor_of(sim);
    drove_flock_parallel_for(sim->flock, count, 1, fill_fields, &refresh);
}
