/* The shepherds choose their sheep in turn, and each notes on the census what it now covers. */
#include "dog/policies/shepherd/choice.h"
#include "dog/policies/shepherd/detour.h"

#define CREW_REACH 12.0f /* m: sheep this near a dog's mark count as its own */

static void claim(const Census *census, const Shepherd *shepherd, float dogs) {
    const float reach = census->is_great ? HERD_REACH : CREW_REACH;
    const Census near = drove_census_near(census, shepherd->mark, reach);
    for (Candidate *c = near.candidates; shepherd->busy && c < near.candidates + near.count; c++)
        if (distance(c->at, shepherd->mark) < reach) c->dogs += dogs;
}

static void note_passing(const Census *census, const Shepherd *shepherd, float dogs) {
    if (!shepherd->busy || !census->is_great) return;
    const Shepherd own = *shepherd; /* a copy cannot alias the candidates */
    for (Candidate *c = census->candidates; c < census->candidates + census->count; c++)
        c->passing += passes(&own, c) ? dogs : 0;
}

typedef struct Team {
    const drove_sim *sim;
    const Census *census;
} Team;

static void note_all_passing(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const Team *team = context;
    const Dog *dogs = team->sim->pack->dogs;
    Census part = *team->census;
    part.candidates += begin;
    part.count = end - begin;
    for (const Dog *dog = dogs; dog < dogs + team->sim->dogs.count; dog++)
        if (shepherd_of(dog)) note_passing(&part, dog->state, 1);
}

static void choose(const drove_sim *sim, const Census *census, Dog *dog, Herd herd, float range) {
    const float stuck = 8; /* s without progress, after which it moves its mark */
    Shepherd *shepherd = dog->state;
    const Candidate *best = drove_best_candidate(sim, census, dog, herd, range);
    if (best && shepherd->busy && distance(best->at, shepherd->mark) < OWN_REACH &&
        shepherd->stalled < stuck)
        return;
    shepherd->busy = best != NULL;
    if (!best) return;
    if (distance(best->at, shepherd->mark) >= OWN_REACH) {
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
        const Shepherd before = *shepherd;
        choose(sim, census, dog, herd, INFINITY);
        if (shepherd->busy != before.busy || !same_point(shepherd->mark, before.mark)) {
            note_passing(census, &before, -1);
            note_passing(census, shepherd, 1);
        }
    }
    claim(census, shepherd, 1);
}

void drove_assign_mobs(drove_sim *sim) {
    enum { DECISIONS_BETWEEN = 8, NOTED_AT_ONCE = 512 };
    if (!sim->pack->goal || sim->steps % ((uint64_t)DECISIONS_BETWEEN * sim->constants.calm_period))
        return;
    const Census census = drove_take_census(sim);
    Dog *dogs = sim->pack->dogs;
    Dog *end = dogs + sim->dogs.count;
    if (census.is_great)
        drove_flock_parallel_for(sim->sheep.flock, census.count, NOTED_AT_ONCE, note_all_passing,
                                 &(Team){sim, &census});
    uint32_t leg = 0;
    for (Dog *dog = dogs; dog < end; dog++)
        if (shepherd_of(dog)) {
            claim(&census, dog->state, 1);
            leg = max_u32(leg, dog->leg);
        }
    for (Dog *dog = dogs; dog < end; dog++) {
        if (!shepherd_of(dog)) continue;
        reassign(sim, &census, dog);
        dog->leg = leg;
    }
}
