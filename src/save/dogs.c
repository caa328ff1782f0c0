#include "save/dogs.h"

#include "dog/network.h"
#include "dog/policies/shepherd/shepherd.h"
#include "save/members.h"
#include "save/places.h"

#include <stdio.h>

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
    /* Format 1 has only networks of 2 inputs, and this word is then the number of layers. */
    uint32_t word = shape.layers | (takes_lessons(&shape) ? DROVE_LESSON_INPUTS << 8 : 0);
    drove_serialize_word(archive, &word);
    shape.inputs = word >> 8;
    shape.layers = word & 0xff;
    drove_expect(archive, shape.layers <= DROVE_MAX_LAYERS, "network");
    if (!is_valid(archive)) return;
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
    dog->id = drove_serialize_id(archive, &sim->dogs, (uint32_t)(dog - sim->pack->dogs));
    serialize_policy_name(archive, &sim->heap, dog);
    drove_serialize_body(archive, &dog->body.at, "dog", dog->id);
    drove_serialize_point(archive, &dog->body.was_at);
    drove_serialize_point(archive, &dog->target);
    drove_serialize_vec(archive, &dog->body.heading, 1.001f);
    drove_serialize_vec(archive, &dog->body.velocity, DROVE_MAX_MAGNITUDE);
    drove_serialize_word(archive, &dog->top_speed);
    drove_serialize_word(archive, &dog->loops);
    drove_serialize_word(archive, &dog->leg);
    drove_serialize_points(archive, &sim->heap, &dog->patrol_path);
    serialize_path(archive, &dog->path);
    serialize_policy_state(archive, dog);
    serialize_network(archive, &sim->heap, &dog->network);
    drove_expect(archive, dog->policy && dog->top_speed >= 0, "dog");
}

static void add_blank_dog(Archive *archive, drove_sim *sim) {
    uint32_t next_id = sim->dogs.next_id;
    drove_expect_memory(archive, drove_new_dog(sim) != NULL);
    if (is_valid(archive)) drove_enrol(&sim->dogs, 1);
    sim->dogs.next_id = next_id;
}

void drove_serialize_dogs(Archive *archive, drove_sim *sim) {
    uint32_t count = sim->dogs.count;
    drove_serialize_word(archive, &sim->dogs.next_id);
    drove_serialize_count(archive, &count, DROVE_MAX_DOGS, 1);
    for (uint32_t d = 0; d < count && is_valid(archive); d++) {
        if (is_loading(archive)) add_blank_dog(archive, sim);
        if (is_valid(archive)) serialize_dog(archive, sim, &sim->pack->dogs[d]);
    }
}

static void serialize_hex(Archive *archive, Hex *hex) {
    const int32_t most = 4 * (int32_t)DROVE_MAX_RANGE;
    drove_serialize_word(archive, &hex->q);
    drove_serialize_word(archive, &hex->r);
    drove_expect(archive, hex->q >= -most && hex->q <= most && hex->r >= -most && hex->r <= most,
                 "hex");
}

/* Older formats held searches that were under way, each with the gates as they had been. */
static void skip_searches(Archive *archive, uint32_t gates) {
    uint32_t is_there = 0;
    drove_skip_words(archive, 1);
    drove_serialize_word(archive, &is_there);
    drove_skip_points(archive, is_there ? 3 : 0);
    drove_skip_words(archive, is_there ? 5 + gates : 0);
    drove_serialize_word(archive, &is_there);
    if (!is_there) return;
    drove_skip_words(archive, gates);
    drove_serialize_word(archive, &is_there);
    drove_skip_words(archive, is_there ? 2 + gates : 0);
}

void drove_serialize_dogs_work(Archive *archive, drove_sim *sim) {
    const bool is_old = archive->format < ROUTES_FORMAT;
    for (uint32_t d = 0; d < sim->dogs.count; d++) {
        FleeOrigin *origin = &sim->pack->dogs[d].flee_origin;
        drove_skip_words(archive, is_old);
        drove_serialize_count(archive, &origin->is_placed, 1, 0);
        if (origin->is_placed) serialize_hex(archive, &origin->hex);
        if (origin->is_placed && is_old) drove_skip_words(archive, sim->ground->gate_count);
    }
    if (is_old) skip_searches(archive, sim->ground->gate_count);
}

void drove_serialize_detours(Archive *archive, drove_sim *sim) {
    for (uint32_t d = 0; d < sim->dogs.count; d++) {
        Shepherd *shepherd = shepherd_of(&sim->pack->dogs[d]);
        if (shepherd) drove_serialize_detour(archive, shepherd);
    }
}
