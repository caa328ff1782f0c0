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

#define GRID_ROW 10.0f /* m: more than one is tall, so no candidate is further out of order */

static uint32_t first_beyond(const Census *census, float y) {
    uint32_t low = 0;
    for (uint32_t high = census->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (census->candidates[middle].at.y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Census drove_census_near(const Census *census, Vec at, float reach) {
    Census part = *census;
    if (!census->is_great) return part;
    const uint32_t first = first_beyond(census, at.y - reach - GRID_ROW);
    part.candidates += first;
    part.count -= first;
    part.count = first_beyond(&part, at.y + reach + GRID_ROW);
    return part;
}

/* A pair is met once, and adds to whichever of the two is in this part. */
static void count_herds(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const float close_by = 7; /* m */
    const Census *census = context;
    const float each = census->each;
    Candidate *const all = census->candidates;
    const uint32_t first = first_beyond(census, all[begin].at.y - HERD_REACH - 2 * GRID_ROW);
    for (uint32_t own = first; own < end; own++) {
        const Vec at = all[own].at;
        const uint32_t last = own < begin ? end : census->count;
        float herd = each;
        float huddle = each;
        for (uint32_t other = max_u32(own + 1, begin);
             other < last && all[other].at.y < at.y + HERD_REACH + GRID_ROW; other++) {
            if (fabsf(all[other].at.x - at.x) >= HERD_REACH) continue;
            const float gap = distance(all[other].at, at);
            const float in_herd = gap < HERD_REACH ? each : 0;
            const float in_huddle = gap < close_by ? each : 0;
            herd += in_herd;
            huddle += in_huddle;
            if (other >= end) continue;
            all[other].herd += in_herd;
            all[other].huddle += in_huddle;
        }
        if (own < begin) continue;
        all[own].herd += herd;
        all[own].huddle += huddle;
    }
}

/* One in how many. A full mob must show as a few dozen, or dogs misjudge what they have. */
static uint32_t sampling_for(uint32_t sheep) {
    enum { AMPLE = 1024, SPARSEST = 10, MOST = TEAM_BYTES / sizeof(Candidate) };
    return max_u32(min_u32(divide_up(sheep, AMPLE), SPARSEST), divide_up(sheep, MOST));
}

Census drove_take_census(drove_sim *sim) {
    enum { LOCATED_AT_ONCE = 128, COUNTED_AT_ONCE = 1280 };
    SheepColumns columns = drove_sheep_columns(sim);
    drove_flock_parallel_for(sim->sheep.flock, sim->sheep.count, STRETCH, list_outsiders,
                             &(SheepStep){.sim = sim, .columns = columns});
    uint32_t total = 0;
    for (uint32_t first = 0; first < columns.count; first += STRETCH)
        total += outsiders_from(sim, first)->count;
    const uint32_t each = sampling_for(total);
    Census census = {sim->pack->goal, sim->pack->team_workspace, 0, (float)each, total > FULL_MOB};
    for (uint32_t first = 0, n = 0; first < columns.count; first += STRETCH) {
        const Outsiders *outsiders = outsiders_from(sim, first);
        for (; n < outsiders->count; n += each) {
            Vec at = position_of(&columns, first + outsiders->offsets[n]);
            census.candidates[census.count++] = (Candidate){.at = at};
        }
        n -= outsiders->count;
    }
    drove_flock_parallel_for(sim->sheep.flock, census.count, LOCATED_AT_ONCE, locate_candidates,
                             &census);
    uint32_t kept = 0;
    for (uint32_t c = 0; c < census.count; c++)
        if (census.candidates[c].to_go < INFINITY) census.candidates[kept++] = census.candidates[c];
    census.count = kept;
    if (census.is_great)
        drove_flock_parallel_for(sim->sheep.flock, census.count, COUNTED_AT_ONCE, count_herds,
                                 &census);
    return census;
}

Herd drove_herd_of(const Census *census, const Shepherd *shepherd) {
    Herd herd = {0};
    if (!census->is_great) return herd;
    float count = 0;
    const Census near = drove_census_near(census, shepherd->mark, HERD_REACH);
    for (const Candidate *c = near.candidates; c < near.candidates + near.count; c++) {
        if (!is_of_its_herd(shepherd, c)) continue;
        herd.size += census->each / (1 + c->dogs);
        herd.to_go += c->to_go;
        count++;
    }
    return (Herd){count * census->each, herd.size, herd.to_go / greatest(count, 1)};
}
