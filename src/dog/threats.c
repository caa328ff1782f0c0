/* Keeps each dog's flee field up to date, and shows the dogs to the sheep. */
#include "dog/dog.h"

static bool reserve_shared_parts(drove_sim *sim) {
    Pack *pack = sim->pack;
    if (!pack->flee_workspaces)
        pack->flee_workspaces = as_scratch(
            drove_heap_allocate(&sim->heap, sim->threads * drove_flee_workspace_bytes()));
    if (!pack->open_ground) {
        pack->open_ground = drove_heap_allocate(&sim->heap, sizeof *pack->open_ground);
        if (pack->open_ground) pack->open_ground->gain = 0;
    }
    if (!sim->router.link_cache) {
        sim->router.link_cache = drove_heap_allocate(&sim->router.heap, LINK_CACHE_BYTES);
        if (sim->router.link_cache) memset(sim->router.link_cache, 0, LINK_CACHE_BYTES);
    }
    return pack->flee_workspaces && pack->open_ground && sim->router.link_cache;
}

bool drove_make_flee_field(drove_sim *sim, Dog *dog) {
    if (!sim->ground->wall_count) return true;
    if (reserve_shared_parts(sim)) dog->flee = drove_heap_allocate(&sim->heap, sizeof *dog->flee);
    if (dog->flee) memset(dog->flee, 0, sizeof *dog->flee);
    return dog->flee != NULL;
}

typedef struct Refresh {
    const drove_sim *sim;
    uint32_t count;
    uint16_t stale[DROVE_MAX_DOGS];
} Refresh;

static void fill_fields(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const Refresh *refresh = context;
    const Pack *pack = refresh->sim->pack;
    void *workspace = pack->flee_workspaces + worker * drove_flee_workspace_bytes();
    for (uint32_t n = begin; n < end; n++) {
        FleeField *field = pack->dogs[refresh->stale[n]].flee;
        LinkFinder finder = link_finder_of(refresh->sim);
        drove_fill_flee_field(field, pack->open_ground, &finder, workspace);
    }
}

/* Lists the dog's field to be filled, unless it was already made for this origin. */
static void ask_for_field(Refresh *refresh, const Dog *dog, FleeOrigin origin) {
    const drove_sim *sim = refresh->sim;
    FleeField *field = dog->flee;
    float gain = origin.is_placed ? sim->breed.traits.flee_gain : 0;
    if (gain == field->gain && same_hex(field->centre, origin.hex) && gain > 0) return;
    field->centre = origin.hex;
    field->gain = gain;
    field->bends = false;
    if (gain > 0) refresh->stale[refresh->count++] = (uint16_t)(dog - sim->pack->dogs);
}

static void fill_listed_fields(Refresh *refresh) {
    const drove_sim *sim = refresh->sim;
    Pack *pack = sim->pack;
    float gain = sim->breed.traits.flee_gain;
    if (!refresh->count) return;
    if (pack->open_ground->gain != gain)
        drove_fill_open_ground_field(pack->open_ground, gain, pack->flee_workspaces);
    drove_flock_parallel_for(sim->sheep.flock, refresh->count, 1, fill_fields, refresh);
}

/* The field holds only what the walls change, so away from them it serves for a few hexes. */
static void follow_dog(const drove_sim *sim, Dog *dog) {
    const float leeway = 1.3f; /* m */
    FleeOrigin *origin = &dog->flee_origin;
    Vec at = dog->body.at;
    if (origin->is_placed && distance(at, centre_of_hex(origin->hex)) < leeway &&
        drove_nearest_wall(barriers_of(sim), at).distance >= NEAR_REACH)
        return;
    origin->is_placed = drove_hex_beside(barriers_of(sim), at, &origin->hex);
}

static bool has_sheep_near(const drove_sim *sim, Vec at) {
    float range = sim->breed.traits.dog_range + 1;
    return drove_flock_spans(sim->sheep.flock, at.x - range, at.y - range, at.x + range,
                             at.y + range, NULL, 0) > 0;
}

static void list_threats(drove_sim *sim) {
    const Pack *pack = sim->pack;
    sim->threat_count = 0;
    for (uint32_t d = 0; d < sim->dogs.count; d++) {
        const Dog *dog = &pack->dogs[d];
        float height = has_floors(sim->ground) ? height_of_dog(sim, dog) : 0;
        sim->threats[sim->threat_count++] = (Threat){dog->body.at, dog->flee, height};
        Copies copies;
        copies_of(sim->ground, dog->body.at, INFINITY, &copies);
        for (uint32_t c = 0; c < min_u32(copies.count, IMAGE_COLUMNS); c++)
            sim->threats[sim->threat_count++] =
                (Threat){shifted(dog->body.at, copies.shift[c]), NULL, height};
    }
}

void drove_update_threats(drove_sim *sim) {
    list_threats(sim);
    Refresh refresh;
    refresh.sim = sim;
    refresh.count = 0;
    for (uint32_t d = 0; d < sim->dogs.count && sim->pack->dogs[d].flee; d++) {
        Dog *dog = &sim->pack->dogs[d];
        if (has_its_turn(sim, dog)) follow_dog(sim, dog);
        if (has_sheep_near(sim, dog->body.at)) ask_for_field(&refresh, dog, dog->flee_origin);
    }
    fill_listed_fields(&refresh);
}

void drove_show_threats(drove_sim *sim) {
    list_threats(sim);
    Refresh refresh;
    refresh.sim = sim;
    refresh.count = 0;
    for (uint32_t d = 0; d < sim->dogs.count && sim->pack->dogs[d].flee; d++) {
        const Dog *dog = &sim->pack->dogs[d];
        FleeOrigin now = {0};
        now.is_placed = drove_hex_beside(barriers_of(sim), dog->body.at, &now.hex);
        ask_for_field(&refresh, dog, now);
    }
    fill_listed_fields(&refresh);
}
