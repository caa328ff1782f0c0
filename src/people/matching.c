#include "people/matching.h"

#include <stdlib.h>

static int compare(float a, float b, const Numbered *first, const Numbered *second) {
    if (a != b) return a < b ? -1 : 1;
    return (first->number > second->number) - (first->number < second->number);
}

static int by_x(const void *a, const void *b) {
    return compare(((const Numbered *)a)->at.x, ((const Numbered *)b)->at.x, a, b);
}

static int by_y(const void *a, const void *b) {
    return compare(((const Numbered *)a)->at.y, ((const Numbered *)b)->at.y, a, b);
}

/* Halves both across the longer side of the slots, again and again. */
static void split(Numbered *people, Numbered *slots, uint32_t count) {
    if (count < 2) return;
    Bounds box = NO_BOUNDS;
    for (uint32_t n = 0; n < count; n++) box = including(box, slots[n].at);
    const bool is_wide = box.high.x - box.low.x > box.high.y - box.low.y;
    qsort(people, count, sizeof *people, is_wide ? by_x : by_y);
    qsort(slots, count, sizeof *slots, is_wide ? by_x : by_y);
    split(people, slots, count / 2);
    split(people + count / 2, slots + count / 2, count - count / 2);
}

void drove_match_points(Numbered *people, Numbered *slots, uint32_t count) {
    enum { WINDOW = 256, PASSES = 16 };
    const float rounding = 1e-4f; /* m^2 */
    split(people, slots, count);
    bool has_changed = true;
    for (uint32_t pass = 0; has_changed && pass < PASSES; pass++) {
        has_changed = false;
        for (uint32_t a = 0; a < count; a++)
            for (uint32_t b = a + 1; b < min_u32(a + WINDOW, count); b++) {
                const Numbered slot = slots[a];
                if (inner(minus(people[a].at, people[b].at), minus(slot.at, slots[b].at)) >
                    -rounding)
                    continue;
                slots[a] = slots[b];
                slots[b] = slot;
                has_changed = true;
            }
    }
}
