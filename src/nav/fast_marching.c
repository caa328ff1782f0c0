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

bool drove_allocate_march(March *march, Heap *heap, size_t hexes) {
    void *block = drove_heap_allocate(heap, drove_march_bytes(hexes));
    if (block) *march = drove_march_in(memset(block, 0, drove_march_bytes(hexes)), hexes);
    return block != NULL;
}

void drove_march_reset(March *march, HexPatch patch, float floor, const drove_ground *ground) {
    uint32_t size = size_of_patch(&patch);
    march->patch = patch;
    march->floor = floor;
    march->floors = ground && has_floors(ground) ? ground : NULL;
    march->queued = march->bucket = march->cursor = march->waiting = 0;
    march->heuristic_weight = 0;
    for (uint32_t ring = size; ring < size + MARCH_BUCKETS; ring++)
        march->next[ring] = march->previous[ring] = ring;
}

bool drove_march_clear(March *march, Work *work) {
    enum { AT_ONCE = 4096 };
    uint32_t size = size_of_patch(&march->patch);
    while (march->cursor < size && may_work(work)) {
        uint32_t count = min_u32(size - march->cursor, AT_ONCE);
        float *value = march->value + march->cursor;
        for (uint32_t i = 0; i < count; i++) value[i] = INFINITY;
        memset(march->links + march->cursor, 0, count);
        march->cursor += count;
        work->done += (uint64_t)count * WORK_TO_CLEAR;
    }
    if (march->cursor < size) return false;
    march->cursor = 0;
    return true;
}

void drove_march_begin(March *march, HexPatch patch, float floor) {
    drove_march_reset(march, patch, floor, NULL);
    drove_march_clear(march, &(Work){0, NO_WORK_LIMIT});
}

static inline void unqueue(March *march, uint32_t index) {
    march->next[march->previous[index]] = march->next[index];
    march->previous[march->next[index]] = march->previous[index];
    march->queued--;
}

static inline uint32_t bucket_of(const March *march, uint32_t index, float value) {
    if (march->heuristic_weight == 0) return (uint32_t)((value - march->floor) * BUCKETS_PER_METRE);
    Vec at = centre_of_hex(hex_in(&march->patch, index));
    PlanPoint plan = march->floors ? in_plan(march->floors, at) : (PlanPoint){at.x, at.y};
    value += march->heuristic_weight * norm(plan_offset(march->target, plan));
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

static uint32_t work_to_settle(const MarchOptions *options, HexLinks links_here) {
    bool is_dear = links_here.links & LEADS_OFF_GRID ||
                   (options->finder && !options->finder->is_small && links_here.room <= NEAR_REACH);
    return is_dear ? WORK_BY_A_WALL : WORK_TO_SETTLE;
}

static bool is_listed(const uint32_t *list, uint32_t count, uint32_t index) {
    for (uint32_t n = 0; n < count; n++)
        if (list[n] == index) return true;
    return false;
}

/* The centre itself may be off the mesh, or on the edge between two floors. */
static Vec footing_of(const March *march, Hex hex) {
    return drove_anchor_of((Barriers){march->floors, NULL}, hex);
}

/* On a triangle's side, rounding may give each layer other copies. So a twin must agree that it is
 * one, and the twins of twins count too. */
uint32_t drove_twins_of(const March *march, uint32_t index, uint32_t twins[MAX_COPIES]) {
    uint32_t count = 0;
    for (uint32_t done = 0; march->floors && done <= count; done++) {
        Hex hex = hex_in(&march->patch, done ? twins[done - 1] : index);
        if (least_gap_near(march->floors, centre_of_hex(hex)) == INFINITY) continue;
        Vec here = footing_of(march, hex);
        Copies copies;
        drove_find_copies(march->floors, here, INFINITY, &copies);
        for (uint32_t c = 0; c < copies.count && count < MAX_COPIES; c++) {
            Hex twin = hex_plus(hex, (Hex){(int32_t)copies.shift[c], 0});
            twins[count] = index_in(&march->patch, twin);
            if (twins[count] == OFF_PATCH || twins[count] == index ||
                is_listed(twins, count, twins[count]))
                continue;
            Vec there = footing_of(march, twin);
            if (distance(beside(march->floors, here, there), here) < DROVE_BODY_RADIUS) count++;
        }
    }
    return count;
}

NEVER_INLINE void relax_twins(March *march, uint32_t index) {
    uint32_t twins[MAX_COPIES];
    uint32_t count = drove_twins_of(march, index, twins);
    for (uint32_t t = 0; t < count; t++)
        if (!(march->links[twins[t]] & SETTLED)) relax(march, twins[t], march->value[index]);
}

/* Returns the work that it counts as. */
static uint32_t settle(March *march, const MarchOptions *options, uint32_t index) {
    static const uint8_t after[HEX_NEIGHBOURS] = {1, 2, 3, 4, 5, 0};
    static const uint8_t before[HEX_NEIGHBOURS] = {5, 0, 1, 2, 3, 4};
    Hex hex = hex_in(&march->patch, index);
    HexLinks links_here =
        options->finder ? drove_links_at(options->finder, hex) : (HexLinks){ALL_LINKS, FAR_REACH};
    if (options->links) links_here.links = options->links[index];
    Neighbours near = neighbours_of(&march->patch, index);
    uint32_t links = links_here.links & near.inside;
    uint32_t settled = 0;
    march->links[index] = (uint8_t)(links | SETTLED);
    float cost = options->cost ? options->cost(options->context, index, hex, links_here) : 1;
    float own = march->value[index];
    if (cost == 0) return WORK_TO_SETTLE;
    if (march->floors) relax_twins(march, index);
    if (links_here.links & LEADS_OFF_GRID) options->leave_grid(options->context, march, index);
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
    return work_to_settle(options, links_here);
}

bool drove_march(March *march, const MarchOptions *options) {
    uint32_t size = size_of_patch(&march->patch);
    Work unlimited = {0, NO_WORK_LIMIT};
    Work *work = options->work ? options->work : &unlimited;
    for (;
         march->queued && march->floor + (float)march->bucket / BUCKETS_PER_METRE < options->limit;
         march->bucket++) {
        uint32_t ring = size + march->bucket % MARCH_BUCKETS;
        for (uint32_t index; (index = march->next[ring]) != ring;) {
            if (!may_work(work)) return false;
            unqueue(march, index);
            work->done += settle(march, options, index);
            if (index == options->goal) return true;
        }
    }
    return true;
}

/* Marks a hex while it is labelled, so that `next` needs no clearing first. */
enum { LABELLED = LEADS_OFF_GRID };

static void label(March *march, uint32_t index, uint32_t region) {
    march->links[index] |= LABELLED;
    march->next[index] = region;
    march->previous[march->waiting++] = index;
}

static void label_neighbours(March *march, uint32_t index) {
    Neighbours near = neighbours_of(&march->patch, index);
    for (uint32_t links = march->links[index] & ALL_LINKS; links; links &= links - 1) {
        uint32_t next = near.index[lowest_set_bit(links)];
        if (!(march->links[next] & LABELLED)) label(march, next, march->next[index]);
    }
    uint32_t twins[MAX_COPIES];
    for (uint32_t t = 0, count = drove_twins_of(march, index, twins); t < count; t++)
        if ((march->links[twins[t]] & (SETTLED | LABELLED)) == SETTLED)
            label(march, twins[t], march->next[index]);
}

bool drove_label_regions(March *march, Work *work) {
    uint32_t size = size_of_patch(&march->patch);
    while (march->waiting || march->cursor < size) {
        if (!may_work(work)) return false;
        if (march->waiting) {
            label_neighbours(march, march->previous[--march->waiting]);
            work->done += WORK_TO_SCAN;
            continue;
        }
        uint32_t index = march->cursor++;
        if (!(march->links[index] & SETTLED))
            march->next[index] = NO_REGION;
        else if (!(march->links[index] & LABELLED))
            label(march, index, index);
        work->done += 2 * (uint64_t)WORK_TO_CLEAR;
    }
    return true;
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
