#include "grid/radix_sort.h"

#include "grid/cells.h"

enum { INSERTION_SORT_LIMIT = 24, MAX_DIGIT_BITS = 11 };

static void insertion_sort(KeyValues items, uint32_t count) {
    for (uint32_t next = 1; next < count; next++) {
        uint64_t key = items.key[next];
        uint32_t value = items.value[next];
        uint32_t at = next;
        for (; at > 0 && items.key[at - 1] > key; at--) {
            items.key[at] = items.key[at - 1];
            items.value[at] = items.value[at - 1];
        }
        items.key[at] = key;
        items.value[at] = value;
    }
}

/* Rows and columns each cover a small part of their range. Packing only the bits that vary takes a
 * typical sort from six passes to two. */
typedef struct Packing {
    uint64_t corner;
    uint32_t column_bits, bits;
} Packing;

static Packing packing_for(const uint64_t *keys, uint32_t count) {
    Range rows = {UINT32_MAX, 0};
    Range columns = {UINT32_MAX, 0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = row_of(keys[i]);
        uint32_t column = column_of(keys[i]);
        rows = (Range){min_u32(rows.begin, row), max_u32(rows.end, row)};
        columns = (Range){min_u32(columns.begin, column), max_u32(columns.end, column)};
    }
    uint32_t column_bits = bit_width(columns.end - columns.begin);
    return (Packing){cell_of(rows.begin, columns.begin), column_bits,
                     column_bits + bit_width(rows.end - rows.begin)};
}

static void pack(uint64_t *keys, uint32_t count, Packing packing) {
    for (uint32_t i = 0; i < count; i++) {
        uint64_t offset = keys[i] - packing.corner;
        keys[i] = (uint64_t)row_of(offset) << packing.column_bits | column_of(offset);
    }
}

static void unpack(uint64_t *keys, const uint64_t *packed, uint32_t count, Packing packing) {
    uint64_t column_mask = ((uint64_t)1 << packing.column_bits) - 1;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = packing.corner + (packed[i] >> packing.column_bits) * ONE_ROW +
                  (packed[i] & column_mask);
}

static void sort_by_digit(KeyValues from, KeyValues to, uint32_t count, uint32_t shift,
                          uint32_t width) {
    uint32_t start[1 << MAX_DIGIT_BITS];
    uint32_t mask = (1u << width) - 1;
    uint32_t total = 0;
    memset(start, 0, sizeof start[0] << width);
    for (uint32_t i = 0; i < count; i++) start[from.key[i] >> shift & mask]++;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t holds = start[digit];
        start[digit] = total;
        total += holds;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = from.key[i];
        uint32_t at = start[key >> shift & mask]++;
        to.key[at] = key;
        to.value[at] = from.value[i];
    }
}

void drove_radix_sort(KeyValues items, KeyValues spare, uint32_t count) {
    if (count <= INSERTION_SORT_LIMIT) {
        insertion_sort(items, count);
        return;
    }
    Packing packing = packing_for(items.key, count);
    if (packing.bits == 0) return;
    uint32_t passes = divide_up(packing.bits, min_u32(bit_width(count), MAX_DIGIT_BITS));
    uint32_t width = divide_up(packing.bits, passes);
    KeyValues sides[2] = {items, spare};
    pack(items.key, count, packing);
    for (uint32_t pass = 0; pass < passes; pass++)
        sort_by_digit(sides[pass % 2], sides[(pass + 1) % 2], count, pass * width, width);
    unpack(items.key, sides[passes % 2].key, count, packing);
    if (passes % 2) memcpy(items.value, spare.value, count * sizeof *items.value);
}
