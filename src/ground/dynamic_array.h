/* An array that grows, for making a ground. */
#ifndef DROVE_GROUND_DYNAMIC_ARRAY_H
#define DROVE_GROUND_DYNAMIC_ARRAY_H

#include "base/memory.h"

#include <string.h>

/* All zero is empty. The items are the caller's to return. */
typedef struct DynamicArray {
    void *items;
    uint32_t count, capacity;
    bool out_of_memory; /* and then it has lost items */
} DynamicArray;

static inline void append(Heap *heap, DynamicArray *list, const void *item, size_t size) {
    if (list->count == list->capacity && !list->out_of_memory) {
        uint64_t capacity = 2 * (uint64_t)list->capacity + 64;
        void *items = capacity < UINT32_MAX ? drove_heap_allocate(heap, capacity * size) : NULL;
        list->out_of_memory = !items;
        if (!items) return;
        if (list->items) memcpy(items, list->items, list->count * size);
        drove_heap_free(heap, list->items);
        list->items = items;
        list->capacity = (uint32_t)capacity;
    }
    if (!list->out_of_memory) memcpy((char *)list->items + list->count++ * size, item, size);
}

#endif
