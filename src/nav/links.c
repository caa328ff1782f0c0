#include "nav/links.h"

#include "base/compiler.h"

bool drove_can_walk(Barriers barriers, Vec from, Vec to) {
    enum { MAX_STRIDES = 18 };
    const float stride = 0.15f; /* m: short enough to follow a wall round a post */
    const float graze = 0.92f * DROVE_BODY_RADIUS; /* m: a chord of that curve comes this near */
    const float stuck = 0.01f; /* m: a stride that gains less is against a wall */
    if (drove_nearest_wall(barriers, from).distance < CLEAR_OF_WALL) return false;
    if (drove_nearest_wall(barriers, to).distance < CLEAR_OF_WALL) return false;
    if (!drove_line_of_sight(barriers, from, to)) return false;
    for (int n = 0; n < MAX_STRIDES; n++) {
        if (distance(from, to) < stride) return drove_clears(barriers, from, to, graze);
        /* Open ground needs no short strides. */
        float free_run =
            greatest(drove_nearest_wall(barriers, from).distance - DROVE_BODY_RADIUS, 0);
        Vec ahead = plus(from, no_longer_than(minus(to, from), greatest(free_run, stride)));
        Vec reached = free_run >= stride ? ahead : drove_slide(barriers, from, ahead);
        if (distance(reached, from) < stuck) return false;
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
    for (int way = 0; way < HEX_NEIGHBOURS; way++) {
        Vec there = drove_anchor_of(barriers, hex_plus(hex, hex_steps[way]));
        bool outward = way < HEX_NEIGHBOURS / 2;
        links |= (uint32_t)drove_can_walk(barriers, outward ? here : there, outward ? there : here)
                 << way;
    }
    return links;
}

/* A cached word holds the links, the room and the high bits of the hex's coordinates. */
enum { ROOM_BITS = 4, VALUE_BITS = HEX_NEIGHBOURS + ROOM_BITS, SIDE_BITS = 9, TAG_BITS = 11 };

static uint32_t packed_links(Barriers barriers, Hex hex) {
    const float clear_of_walls = 1 + 2 * DROVE_BODY_RADIUS;
    float room = room_at(barriers, centre_of_hex(hex));
    return (room > clear_of_walls ? ALL_LINKS : links_of(barriers, hex)) |
           min_u32((uint32_t)(2 * room + 0.5f), (1 << ROOM_BITS) - 1) << HEX_NEIGHBOURS;
}

static uint32_t cached_links(const LinkFinder *finder, Hex hex) {
    const uint32_t bias = 1u << (SIDE_BITS + TAG_BITS - 1);
    const uint32_t low = (1u << SIDE_BITS) - 1;
    uint32_t q = (uint32_t)hex.q + bias;
    uint32_t r = (uint32_t)hex.r + bias;
    uint32_t tag = (q >> SIDE_BITS) << TAG_BITS | r >> SIDE_BITS;
    uint32_t *slot = finder->cache + ((r & low) << SIDE_BITS | (q & low));
    uint32_t word = load_relaxed(slot);
    if (word >> VALUE_BITS == tag) return word;
    uint32_t fresh = tag << VALUE_BITS | packed_links(finder->barriers, hex);
    compare_and_swap(slot, word, fresh);
    return fresh;
}

HexLinks drove_links_at(const LinkFinder *finder, Hex hex) {
    uint32_t packed =
        finder->cache ? cached_links(finder, hex) : packed_links(finder->barriers, hex);
    return (HexLinks){packed & ALL_LINKS,
                      0.5f * (float)(packed >> HEX_NEIGHBOURS & ((1 << ROOM_BITS) - 1))};
}
