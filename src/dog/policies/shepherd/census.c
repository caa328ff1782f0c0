#include "dog/policies/shepherd/census.h"

#include "sheep/senses.h"
#include "state/scratch.h"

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

/* They come in the order of the grid's rows, so only those that follow soon can be near. */
static void count_herds(Census *census) {
    const float close_by = 7; /* m */
    const float row = 10;     /* m: more than one is tall */
    const Candidate *end = census->candidates + census->count;
    for (Candidate *own = census->candidates; own < end; own++) {
        own->herd += census->each;
        own->huddle += census->each;
        for (Candidate *other = own + 1; other < end && other->at.y < own->at.y + HERD_REACH + row;
             other++) {
            const float gap = distance(other->at, own->at);
            const float in_herd = gap < HERD_REACH ? census->each : 0;
            const float in_huddle = gap < close_by ? census->each : 0;
            own->herd += in_herd;
            other->herd += in_herd;
            own->huddle += in_huddle;
            other->huddle += in_huddle;
        }
    }
}

void drove_take_census(drove_sim *sim, Census *census) {
    SheepColumns columns = drove_sheep_columns(sim);
    drove_flock_parallel_for(sim->sheep.flock, sim->sheep.count, STRETCH, list_outsiders,
                             &(SheepStep){.sim = sim, .columns = columns});
    uint32_t total = 0;
    for (uint32_t first = 0; first < columns.count; first += STRETCH)
        total += outsiders_from(sim, first)->count;
    census->goal = sim->pack->goal;
    census->count = 0;
    census->each = (float)divide_up(total, MAX_CANDIDATES);
    census->is_great = total > FULL_MOB;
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
    if (census->is_great) count_herds(census);
}
