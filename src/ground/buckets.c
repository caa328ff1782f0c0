#include "ground/buckets.h"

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

/* Counts into `starts`, or once there is room for the lists, fills each from its end. */
static void file_thing(Buckets *buckets, const BucketPlan *plan_of_buckets, uint32_t number) {
    Vec corners[3];
    uint32_t count = plan_of_buckets->corners_of(plan_of_buckets->items, number, corners);
    Bounds box = NO_BOUNDS;
    for (uint32_t c = 0; c < count; c++) box = including(box, corners[c]);
    box = widened(box, plan_of_buckets->reach);
    int32_t first_row = cell_of(buckets, box.low.y);
    int32_t last_row = cell_of(buckets, box.high.y);
    for (int32_t row = first_row; row <= last_row; row++) {
        float low = box.low.x;
        float high = box.high.x;
        if (last_row - first_row > 2) {
            span_between(corners, count, row * plan_of_buckets->cell - plan_of_buckets->reach,
                         (row + 1) * plan_of_buckets->cell + plan_of_buckets->reach, &low, &high);
            if (!(low <= high)) continue;
            low = greatest(low - plan_of_buckets->reach, box.low.x);
            high = least(high + plan_of_buckets->reach, box.high.x);
        }
        int32_t first = cell_of(buckets, low);
        uint32_t columns =
            min_u32((uint32_t)(cell_of(buckets, high) - first) + 1, buckets->columns);
        for (uint32_t c = 0; c < columns; c++) {
            uint32_t *start = buckets->starts + bucket_number(buckets, first + (int32_t)c, row);
            if (buckets->items)
                buckets->items[--*start] = number;
            else
                ++*start;
        }
    }
}

static uint32_t cells_across(float metres, const BucketPlan *plan_of_buckets) {
    return 1u << bit_width((uint32_t)least(
               (metres + 2 * plan_of_buckets->reach) / plan_of_buckets->cell + 1, 1e6f));
}

static void choose_table(Buckets *buckets, const BucketPlan *plan_of_buckets) {
    buckets->columns = buckets->rows = 1;
    if (!plan_of_buckets->count) return;
    buckets->columns = cells_across(plan_of_buckets->bounds.high.x - plan_of_buckets->bounds.low.x,
                                    plan_of_buckets);
    buckets->rows = cells_across(plan_of_buckets->bounds.high.y - plan_of_buckets->bounds.low.y,
                                 plan_of_buckets);
    while ((uint64_t)buckets->columns * buckets->rows >
           (1u << 20) + 4 * (uint64_t)plan_of_buckets->count)
        *(buckets->columns > buckets->rows ? &buckets->columns : &buckets->rows) /= 2;
}

bool drove_buckets_fill(Buckets *buckets, Heap *heap, const BucketPlan *plan_of_buckets) {
    *buckets = (Buckets){.cells_per_metre = 1 / plan_of_buckets->cell};
    choose_table(buckets, plan_of_buckets);
    size_t cells = (size_t)buckets->columns * buckets->rows;
    buckets->starts = drove_heap_allocate(heap, (cells + 1) * sizeof(uint32_t));
    if (!buckets->starts) return false;
    memset(buckets->starts, 0, (cells + 1) * sizeof(uint32_t));
    for (uint32_t number = 0; number < plan_of_buckets->count; number++)
        file_thing(buckets, plan_of_buckets, number);
    uint64_t total = 0;
    for (size_t cell = 0; cell <= cells; cell++) {
        total += buckets->starts[cell];
        buckets->starts[cell] = (uint32_t)total;
    }
    if (total > UINT32_MAX) return false;
    buckets->items = drove_heap_allocate(heap, total * sizeof(uint32_t));
    if (!buckets->items) return false;
    for (uint32_t number = plan_of_buckets->count; number--;)
        file_thing(buckets, plan_of_buckets, number);
    return true;
}

void drove_buckets_free(Buckets *buckets, Heap *heap) {
    drove_heap_free(heap, buckets->starts);
    drove_heap_free(heap, buckets->items);
    *buckets = (Buckets){0};
}
