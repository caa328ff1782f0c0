/* A mesh whose vertices lie on a grid. See Lattice. */
#ifndef DROVE_GROUND_HEIGHT_MAP_H
#define DROVE_GROUND_HEIGHT_MAP_H

#include "ground/mesh.h"
#include "height_samples.h"

drove_status drove_check_height_map(const drove_height_map *map, drove_error *error);

/* Of one that has been checked. Free the mesh even after a failure. */
drove_status drove_take_height_map(Mesh *mesh, Heap *heap, Point origin,
                                   const drove_height_map *map, drove_error *error);

/* By the last of its four vertices. */
typedef struct LatticeCell {
    uint32_t column, row, half;
} LatticeCell;

/* The line that ends the cell so many after line `from`. */
static inline uint32_t line_after(uint32_t from, float cells, uint32_t lines) {
    const float most = (float)lines;
    const int32_t line = (int32_t)from + round_down(clamped(cells, -most, most)) + 1;
    return min_u32(line < 1 ? 1 : (uint32_t)line, lines - 1);
}

/* It is right on an even grid. */
static inline LatticeCell guess_lattice_cell(const Mesh *mesh, Vec at) {
    const Lattice *lattice = &mesh->lattice;
    const Vec offset = minus(at, mesh->vertices[0].at);
    const Vec cells = {inner(offset, lattice->to_column), inner(offset, lattice->to_row)};
    const uint32_t column = line_after(0, cells.x, lattice->columns);
    const uint32_t row = line_after(0, cells.y, lattice->rows);
    return (LatticeCell){column, row, cells.x + cells.y < (float)(int32_t)(column + row - 1)};
}

/* From a guess, the cell that the point is in or one next to that. Off the map it is on the rim. */
LatticeCell drove_find_lattice_cell(const Mesh *mesh, Vec at, LatticeCell cell);

/* Those that are walkable, in rising order. Returns how many. */
enum { TRIANGLES_ROUND_A_CELL = 18 };
uint32_t drove_list_round_cell(const Mesh *mesh, LatticeCell cell,
                               uint32_t triangles[TRIANGLES_ROUND_A_CELL]);

/* For any mesh: how many triangles are walkable, and the number of one of those. */
uint32_t drove_count_triangles(const Mesh *mesh);
uint32_t drove_nth_triangle(const Mesh *mesh, uint32_t index);

#endif
