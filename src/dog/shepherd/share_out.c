/* Which sheep each shepherd goes for. The rule is the farthest from home first, so that groups are
 * swept up on the way in, less what it costs the dog to get there and what others already cover. */
#include "dog/shepherd/group.h"
#include "sheep/mind.h"

enum { MOST_CANDIDATES = 1024 };
#define CREW_REACH 12.0f /* m: sheep this near a dog's mark count as its own */

typedef struct Candidate {
    Vec at;
    float to_go;
    float dogs; /* how many are on it */
    uint32_t region;
} Candidate;

typedef struct Census {
    Candidate candidates[MOST_CANDIDATES];
    uint32_t count;
} Census;

/* For each stretch of the flock, in its own part of the scratch. */
enum { STRETCH = 4096 };
typedef struct Outsiders {
    uint16_t count;
    uint16_t offsets[]; /* of the sheep that are not in the pen */
} Outsiders;

static Outsiders *outsiders_from(const drove_sim *sim, uint32_t first) {
    return (void *)((uint32_t *)sim->scratch + first);
}

static void list_outsiders(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const drove_sim *sim = ((const Moment *)context)->sim;
    const Herd *herd = &((const Moment *)context)->herd;
    Outsiders *outsiders = outsiders_from(sim, begin);
    uint16_t count = 0;
    for (uint32_t i = begin; i < end; i++)
        if (!is_penned(sim, position_of(herd, i)))
            outsiders->offsets[count++] = (uint16_t)(i - begin);
    outsiders->count = count;
}

static void take_census(drove_sim *sim, Census *census) {
    Herd herd = drove_herd_of(sim);
    drove_flock_parallel_for(sim->flock, sim->count, STRETCH, list_outsiders,
                             &(Moment){.sim = sim, .herd = herd});
    uint32_t total = 0;
    for (uint32_t first = 0; first < herd.count; first += STRETCH)
        total += outsiders_from(sim, first)->count;
    census->count = 0;
    for (uint32_t first = 0, n = 0; first < herd.count; first += STRETCH) {
        const Outsiders *outsiders = outsiders_from(sim, first);
        for (; n < outsiders->count; n += divide_up(total, MOST_CANDIDATES)) {
            Member member = drove_member_at(sim, &herd, first + outsiders->offsets[n]);
            if (needs_driving(&member))
                census->candidates[census->count++] =
                    (Candidate){member.at, member.route.distance, 0,
                                drove_region_at(sim->pack.goal, member.at)};
        }
        n -= outsiders->count;
    }
}

static void claim(Census *census, const Work *work, float dogs) {
    for (Candidate *c = census->candidates; work->busy && c < census->candidates + census->count;
         c++)
        if (distance(c->at, work->mark) < CREW_REACH) c->dogs += dogs;
}

static void choose(Census *census, Dog *dog, uint32_t region) {
    const float per_metre_run = 0.6f, loyalty = 20, per_other_dog = 150, own_reach = 7,
                shunning = 1000;
    Work *work = &dog->work;
    const Candidate *best = NULL;
    float best_worth = -INFINITY;
    for (const Candidate *c = census->candidates; c < census->candidates + census->count; c++) {
        if (c->region != region && c->region != NO_REGION && region != NO_REGION) continue;
        bool own = work->busy && distance(c->at, work->mark) < own_reach;
        float worth = c->to_go - per_metre_run * distance(c->at, dog->at) -
                      per_other_dog * c->dogs + (own ? loyalty * (1 + 2 * work->held) : 0);
        if (work->shun_seconds > 0 && distance(c->at, work->shunned) < own_reach) worth -= shunning;
        if (worth > best_worth) best_worth = worth, best = c;
    }
    if (best && work->busy && distance(best->at, work->mark) < own_reach && work->stalled < 8)
        return;
    work->busy = best != NULL;
    if (!best) return;
    if (distance(best->at, work->mark) >= own_reach)
        work->best = work->to_go_then = best->to_go, work->stalled = work->tried = 0;
    work->mark = best->at;
}

void drove_share_out_groups(drove_sim *sim) {
    enum { DECISIONS_BETWEEN = 8 };
    if (!sim->pack.goal || sim->steps % ((uint64_t)DECISIONS_BETWEEN * sim->habits.calm_period))
        return;
    Census census;
    take_census(sim, &census);
    Dog *dogs = sim->pack.dogs, *end = dogs + sim->pack.count;
    uint32_t leg = 0;
    for (Dog *dog = dogs; dog < end; dog++)
        if (is_shepherd(dog)) claim(&census, &dog->work, 1), leg = max_u32(leg, dog->leg);
    for (Dog *dog = dogs; dog < end; dog++) {
        if (!is_shepherd(dog)) continue;
        claim(&census, &dog->work, -1);
        choose(&census, dog, drove_region_at(sim->pack.goal, dog->at));
        claim(&census, &dog->work, 1);
        dog->leg = leg;
    }
}
