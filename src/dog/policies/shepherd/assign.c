/* Which sheep each shepherd goes for. The rule is the farthest from home first, so that mobs are
 * swept up on the way in, less what it costs the dog to get there and what others already cover. */
#include "dog/policies/shepherd/detour.h"

#define CREW_REACH 12.0f /* m: sheep this near a dog's mark count as its own */

static void claim(const Census *census, const Shepherd *shepherd, float dogs) {
    const float reach = census->is_great ? HERD_REACH : CREW_REACH;
    const Census near = drove_census_near(census, shepherd->mark, reach);
    for (Candidate *c = near.candidates; shepherd->busy && c < near.candidates + near.count; c++)
        if (distance(c->at, shepherd->mark) < reach) c->dogs += dogs;
}

/* ---- A great flock. One dog moves the most with a full mob, so it builds one and stays. ---- */

static void note_passing(const Census *census, const Shepherd *shepherd, float dogs) {
    const float on_the_way = 40; /* m of detour */
    if (!shepherd->busy || !census->is_great) return;
    const Vec mark = shepherd->mark;
    const float longest = shepherd->best + on_the_way;
    for (Candidate *c = census->candidates; c < census->candidates + census->count; c++)
        c->passing += distance(c->at, mark) + c->to_go < longest ? dogs : 0;
}

/* m to add. Within its herd it works the thick of it, since stragglers follow by themselves. */
static float worth_in_a_great_flock(const Shepherd *shepherd, Herd herd, const Candidate *c) {
    const float per_needless_dog = 300;
    const float passed_by_another = 200;
    const float per_sheep_in_hand = 1.5f;
    const float per_sheep_huddled = 0.8f;
    const float ample_huddle = 100;
    const bool has_enough_dogs = c->herd < FULL_MOB * (c->dogs + 0.5f);
    const float crowded = has_enough_dogs ? per_needless_dog * c->dogs : 0;
    if (!is_of_its_herd(shepherd, c)) return -crowded - passed_by_another * least(c->passing, 1);
    return per_sheep_in_hand * least(herd.size, FULL_MOB) +
           per_sheep_huddled * least(c->huddle, ample_huddle) - crowded;
}

/* ---- Any flock ---- */

static void choose(const drove_sim *sim, const Census *census, Dog *dog, Herd herd, float range) {
    /* A candidate's worth is in metres from home. These are added to it or taken from it. */
    const float per_metre_run = census->is_great ? 0.5f : 0.6f;
    const float loyalty = 20;
    const float per_other_dog = 150;
    const float avoided_cost = 1000;
    const float own_reach = 7; /* m from its mark: those are the mob that it has now */
    const float stuck = 8;     /* s without progress, after which it moves its mark */
    Shepherd *shepherd = dog->state;
    const uint32_t region = drove_region_at(census->goal->field->roadmap, dog->body.at);
    const Candidate *best = NULL;
    float best_worth = -INFINITY;
    const Census near = drove_census_near(census, shepherd->mark, range);
    for (const Candidate *c = near.candidates; c < near.candidates + near.count; c++) {
        if (distance(c->at, shepherd->mark) > range) continue;
        if (c->region != region && c->region != NO_REGION && region != NO_REGION) continue;
        bool own = shepherd->busy && distance(c->at, shepherd->mark) < own_reach;
        float worth = c->to_go -
                      per_metre_run * norm(offset_in_plan(sim->ground, c->at, dog->body.at)) -
                      per_other_dog * c->dogs + (own ? loyalty * (1 + 2 * shepherd->held) : 0);
        if (census->is_great) worth += worth_in_a_great_flock(shepherd, herd, c);
        if (shepherd->avoid_seconds > 0 && distance(c->at, shepherd->avoided) < own_reach)
            worth -= avoided_cost;
        if (worth > best_worth) {
            best_worth = worth;
            best = c;
        }
    }
    if (best && shepherd->busy && distance(best->at, shepherd->mark) < own_reach &&
        shepherd->stalled < stuck)
        return;
    shepherd->busy = best != NULL;
    if (!best) return;
    if (distance(best->at, shepherd->mark) >= own_reach) {
        shepherd->best = shepherd->to_go_then = best->to_go;
        shepherd->stalled = shepherd->tried = 0;
    }
    if (!is_of_its_herd(shepherd, best)) shepherd->has_detour = 0;
    shepherd->mark = best->at;
}

/* With a good mob it looks no further, since a run to other sheep moves none. */
static void reassign(const drove_sim *sim, const Census *census, Dog *dog) {
    const float good_mob = FULL_MOB / 2.0f;
    const float nearby = 100; /* m */
    Shepherd *shepherd = dog->state;
    claim(census, shepherd, -1);
    const Herd herd = drove_herd_of(census, shepherd);
    drove_choose_detour(sim, census, shepherd, herd);
    if (herd.size >= good_mob && shepherd->avoid_seconds == 0) {
        choose(sim, census, dog, herd, nearby);
    } else {
        note_passing(census, shepherd, -1);
        choose(sim, census, dog, herd, INFINITY);
        note_passing(census, shepherd, 1);
    }
    claim(census, shepherd, 1);
}

void drove_assign_mobs(drove_sim *sim) {
    enum { DECISIONS_BETWEEN = 8 };
    if (!sim->pack->goal || sim->steps % ((uint64_t)DECISIONS_BETWEEN * sim->constants.calm_period))
        return;
    const Census census = drove_take_census(sim);
    Dog *dogs = sim->pack->dogs;
    Dog *end = dogs + sim->dogs.count;
    uint32_t leg = 0;
    for (Dog *dog = dogs; dog < end; dog++)
        if (shepherd_of(dog)) {
            claim(&census, dog->state, 1);
            note_passing(&census, dog->state, 1);
            leg = max_u32(leg, dog->leg);
        }
    for (Dog *dog = dogs; dog < end; dog++) {
        if (!shepherd_of(dog)) continue;
        reassign(sim, &census, dog);
        dog->leg = leg;
    }
}
