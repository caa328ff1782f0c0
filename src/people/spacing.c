#include "people/spacing.h"

#include "base/draws.h"

bool drove_make_spacing(Spacing *spacing, Heap *heap, uint64_t count, float side) {
    uint64_t slots = 16;
    while (slots < 2 * count) slots *= 2;
    *spacing = (Spacing){drove_heap_allocate(heap, slots * sizeof(Disc)), slots - 1, side};
    if (spacing->slots) memset(spacing->slots, 0, slots * sizeof(Disc));
    return spacing->slots != NULL;
}

/* Of the square that is so many columns and rows on from a point's. */
static uint64_t square_at(const Spacing *spacing, Vec at, int32_t columns, int32_t rows) {
    return (uint64_t)(uint32_t)(round_down(at.y / spacing->side) + rows) << 32 |
           (uint32_t)(round_down(at.x / spacing->side) + columns);
}

/* A square's discs are among those from its hash on, up to a free slot. */
static Disc *slot_for(const Spacing *spacing, uint64_t square, uint64_t probe) {
    return spacing->slots + ((splitmix64(square) + probe) & spacing->last_slot);
}

void drove_add_disc(Spacing *spacing, Disc disc) {
    const uint64_t square = square_at(spacing, disc.at, 0, 0);
    uint64_t probe = 0;
    while (slot_for(spacing, square, probe)->radius > 0) probe++;
    *slot_for(spacing, square, probe) = disc;
}

bool drove_overlaps_a_disc(const Spacing *spacing, Disc disc) {
    for (int32_t n = 0; n < 9; n++) {
        const uint64_t square = square_at(spacing, disc.at, n % 3 - 1, n / 3 - 1);
        const Disc *other;
        for (uint64_t probe = 0; (other = slot_for(spacing, square, probe))->radius > 0; probe++)
            if (distance(other->at, disc.at) < other->radius + disc.radius) return true;
    }
    return false;
}

bool drove_is_square_taken(const Spacing *spacing, Vec at) {
    const uint64_t square = square_at(spacing, at, 0, 0);
    const Disc *other;
    for (uint64_t probe = 0; (other = slot_for(spacing, square, probe))->radius > 0; probe++)
        if (square_at(spacing, other->at, 0, 0) == square) return true;
    return false;
}
