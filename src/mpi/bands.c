#include "bands.h"

#include <stdlib.h>

void drove_find_neighbours(Part *part) {
    const Region own = drove_region_of(&part->division, part->rank);
    Traffic *ghosts = &part->ghosts;
    ghosts->peer_count = 0;
    for (uint32_t rank = 0; rank < part->division.ranks; rank++) {
        Region other = drove_region_of(&part->division, rank);
        if (rank != part->rank &&
            drove_gap_between(&part->division, &own, &other) <= part->range + 2 * part->drift)
            ghosts->peers[ghosts->peer_count++] = (int)rank;
    }
}

static void add_spans_over(Part *part, Region box) {
    Words *spans = &part->bands.spans;
    for (;;) {
        size_t room = (spans->capacity - spans->count) / 2;
        size_t found = drove_flock_spans(part->own, box.low[0], box.low[1], box.low[2], box.high[0],
                                         box.high[1], box.high[2],
                                         room ? (void *)(spans->at + spans->count) : NULL, room);
        if (found <= room) {
            spans->count += 2 * (uint32_t)found;
            return;
        }
        if (!drove_reserve_words(part, spans, spans->count + 2 * (uint64_t)found)) return;
    }
}

static int earliest_first(const void *a, const void *b) {
    uint32_t one = ((const drove_span *)a)->begin;
    uint32_t other = ((const drove_span *)b)->begin;
    return (one > other) - (one < other);
}

static void join_spans(Bands *bands) {
    drove_span *spans = spans_in(bands);
    uint32_t kept = 0;
    if (span_count(bands) > 1) qsort(spans, span_count(bands), sizeof *spans, earliest_first);
    for (uint32_t s = 0; s < span_count(bands); s++) {
        if (kept && spans[s].begin <= spans[kept - 1].end)
            spans[kept - 1].end = max_u32(spans[kept - 1].end, spans[s].end);
        else
            spans[kept++] = spans[s];
    }
    bands->spans.count = 2 * kept;
}

void drove_find_spans(Part *part, double depth) {
    const Division alone = {
        1,
        part->division.dimensions,
        {part->division.period[0], part->division.period[1], part->division.period[2]},
        NULL};
    const Region world = drove_region_of(&alone, 0);
    const Region own = drove_region_of(&part->division, part->rank);
    part->bands.spans.count = 0;
    for (uint32_t axis = 0; axis < alone.dimensions; axis++) {
        if (own.low[axis] == world.low[axis] && own.high[axis] == world.high[axis]) continue;
        Region below = world;
        Region above = world;
        below.high[axis] = fmin(own.low[axis] + depth, world.high[axis]);
        above.low[axis] = fmax(own.high[axis] - depth, world.low[axis]);
        if (isfinite(own.low[axis])) add_spans_over(part, below);
        if (isfinite(own.high[axis])) add_spans_over(part, above);
    }
    join_spans(&part->bands);
}

/* For each neighbour, the agents that face it. */
static void list_sent(Part *part, const drove_arrays *arrays) {
    Bands *bands = &part->bands;
    for (uint32_t p = 0; p < part->ghosts.peer_count; p++) {
        const Region other = drove_region_of(&part->division, (uint32_t)part->ghosts.peers[p]);
        uint32_t before = bands->sent.count;
        for (uint32_t n = 0; n < bands->facing.count; n++)
            if (gap_to_point(&part->division, &other,
                             position_at(arrays, bands->facing.at[n]).at) <=
                part->range + part->drift)
                push_word(part, &bands->sent, bands->facing.at[n]);
        part->ghosts.sent[p] = (int)(bands->sent.count - before);
    }
}

/* m to the nearest side beyond which there is another rank; below 0 outside. */
static double depth_inside(const Division *division, const Region *region, const float at[AXES]) {
    double depth = INFINITY;
    for (uint32_t axis = 0; axis < division->dimensions; axis++) {
        double below = at[axis] - region->low[axis];
        double above = region->high[axis] - at[axis];
        double nearer = below < above ? below : above;
        if (nearer < depth && region->high[axis] - region->low[axis] != division->period[axis])
            depth = nearer;
        if (region->high[axis] == region->low[axis]) return -INFINITY;
    }
    return depth;
}

bool drove_find_bands(Part *part, const drove_arrays *arrays) {
    const Region own = drove_region_of(&part->division, part->rank);
    const double facing = part->range + part->drift;
    Bands *bands = &part->bands;
    bool has_strayed = false;
    bands->sent.count = bands->facing.count = bands->behind.count = 0;
    drove_find_spans(part, facing + part->range);
    for (uint32_t s = 0; s < span_count(bands); s++) {
        for (uint32_t i = spans_in(bands)[s].begin; i < spans_in(bands)[s].end; i++) {
            Position position = position_at(arrays, i);
            double depth = depth_inside(&part->division, &own, position.at);
            if (depth <= facing + part->range)
                push_word(part, depth <= facing ? &bands->facing : &bands->behind, i);
            has_strayed |=
                depth < 0 && gap_to_point(&part->division, &own, position.at) > part->drift;
        }
    }
    list_sent(part, arrays);
    return has_strayed;
}
