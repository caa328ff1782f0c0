#include "nav/fast_marching.h"

#include "base/compiler.h"

/* A new value is always at least half a step above those it came from. So with buckets that wide,
 * the order within one does not matter, and no heap is needed. */
#define BUCKETS_PER_METRE 2

size_t drove_march_bytes(size_t hexes) {
    return hexes * (sizeof(float) + 1) + 2 * (hexes + MARCH_BUCKETS) * sizeof(uint32_t);
}

March drove_march_in(void *block, size_t hexes) {
    March march = {.value = block};
    march.next = (uint32_t *)(march.value + hexes);
    march.previous = march.next + hexes + MARCH_BUCKETS;
    march.links = (uint8_t *)(march.previous + hexes + MARCH_BUCKETS);
    return march;
}

void drove_march_begin(March *march, HexPatch patch, float floor) {
    uint32_t size = size_of_patch(&patch);
    march->patch = patch;
    march->floor = floor;
    march->queued = march->bucket = 0;
    march->heuristic_weight = 0;
    for (uint32_t ring = size; ring < size + MARCH_BUCKETS; ring++)
        march->next[ring] = march->previous[ring] = ring;
    for (uint32_t i = 0; i < size; i++) march->value[i] = INFINITY;
    memset(march->links, 0, size);
}

static inline void unqueue(March *march, uint32_t index) {
    march->next[march->previous[index]] = march->next[index];
    march->previous[march->next[index]] = march->previous[index];
    march->queued--;
}

static inline uint32_t bucket_of(const March *march, uint32_t index, float value) {
    if (march->heuristic_weight == 0) return (uint32_t)((value - march->floor) * BUCKETS_PER_METRE);
    Vec at = centre_of_hex(hex_in(&march->patch, index));
    value += march->heuristic_weight * distance(march->target, at);
    return min_u32(
        max_u32((uint32_t)greatest((value - march->floor) * BUCKETS_PER_METRE, 0), march->bucket),
        march->bucket + MARCH_BUCKETS - 1);
}

ALWAYS_INLINE void relax(March *march, uint32_t index, float value) {
    float had = march->value[index];
    if (!(value < had)) return;
    march->value[index] = value;
    if (had < INFINITY) unqueue(march, index);
    uint32_t ring = size_of_patch(&march->patch) + bucket_of(march, index, value) % MARCH_BUCKETS;
    uint32_t first = march->next[ring];
    march->next[index] = first;
    march->previous[index] = ring;
    march->next[ring] = march->previous[first] = index;
    march->queued++;
}

void drove_march_relax(March *march, uint32_t index, float value) { relax(march, index, value); }

typedef struct Neighbours {
    uint32_t index[HEX_NEIGHBOURS];
    uint32_t inside; /* a bit for each that is on the patch */
} Neighbours;

ALWAYS_INLINE Neighbours neighbours_of(const HexPatch *patch, uint32_t index) {
    uint32_t width = patch->columns;
    uint32_t row = index / width;
    uint32_t column = index % width;
    uint32_t odd = row & 1;
    uint32_t above = index + width + odd;
    uint32_t below = index - width + odd;
    Neighbours it = {{index + 1, above, above - 1, index - 1, below - 1, below}, ALL_LINKS};
    if (row == 0) it.inside &= ~0x30u;
    if (row + 1 == patch->rows) it.inside &= ~0x06u;
    if (column == 0) it.inside &= odd ? ~0x08u : ~0x1cu;
    if (column + 1 == width) it.inside &= odd ? ~0x23u : ~0x01u;
    return it;
}

/* The value at a triangle's third corner, if a straight front passed the other two at `a` and `b`.
 */
static inline float across(float a, float b, float cost) {
    float gap = a - b;
    return fabsf(gap) < cost / 2 ? (a + b) / 2 + ROW_HEIGHT * sqrtf(cost * cost - gap * gap)
                                 : INFINITY;
}

static void settle(March *march, const MarchOptions *options, uint32_t index) {
    static const uint8_t after[HEX_NEIGHBOURS] = {1, 2, 3, 4, 5, 0};
    static const uint8_t before[HEX_NEIGHBOURS] = {5, 0, 1, 2, 3, 4};
    Hex hex = hex_in(&march->patch, index);
    HexLinks links_here =
        options->finder ? drove_links_at(options->finder, hex) : (HexLinks){ALL_LINKS, FAR_REACH};
    Neighbours near = neighbours_of(&march->patch, index);
    uint32_t links = links_here.links & near.inside;
    uint32_t settled = 0;
    march->links[index] = (uint8_t)(links | SETTLED);
    float cost = options->cost ? options->cost(options->context, index, hex, links_here) : 1;
    float own = march->value[index];
    if (cost == 0) return;
    for (int direction = 0; direction < HEX_NEIGHBOURS; direction++)
        if (links >> direction & 1)
            settled |= (uint32_t)(march->links[near.index[direction]] >> HEX_NEIGHBOURS)
                       << direction;
    for (uint32_t open = links & ~settled; open; open &= open - 1) {
        uint32_t direction = lowest_set_bit(open);
        uint32_t left = near.index[after[direction]];
        uint32_t right = near.index[before[direction]];
        float value = own + cost;
        if (settled >> after[direction] & 1 && march->links[left] >> before[direction] & 1)
            value = least(value, across(own, march->value[left], cost));
        if (settled >> before[direction] & 1 && march->links[right] >> after[direction] & 1)
            value = least(value, across(own, march->value[right], cost));
        relax(march, near.index[direction], value);
    }
}

void drove_march(March *march, const MarchOptions *options) {
    uint32_t size = size_of_patch(&march->patch);
    for (;
         march->queued && march->floor + (float)march->bucket / BUCKETS_PER_METRE < options->limit;
         march->bucket++) {
        uint32_t ring = size + march->bucket % MARCH_BUCKETS;
        for (uint32_t index; (index = march->next[ring]) != ring;) {
            unqueue(march, index);
            settle(march, options, index);
            if (index == options->goal) return;
        }
    }
}

Vec drove_downhill(const March *march, uint32_t index) {
    Neighbours near = neighbours_of(&march->patch, index);
    Vec sum = {0, 0};
    for (int direction = 0; direction < HEX_NEIGHBOURS; direction++)
        if (march->links[index] >> direction & 1)
            sum = along(sum, centre_of_hex(hex_steps[direction]),
                        greatest(march->value[index] - march->value[near.index[direction]], 0));
    return unit(sum);
}
