#include "nav/hex_links.h"

#include "base/compiler.h"

/* Whether a body that keeps making for a point a few metres off, and slides, gets there. */
static bool can_walk(Barriers barriers, Vec from, Vec to) {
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

/* Both ends of a link walk it the same way, so they agree. */
static uint32_t links_of(Barriers barriers, Hex hex) {
    Vec here = drove_anchor_of(barriers, hex);
    uint32_t links = 0;
    for (int direction = 0; direction < HEX_NEIGHBOURS; direction++) {
        Vec there = drove_anchor_of(barriers, hex_plus(hex, hex_steps[direction]));
        bool outward = direction < HEX_NEIGHBOURS / 2;
        links |= (uint32_t)can_walk(barriers, outward ? here : there, outward ? there : here)
                 << direction;
    }
    return links;
}

/* A cached word holds the links, the room and the high bits of the hex's coordinates. */
enum { ROOM_BITS = 4, VALUE_BITS = HEX_NEIGHBOURS + ROOM_BITS, SIDE_BITS = 9, TAG_BITS = 11 };

enum { MAX_ROOM = (1 << ROOM_BITS) - 1 };

static uint32_t packed_room(float room) {
    return min_u32((uint32_t)(2 * room + 0.5f), MAX_ROOM) << HEX_NEIGHBOURS;
}

static uint32_t packed_links(Barriers barriers, Hex hex) {
    const float clear_of_walls = 1 + 2 * DROVE_BODY_RADIUS;
    float room = room_for(barriers, FAR_REACH, centre_of_hex(hex));
    return (room > clear_of_walls ? ALL_LINKS : links_of(barriers, hex)) | packed_room(room);
}

typedef struct CacheSlot {
    uint32_t *word;
    uint32_t tag;
} CacheSlot;

static CacheSlot slot_of(const LinkFinder *finder, Hex hex) {
    const uint32_t bias = 1u << (SIDE_BITS + TAG_BITS - 1);
    const uint32_t low = (1u << SIDE_BITS) - 1;
    uint32_t q = (uint32_t)hex.q + bias;
    uint32_t r = (uint32_t)hex.r + bias;
    return (CacheSlot){finder->cache + ((r & low) << SIDE_BITS | (q & low)),
                       (q >> SIDE_BITS) << TAG_BITS | r >> SIDE_BITS};
}

/* Open ground is quick to work out again, so it never displaces another hex. */
static uint32_t cached_links(const LinkFinder *finder, Hex hex) {
    CacheSlot slot = slot_of(finder, hex);
    uint32_t word = load_relaxed(slot.word);
    if (word >> VALUE_BITS == slot.tag) return word;
    uint32_t fresh = packed_links(finder->barriers, hex);
    if (!word || fresh >> HEX_NEIGHBOURS <= (uint32_t)(2 * NEAR_REACH))
        compare_and_swap(slot.word, word, slot.tag << VALUE_BITS | fresh);
    return fresh;
}

void drove_renew_links(const LinkFinder *finder, Bounds box) {
    const float link_reach = 4; /* m: a wall farther from a hex changes only its room */
    const Bounds near = widened(box, link_reach);
    const HexPatch patch = drove_patch_over(widened(box, FAR_REACH));
    if ((uint64_t)patch.columns * patch.rows > LINK_CACHE_BYTES / sizeof(uint32_t)) {
        memset(finder->cache, 0, LINK_CACHE_BYTES);
        return;
    }
    for (uint32_t index = 0; index < size_of_patch(&patch); index++) {
        Hex hex = hex_in(&patch, index);
        CacheSlot slot = slot_of(finder, hex);
        if (*slot.word >> VALUE_BITS != slot.tag) continue;
        uint32_t kept = *slot.word & ~((uint32_t)MAX_ROOM << HEX_NEIGHBOURS);
        Vec centre = centre_of_hex(hex);
        *slot.word = within(near, centre)
                         ? 0
                         : kept | packed_room(room_for(finder->barriers, FAR_REACH, centre));
    }
}

HexLinks drove_links_at(const LinkFinder *finder, Hex hex) {
    uint32_t packed =
        finder->cache ? cached_links(finder, hex) : packed_links(finder->barriers, hex);
    return (HexLinks){packed & ALL_LINKS, 0.5f * (float)(packed >> HEX_NEIGHBOURS & MAX_ROOM)};
}
