/* The hexagonal grid: rows along x, centres 1 m apart, hex (0, 0) at the ground's origin. */
#ifndef DROVE_NAV_HEX_H
#define DROVE_NAV_HEX_H

#include "ground/walls.h"

#include <drove/routes.h>

#define ROW_HEIGHT 0.8660254f

typedef drove_hex Hex;

/* The six neighbours, anticlockwise from +x. */
enum { HEX_NEIGHBOURS = 6, ALL_LINKS = (1 << HEX_NEIGHBOURS) - 1 };
static const Hex hex_steps[HEX_NEIGHBOURS] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};

static inline Hex hex_plus(Hex a, Hex b) { return (Hex){a.q + b.q, a.r + b.r}; }
static inline Hex hex_minus(Hex a, Hex b) { return (Hex){a.q - b.q, a.r - b.r}; }
static inline bool same_hex(Hex a, Hex b) { return a.q == b.q && a.r == b.r; }
static inline Vec centre_of_hex(Hex hex) {
    return (Vec){(float)hex.q + 0.5f * (float)hex.r, ROW_HEIGHT * (float)hex.r};
}

/* The three hexes round a point, the nearest first, with weights that add up to 1. */
typedef struct HexWeights {
    Hex hex[3];
    float weight[3];
} HexWeights;

HexWeights drove_hex_weights_at(Vec at);

/* The same with no weight on those behind a wall. The weights may then all be 0. */
HexWeights drove_hex_weights_in_view(Barriers barriers, Vec at);

/* The nearest hex on this side of any wall. False if there is none, as in a crevice. */
bool drove_hex_beside(Barriers barriers, Vec at, Hex *hex);

/* Where a body stands in a hex: its centre, or pushed off a wall on the centre's side. */
Vec drove_anchor_of(Barriers barriers, Hex hex);

/* A patch of the grid as an array. Odd rows are shifted half a hex to the right. */
typedef struct HexPatch {
    Hex first;
    uint32_t columns, rows;
} HexPatch;

#define OFF_PATCH UINT32_MAX

static inline uint32_t size_of_patch(const HexPatch *patch) { return patch->columns * patch->rows; }

static inline uint32_t index_in(const HexPatch *patch, Hex hex) {
    uint32_t row = (uint32_t)(hex.r - patch->first.r);
    uint32_t column = (uint32_t)(hex.q - patch->first.q) + row / 2;
    return row < patch->rows && column < patch->columns ? row * patch->columns + column : OFF_PATCH;
}

static inline Hex hex_in(const HexPatch *patch, uint32_t index) {
    uint32_t row = index / patch->columns;
    return hex_plus(patch->first,
                    (Hex){(int32_t)(index % patch->columns) - (int32_t)(row / 2), (int32_t)row});
}

/* With a border of at least one hex. */
HexPatch drove_patch_over(Bounds bounds);

#endif
