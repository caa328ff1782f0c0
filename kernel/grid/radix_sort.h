/* A stable sort of values by 64-bit keys. */
#ifndef DROVE_RADIX_SORT_H
#define DROVE_RADIX_SORT_H

#include <stdint.h>

typedef struct Items {
    uint64_t *key;
    uint32_t *value;
} Items;

static inline Items items_from(Items items, uint32_t first) {
    return (Items){items.key + first, items.value + first};
}

/* `spare` needs room for `count` items, and is left with rubbish. */
void drove_radix_sort(Items items, Items spare, uint32_t count);

#endif
