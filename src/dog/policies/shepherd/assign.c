/* Which sheep each shepherd goes for. The rule is the farthest from home first, so that mobs are
 * swept up on the way in, less what it costs the dog to get there and what others already cover. */
#include "dog/policies/shepherd/shepherd.h"
#include "sheep/senses.h"
#include "state/scratch.h"

enum { MAX_CANDIDATES = 1024 };
#define CREW_REACH 12.0f /* m: sheep this near a dog's mark count as its own */

typedef struct Candidate {
    Vec at;
    float to_go;
    float dogs; /* how many are on it */
    uint32_t region;
} Candidate;

typedef struct Census {
    const GoalField *goal;
    Candidate candidates[MAX_CANDIDATES];
    uint32_t count;
} Census;

/* For each stretch of the flock, in its own part of the scratch. */
enum { STRETCH = 4096 };
typedef struct Outsiders {
    uint16_t count;
    uint16_t offsets[]; /* of the sheep that are not in the pen */
} Outsiders;

static Outsiders *outsiders_from(const drove_sim *sim, uint32_t first) {
    return (void *)(policy_scratch(sim) + first);
}

static void list_outsiders(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const drove_sim *sim = ((const SheepStep *)context)->sim;
    const SheepColumns *columns = &((const SheepStep *)context)->columns;
    Outsiders *outsiders = outsiders_from(sim, begin);
    uint16_t count = 0;
    for (uint32_t i = begin; i < end; i++)
        if (!is_penned(sim, position_of(columns, i)))
            outsiders->offsets[count++] = (uint16_t)(i - begin);
    outsiders->count = count;
}

static void locate_candidates(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    Census *census = context;
    for (Candidate *c = census->candidates + begin; c < census->candidates + end; c++) {
        Whereabouts whereabouts = drove_whereabouts(census->goal, c->at);
        c->to_go = whereabouts.distance;
        c->region = whereabouts.region;
    }
}

static void take_census(drove_sim *sim, Census *census) {
    SheepColumns columns = drove_sheep_columns(sim);
    drove_flock_parallel_for(sim->sheep.flock, sim->sheep.count, STRETCH, list_outsiders,
                             &(SheepStep){.sim = sim, .columns = columns});
    uint32_t total = 0;
    for (uint32_t first = 0; first < columns.count; first += STRETCH)
        total += outsiders_from(sim, first)->count;
    census->goal = sim->pack->goal;
    census->count = 0;
    for (uint32_t first = 0, n = 0; first < columns.count; first += STRETCH) {
        const Outsiders *outsiders = outsiders_from(sim, first);
        for (; n < outsiders->count; n += divide_up(total, MAX_CANDIDATES)) {
            Vec at = position_of(&columns, first + outsiders->offsets[n]);
            census->candidates[census->count++] = (Candidate){.at = at};
        }
        n -= outsiders->count;
    }
    drove_flock_parallel_for(sim->sheep.flock, census->count, MAX_CANDIDATES / 8, locate_candidates,
                             census);
    uint32_t kept = 0;
    for (uint32_t c = 0; c < census->count; c++)
        if (census->candidates[c].to_go < INFINITY)
            census->candidates[kept++] = census->candidates[c];
    census->count = kept;
}

static void claim(Census *census, const Shepherd *shepherd, float dogs) {
    for (Candidate *c = census->candidates;
         shepherd->busy && c < census->candidates + census->count; c++)
        if (distance(c->at, shepherd->mark) < CREW_REACH) c->dogs += dogs;
}

static void choose(const drove_ground *ground, Census *census, Dog *dog, uint32_t region) {
    /* A candidate's worth is in metres from home. These are added to it or taken from it. */
    const float per_metre_run = 0.6f;
    const float loyalty = 20;
    const float per_other_dog = 150;
    const float avoided_cost = 1000;
    const float own_reach = 7; /* m from its mark: those are the mob that it has now */
    const float stuck = 8;     /* s without progress, after which it moves its mark */
    Shepherd *shepherd = dog->state;
    const Candidate *best = NULL;
    float best_worth = -INFINITY;
    for (const Candidate *c = census->candidates; c < census->candidates + census->count; c++) {
        if (c->region != region && c->region != NO_REGION && region != NO_REGION) continue;
        bool own = shepherd->busy && distance(c->at, shepherd->mark) < own_reach;
        float worth = c->to_go - per_metre_run * norm(offset_in_plan(ground, c->at, dog->body.at)) -
                      per_other_dog * c->dogs + (own ? loyalty * (1 + 2 * shepherd->held) : 0);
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
    shepherd->mark = best->at;
}

void drove_assign_mobs(drove_sim *sim) {
    enum { DECISIONS_BETWEEN = 8 };
    if (!sim->pack->goal || sim->steps % ((uint64_t)DECISIONS_BETWEEN * sim->constants.calm_period))
        return;
    Census census;
    take_census(sim, &census);
    Dog *dogs = sim->pack->dogs;
    Dog *end = dogs + sim->dogs.count;
    uint32_t leg = 0;
    for (Dog *dog = dogs; dog < end; dog++)
        if (shepherd_of(dog)) {
            claim(&census, dog->state, 1);
            leg = max_u32(leg, dog->leg);
        }
    for (Dog *dog = dogs; dog < end; dog++) {
        if (!shepherd_of(dog)) continue;
        claim(&census, dog->state, -1);
        choose(sim->ground, &census, dog,
               drove_region_at(census.goal->field->roadmap, dog->body.at));
        claim(&census, dog->state, 1);
        dog->leg = leg;
    }
}
