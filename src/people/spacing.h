/* Discs on a grid of squares, for placing newcomers. Only squares that hold any take memory. */
#ifndef DROVE_PEOPLE_SPACING_H
#define DROVE_PEOPLE_SPACING_H

#include "base/memory.h"
#include "vec.h"

typedef struct Disc {
    Vec at;
    float radius; /* 0 in a free slot */
} Disc;

typedef struct Spacing {
    Disc *slots; /* the caller's to free */
    uint64_t last_slot;
    float side; /* m: at least the largest disc's width */
} Spacing;

/* With room for so many. False if there is no memory. */
bool drove_make_spacing(Spacing *spacing, Heap *heap, uint64_t count, float side);

void drove_add_disc(Spacing *spacing, Disc disc);
bool drove_overlaps_a_disc(const Spacing *spacing, Disc disc);
bool drove_is_square_taken(const Spacing *spacing, Vec at);

#endif
