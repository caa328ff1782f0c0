#include "hex/survey.h"

#include "base/compiler.h"

static bool can_walk(Barriers barriers, Vec from, Vec to) {
    enum { MOST_STRIDES = 18 };
    const float stride = 0.15f, graze = 0.92f * DROVE_BODY_RADIUS;
    if (drove_nearest_wall(barriers, from).distance < 0.96f * DROVE_BODY_RADIUS) return false;
    if (drove_nearest_wall(barriers, to).distance < 0.96f * DROVE_BODY_RADIUS) return false;
    if (!drove_in_clear_view(barriers, from, to)) return false;
    for (int n = 0; n < MOST_STRIDES; n++) {
        if (distance(from, to) < stride) return drove_clears(barriers, from, to, graze);
        /* Open ground needs no short strides. */
        float free_run =
            greatest(drove_nearest_wall(barriers, from).distance - DROVE_BODY_RADIUS, 0);
        Vec ahead = plus(from, no_longer_than(minus(to, from), greatest(free_run, stride)));
        Vec reached = free_run >= stride ? ahead : drove_slide(barriers, from, ahead);
        if (distance(reached, from) < 0.01f) return false;
        if (free_run < stride && !drove_clears(barriers, from, reached, graze)) return false;
        from = reached;
    }
    return false;
}

static float room_at(Barriers barriers, Vec at) {
    float squared = FAR_REACH * FAR_REACH;
    List list = list_at(&barriers.ground->far, at);
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &barriers.ground->walls[*number];
        Vec offset = offset_from(wall, at);
        if (!is_open(barriers, wall)) squared = least(squared, inner(offset, offset));
    }
    return sqrtf(squared);
}

/* Both ends of a link walk it the same way, so they agree. */
static uint32_t links_of(Barriers barriers, Hex hex) {
    Vec here = drove_anchor_of(barriers, hex);
    uint32_t links = 0;
    for (int way = 0; way < WAYS; way++) {
        Vec there = drove_anchor_of(barriers, hex_plus(hex, hex_steps[way]));
        bool outward = way < WAYS / 2;
        links |= (uint32_t)can_walk(barriers, outward ? here : there, outward ? there : here)
                 << way;
    }
    return links;
}

/* A cached word holds the links, the room and the high bits of the hex's coordinates. */
enum { ROOM_BITS = 4, FACT_BITS = WAYS + ROOM_BITS, SIDE_BITS = 9, TAG_BITS = 11 };

static uint32_t facts_of(Barriers barriers, Hex hex) {
    const float clear_of_walls = 1 + 2 * DROVE_BODY_RADIUS;
    float room = room_at(barriers, centre_of_hex(hex));
    return (room > clear_of_walls ? ALL_WAYS : links_of(barriers, hex)) |
           min_u32((uint32_t)(2 * room + 0.5f), (1 << ROOM_BITS) - 1) << WAYS;
}

static uint32_t cached_facts(const Surveyor *surveyor, Hex hex) {
    const uint32_t bias = 1u << (SIDE_BITS + TAG_BITS - 1), low = (1u << SIDE_BITS) - 1;
    uint32_t q = (uint32_t)hex.q + bias, r = (uint32_t)hex.r + bias;
    uint32_t tag = (q >> SIDE_BITS) << TAG_BITS | r >> SIDE_BITS;
    uint32_t *slot = surveyor->cache + ((r & low) << SIDE_BITS | (q & low)),
             word = load_relaxed(slot);
    if (word >> FACT_BITS == tag) return word;
    uint32_t fresh = tag << FACT_BITS | facts_of(surveyor->barriers, hex);
    compare_and_swap(slot, word, fresh);
    return fresh;
}

Survey drove_survey(const Surveyor *surveyor, Hex hex) {
    uint32_t facts =
        surveyor->cache ? cached_facts(surveyor, hex) : facts_of(surveyor->barriers, hex);
    return (Survey){facts & ALL_WAYS, 0.5f * (float)(facts >> WAYS & ((1 << ROOM_BITS) - 1))};
}
