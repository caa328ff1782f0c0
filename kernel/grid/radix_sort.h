/* A stable sort of values by 64-bit keys. */
#ifndef DROVE_RADIX_SORT_H
#define DROVE_RADIX_SORT_H

#include "storage/storage.h"

/* `spare` needs room for `count` items, and is left with rubbish. */
void drove_radix_sort(KeyValues items, KeyValues spare, uint32_t count);

#endif
