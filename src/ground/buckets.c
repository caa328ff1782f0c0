#include "ground/buckets.h"

#include "base/compiler.h"

#include <string.h>

/* Where the thing lies along x between two heights; low > high if it is not there. */
static void span_between(const Vec *corners, uint32_t count, float bottom, float top, float *low,
                         float *high) {
    *low = INFINITY;
    *high = -INFINITY;
    for (uint32_t c = 0; c < (count == 2 ? 1 : count); c++) {
        Vec a = corners[c];
        Vec b = corners[(c + 1) % count];
        if (greatest(a.y, b.y) < bottom || least(a.y, b.y) > top) continue;
        float slope = a.y == b.y ? 0 : (b.x - a.x) / (b.y - a.y);
        float from = a.x;
        float to = b.x;
        if (a.y < bottom || a.y > top) from += (clamped(a.y, bottom, top) - a.y) * slope;
        if (b.y < bottom || b.y > top) to += (clamped(b.y, bottom, top) - b.y) * slope;
        *low = least(*low, least(from, to));
        *high = greatest(*high, greatest(from, to));
    }
}

typedef void (*CellVisitor)(Buckets *buckets, uint32_t cell, uint32_t number, void *context);

ALWAYS_INLINE void visit_cells(Buckets *buckets, const Thing *thing, float side, CellVisitor visit,
                               void *context) {
    Bounds box = NO_BOUNDS;
    for (uint32_t c = 0; c < thing->corner_count; c++) box = including(box, thing->corners[c]);
    box = widened(box, thing->reach);
    int32_t first_row = cell_of(buckets, box.low.y);
    int32_t last_row = cell_of(buckets, box.high.y);
    for (int32_t row = first_row; row <= last_row; row++) {
        float low = box.low.x;
        float high = box.high.x;
        if (last_row - first_row > 2) {
            span_between(thing->corners, thing->corner_count, row * side - thing->reach,
                         (row + 1) * side + thing->reach, &low, &high);
            if (!(low <= high)) continue;
            low = greatest(low - thing->reach, box.low.x);
            high = least(high + thing->reach, box.high.x);
        }
        int32_t first = cell_of(buckets, low);
        uint32_t columns =
            min_u32((uint32_t)(cell_of(buckets, high) - first) + 1, buckets->columns);
        for (uint32_t c = 0; c < columns; c++)
            visit(buckets, bucket_number(buckets, first + (int32_t)c, row), thing->number, context);
    }
}

/* Counts into `starts`, or once there is room for the lists, fills each from its end. */
static void file_in_cell(Buckets *buckets, uint32_t cell, uint32_t number, void *context) {
    (void)context;
    if (buckets->items)
        buckets->items[--buckets->starts[cell]] = number;
    else
        buckets->starts[cell]++;
}

static void file_thing(Buckets *buckets, const BucketPlan *plan_of_buckets, uint32_t number) {
    Thing thing = {.number = number, .reach = plan_of_buckets->reach};
    thing.corner_count = plan_of_buckets->corners_of(plan_of_buckets->items, number, thing.corners);
    visit_cells(buckets, &thing, plan_of_buckets->cell, file_in_cell, NULL);
}

static uint32_t cells_across(float metres, const BucketPlan *plan_of_buckets) {
    return 1u << bit_width((uint32_t)least(
               (metres + 2 * plan_of_buckets->reach) / plan_of_buckets->cell + 1, 1e6f));
}

static void choose_table(Buckets *buckets, const BucketPlan *plan_of_buckets) {
    buckets->columns = cells_across(plan_of_buckets->bounds.high.x - plan_of_buckets->bounds.low.x,
                                    plan_of_buckets);
    buckets->rows = cells_across(plan_of_buckets->bounds.high.y - plan_of_buckets->bounds.low.y,
                                 plan_of_buckets);
    while ((uint64_t)buckets->columns * buckets->rows >
           (1u << 20) + 4 * (uint64_t)plan_of_buckets->count)
        *(buckets->columns > buckets->rows ? &buckets->columns : &buckets->rows) /= 2;
}

static bool fill(Buckets *buckets, Heap *heap, const BucketPlan *plan_of_buckets, bool is_edited) {
    *buckets = (Buckets){.cells_per_metre = 1 / plan_of_buckets->cell, .columns = 1, .rows = 1};
    if (plan_of_buckets->count || is_edited) choose_table(buckets, plan_of_buckets);
    size_t cells = (size_t)buckets->columns * buckets->rows;
    buckets->starts = drove_heap_allocate(heap, (cells + 1 + is_edited * cells) * sizeof(uint32_t));
    if (!buckets->starts) return false;
    buckets->ends = buckets->starts + 1 + is_edited * cells;
    memset(buckets->starts, 0, (cells + 1) * sizeof(uint32_t));
    for (uint32_t number = 0; number < plan_of_buckets->count; number++)
        file_thing(buckets, plan_of_buckets, number);
    uint64_t total = 0;
    for (size_t cell = 0; cell <= cells; cell++) {
        total += buckets->starts[cell];
        buckets->starts[cell] = (uint32_t)total;
    }
    uint64_t room = is_edited ? 2 * total + 4096 : total;
    if (room > UINT32_MAX) return false;
    buckets->items = drove_heap_allocate(heap, room * sizeof(uint32_t));
    if (!buckets->items) return false;
    buckets->item_count = (uint32_t)total;
    buckets->item_capacity = (uint32_t)room;
    if (is_edited) memcpy(buckets->ends, buckets->starts, cells * sizeof(uint32_t));
    for (uint32_t number = plan_of_buckets->count; number--;)
        file_thing(buckets, plan_of_buckets, number);
    return true;
}

bool drove_buckets_fill(Buckets *buckets, Heap *heap, const BucketPlan *plan_of_buckets) {
    return fill(buckets, heap, plan_of_buckets, false);
}

bool drove_buckets_fill_for_editing(Buckets *buckets, Heap *heap,
                                    const BucketPlan *plan_of_buckets) {
    return fill(buckets, heap, plan_of_buckets, true);
}

#define SPARE UINT32_MAX /* an item that is in no list, into which the list before it may grow */

typedef struct Insertion {
    Heap *heap;
    const uint32_t *order;
    bool has_room;
} Insertion;

static bool move_list_to_the_end(Buckets *buckets, Heap *heap, uint32_t cell) {
    const uint32_t length = buckets->ends[cell] - buckets->starts[cell];
    const uint32_t room = 2 * length + 2;
    if (room > UINT32_MAX - buckets->item_count ||
        !drove_heap_reserve(heap, (void **)&buckets->items, &buckets->item_capacity,
                            buckets->item_count + room, sizeof(uint32_t)))
        return false;
    uint32_t *from = buckets->items + buckets->starts[cell];
    uint32_t *to = buckets->items + buckets->item_count;
    for (uint32_t n = 0; n < room; n++) to[n] = n < length ? from[n] : SPARE;
    for (uint32_t n = 0; n < length; n++) from[n] = SPARE;
    buckets->starts[cell] = buckets->item_count;
    buckets->ends[cell] = buckets->item_count + length;
    buckets->item_count += room;
    return true;
}

static void insert_in_cell(Buckets *buckets, uint32_t cell, uint32_t number, void *context) {
    Insertion *insertion = context;
    const uint32_t *order = insertion->order;
    if (buckets->ends[cell] == buckets->item_count || buckets->items[buckets->ends[cell]] != SPARE)
        insertion->has_room =
            insertion->has_room && move_list_to_the_end(buckets, insertion->heap, cell);
    if (!insertion->has_room) return;
    uint32_t *items = buckets->items;
    uint32_t at = buckets->ends[cell]++;
    for (; at > buckets->starts[cell] &&
           (order ? order[items[at - 1]] > order[number] : items[at - 1] > number);
         at--)
        items[at] = items[at - 1];
    items[at] = number;
}

bool drove_buckets_insert(Buckets *buckets, Heap *heap, const Thing *thing, const uint32_t *order) {
    Insertion insertion = {heap, order, true};
    visit_cells(buckets, thing, 1 / buckets->cells_per_metre, insert_in_cell, &insertion);
    return insertion.has_room;
}

static void remove_from_cell(Buckets *buckets, uint32_t cell, uint32_t number, void *context) {
    (void)context;
    uint32_t kept = buckets->starts[cell];
    for (uint32_t n = kept; n < buckets->ends[cell]; n++) {
        uint32_t item = buckets->items[n];
        buckets->items[n] = SPARE;
        if (item != number) buckets->items[kept++] = item;
    }
    buckets->ends[cell] = kept;
}

void drove_buckets_remove(Buckets *buckets, const Thing *thing) {
    visit_cells(buckets, thing, 1 / buckets->cells_per_metre, remove_from_cell, NULL);
}

void drove_buckets_free(Buckets *buckets, Heap *heap) {
    drove_heap_free(heap, buckets->starts);
    drove_heap_free(heap, buckets->items);
    *buckets = (Buckets){0};
}
