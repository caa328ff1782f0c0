/* Fear of dogs, and wariness of people. */
#include "people/animals.h"
#include "sheep/senses.h"

void drove_find_near_dogs(const drove_sim *sim, Bounds around, NearDogs *dogs) {
    const float rounding = 1; /* m: ample at any distance from the origin */
    Bounds reach = widened(around, sim->breed.traits.dog_range + rounding);
    dogs->count = 0;
    for (uint32_t d = 0; d < sim->threat_count; d++) {
        if (!within(reach, sim->threats[d].at)) continue;
        if (dogs->count < MAX_NEAR_DOGS) dogs->index[dogs->count] = (uint16_t)d;
        dogs->count++;
    }
}

/* In one layer, the foot of a stair's side may be close to its top. */
static bool is_on_another_floor(const Sheep *sheep, const Threat *dog) {
    const float storey = 1.5f; /* m */
    const drove_sim *sim = sheep->step->sim;
    return has_floors(sim->ground) &&
           fabsf(surface_at(&sim->ground->mesh, sheep->at).height - dog->height) > storey &&
           !drove_line_of_sight(barriers_of(sim), sheep->at, dog->at);
}

static void fear_dog(Fright *fright, const Sheep *sheep, const Threat *dog) {
    float range = sheep->step->sim->breed.traits.dog_range;
    Vec offset = minus(sheep->at, dog->at);
    if (inner(offset, offset) >= range * range || is_on_another_floor(sheep, dog)) return;
    float gap = norm(offset);
    float nearness = 1 - gap / range;
    Vec away = gap > 1e-6f ? times(offset, 1 / gap) : sheep->heading;
    fright->alarm = greatest(fright->alarm, least(2 * nearness, 1));
    /* A dog is feared by the length of its path, and a little even through a fence. */
    const float through_a_fence = 0.3f; /* of the fear on open ground */
    /* With a dog at its heels, it bolts straight and does not look for a way round. */
    const float panic_gap = 2;    /* m */
    const float composed_gap = 4; /* m */
    FleeSample sample = drove_sample_flee_field(dog->flee, barriers_of(sheep->step->sim), sheep->at,
                                                sheep->room <= 1);
    float fear = greatest(nearness - sample.detour / range, 0);
    float composure = least(greatest((gap - panic_gap) / (composed_gap - panic_gap), 0), 1);
    Vec bend = unit(along(times(sample.bend, composure), (Vec){1, 0}, 1 - composure));
    fright->flight = along(fright->flight, turned(away, bend), fear);
    fright->flight = along(fright->flight, away, greatest(through_a_fence * nearness - fear, 0));
}

Fright drove_fright(const Sheep *sheep, const NearDogs *dogs) {
    const drove_sim *sim = sheep->step->sim;
    Fright fright = {0};
    bool listed = dogs->count <= MAX_NEAR_DOGS;
    for (uint32_t n = 0; n < (listed ? dogs->count : sim->threat_count); n++)
        fear_dog(&fright, sheep, &sim->threats[listed ? dogs->index[n] : n]);
    if (fright.alarm > 0) fright.flight = no_longer_than(fright.flight, 1);
    return fright;
}

Fright drove_wariness(const Sheep *sheep) {
    enum { NOTICED = 4 };
    const float strongest = 0.6f; /* of the fear of a dog */
    const float most_alarm = 0.38f;
    const drove_sim *sim = sheep->step->sim;
    const float range = sim->breed.traits.person_range;
    Fright fright = {0};
    Contacts near;
    begin_contacts(&near, sheep->at, DROVE_BODY_RADIUS, range + 2 * DROVE_BODY_RADIUS, NOTICED);
    if (range > 0) drove_add_near_people(sim, &near);
    for (const Contact *one = near.list; one < near.list + near.count; one++) {
        if (!drove_line_of_sight(barriers_of(sim), sheep->at, one->at)) continue;
        const float nearness =
            clamped(1 - (distance(sheep->at, one->at) - one->apart) / range, 0, 1);
        fright.alarm = greatest(fright.alarm, least(nearness, most_alarm));
        fright.flight = along(fright.flight, unit(minus(sheep->at, one->at)), strongest * nearness);
    }
    fright.flight = no_longer_than(fright.flight, strongest);
    return fright;
}
