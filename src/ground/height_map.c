#include "ground/height_map.h"

#include "base/compiler.h"
#include "base/errors.h"

static drove_status check_order(const char *name, const double *lines, size_t count,
                                drove_error *error) {
    for (size_t n = 1; n < count; n++)
        if (!((lines[n] - lines[n - 1]) * (lines[1] - lines[0]) > 0))
            return drove_fail(error, DROVE_BAD_INPUT,
                              "the height map's %s goes from %g to %g at %zu; it must only rise or "
                              "only fall",
                              name, lines[n - 1], lines[n], n);
    return DROVE_OK;
}

drove_status drove_check_height_map(const drove_height_map *map, drove_error *error) {
    const uint32_t most = DROVE_MAX_TRIANGLES / 2;
    if (map->columns < 2 || map->rows < 2 || map->columns > most / map->rows)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the height map has %zu columns and %zu rows; it needs at least 2 of "
                          "each, and at most %u heights",
                          map->columns, map->rows, most);
    if (!map->heights) return drove_fail_null(error, "the height map's heights");
    if (map->points ? map->x || map->y : !map->x || !map->y)
        return drove_fail(error, DROVE_BAD_INPUT, "a height map needs x and y, or else points");
    if (!(map->max_slope >= 0 && map->max_slope <= 90))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "max_slope is %g; it must be from 0 to 90 degrees", map->max_slope);
    if (isnan(map->water))
        return drove_fail(error, DROVE_BAD_INPUT, "water is NaN; for none, give minus infinity");
    if (map->points) return DROVE_OK;
    const drove_status status = check_order("x", map->x, map->columns, error);
    return status == DROVE_OK ? check_order("y", map->y, map->rows, error) : status;
}

/* Products with these give an offset in multiples of `along` and `down`. */
static void invert(Vec along, Vec down, Vec *to_column, Vec *to_row) {
    const float area = cross(along, down);
    const float inverse = fabsf(area) > (float)DEGENERATE ? 1 / area : 0;
    *to_column = times(left_of(down), -inverse);
    *to_row = times(left_of(along), inverse);
}

static drove_status take_samples(Mesh *mesh, Point origin, const drove_height_map *map,
                                 drove_error *error) {
    Lattice *lattice = &mesh->lattice;
    for (uint32_t row = 0, v = 0; row < lattice->rows; row++) {
        for (uint32_t column = 0; column < lattice->columns; column++, v++) {
            const float height = isnan(map->heights[v]) ? 0 : map->heights[v];
            const drove_status status = drove_take_vertex(origin, sample_at(map, column, row),
                                                          height, v, &mesh->vertices[v], error);
            if (status != DROVE_OK) return status;
        }
    }
    const Vec first = mesh->vertices[0].at;
    const Vec along = minus(mesh->vertices[lattice->columns - 1].at, first);
    const Vec down = minus(mesh->vertices[mesh->vertex_count - lattice->columns].at, first);
    lattice->is_mirrored = cross(along, down) < 0;
    invert(times(along, 1 / (float)(lattice->columns - 1)),
           times(down, 1 / (float)(lattice->rows - 1)), &lattice->to_column, &lattice->to_row);
    return DROVE_OK;
}

/* NaN if either has no height. */
static double squared_gradient(Point a, float at_a, Point b, float at_b) {
    const double rise = (double)at_b - at_a;
    return rise * rise / ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* A bit for each half of the cell that is dry and not too steep. */
static uint32_t gentle_halves(const drove_height_map *map, size_t column, size_t row,
                              double steepest) {
    const float *own = map->heights + row * map->columns + column;
    const float *above = own - map->columns;
    const Point before = sample_at(map, column - 1, row);
    const Point up = sample_at(map, column, row - 1);
    uint32_t halves = 0;
    for (uint32_t half = 0; half < 2; half++) {
        const Point corner = sample_at(map, column - half, row - half);
        const float height = half ? above[-1] : *own;
        const double squared = squared_gradient(corner, height, before, own[-1]) +
                               squared_gradient(corner, height, up, *above);
        halves |= (uint32_t)(height >= map->water && squared <= steepest) << half;
    }
    return own[-1] >= map->water && *above >= map->water ? halves : 0;
}

static drove_status admit_triangle(Mesh *mesh, uint32_t triangle, drove_error *error) {
    const Triangle own = half_of_cell(&mesh->lattice, triangle);
    const Vec a = mesh->vertices[own.corners[0]].at;
    const Vec b = mesh->vertices[own.corners[1]].at;
    const Vec c = mesh->vertices[own.corners[2]].at;
    const double twice = side_of(a, b, c);
    if (twice <= -DEGENERATE)
        return drove_fail(error, DROVE_BAD_INPUT, "the height map folds over at vertex %u",
                          triangle / 2);
    if (twice < DEGENERATE) return DROVE_OK;
    mesh->lattice.is_walkable[triangle / 32] |= 1u << triangle % 32;
    mesh->bounds = merged(mesh->bounds, including(including((Bounds){a, a}, b), c));
    return DROVE_OK;
}

static drove_status admit_triangles(Mesh *mesh, const drove_height_map *map, drove_error *error) {
    const double steepest = squared_gradient_at(map->max_slope);
    for (uint32_t row = 1; row < mesh->lattice.rows; row++) {
        for (uint32_t column = 1; column < mesh->lattice.columns; column++) {
            const uint32_t first = 2 * (row * mesh->lattice.columns + column);
            for (uint32_t left = gentle_halves(map, column, row, steepest); left; left &= left - 1)
                if (admit_triangle(mesh, first + lowest_set_bit(left), error) != DROVE_OK)
                    return DROVE_BAD_INPUT;
        }
    }
    return DROVE_OK;
}

static drove_status refuse_all(const drove_height_map *map, drove_error *error) {
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (size_t v = 0; v < map->columns * map->rows; v++) {
        if (isnan(map->heights[v])) continue;
        lowest = least(lowest, map->heights[v]);
        highest = greatest(highest, map->heights[v]);
    }
    if (lowest > highest) return drove_fail(error, DROVE_BAD_INPUT, "no cell has data");
    return drove_fail(error, DROVE_BAD_INPUT,
                      "nothing is walkable: with heights from %g to %g m, all of it is under "
                      "water, without data, or steeper than %g degrees",
                      lowest, highest, map->max_slope);
}

drove_status drove_take_height_map(Mesh *mesh, Heap *heap, Point origin,
                                   const drove_height_map *map, drove_error *error) {
    const uint32_t samples = (uint32_t)(map->columns * map->rows);
    const uint32_t words = divide_up(2 * samples, 32);
    *mesh = (Mesh){.vertex_count = samples,
                   .count = 2 * samples,
                   .bounds = NO_BOUNDS,
                   .lattice = {.columns = (uint32_t)map->columns, .rows = (uint32_t)map->rows}};
    Lattice *lattice = &mesh->lattice;
    mesh->vertices = drove_heap_allocate(heap, samples * (uint64_t)sizeof(Vertex));
    lattice->is_walkable = drove_heap_allocate(heap, (2 * (uint64_t)words + 1) * sizeof(uint32_t));
    if (!mesh->vertices || !lattice->is_walkable)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the height map");
    lattice->before = lattice->is_walkable + words;
    memset(lattice->is_walkable, 0, ((size_t)words + 1) * sizeof(uint32_t));
    drove_status status = take_samples(mesh, origin, map, error);
    if (status == DROVE_OK) status = admit_triangles(mesh, map, error);
    if (status != DROVE_OK) return status;
    for (uint32_t w = 0; w < words; w++)
        lattice->before[w + 1] = lattice->before[w] + count_set_bits(lattice->is_walkable[w]);
    return lattice->before[words] ? DROVE_OK : refuse_all(map, error);
}

/* Each cell's own shape leads to a nearer one, and single steps settle it where that overshoots. */
LatticeCell drove_find_lattice_cell(const Mesh *mesh, Vec at, LatticeCell cell) {
    enum { LEAPS = 4 };
    const Lattice *lattice = &mesh->lattice;
    LatticeCell last = cell;
    for (uint32_t moves = 0; moves < LEAPS + lattice->columns + lattice->rows; moves++) {
        const Vertex *first =
            mesh->vertices + (size_t)(cell.row - 1) * lattice->columns + cell.column - 1;
        Vec to_column;
        Vec to_row;
        invert(minus(first[1].at, first->at), minus(first[lattice->columns].at, first->at),
               &to_column, &to_row);
        const Vec offset = minus(at, first->at);
        Vec cells = {inner(offset, to_column), inner(offset, to_row)};
        if (moves >= LEAPS) cells = nearest_in((Bounds){{-1, -1}, {1, 1}}, cells);
        const LatticeCell next = {line_after(cell.column - 1, cells.x, lattice->columns),
                                  line_after(cell.row - 1, cells.y, lattice->rows), 0};
        if (next.column == cell.column && next.row == cell.row) break;
        if (moves > LEAPS && next.column == last.column && next.row == last.row) break;
        last = cell;
        cell = next;
    }
    return cell;
}

uint32_t drove_list_round_cell(const Mesh *mesh, LatticeCell cell,
                               uint32_t triangles[TRIANGLES_ROUND_A_CELL]) {
    const uint32_t columns = mesh->lattice.columns;
    uint32_t count = 0;
    for (uint32_t row = cell.row - 1; row <= cell.row + 1; row++) {
        const uint32_t end = 2 * (row * columns + min_u32(cell.column + 2, columns));
        for (uint32_t t = 2 * (row * columns + cell.column - 1); t < end; t++)
            if (has_triangle(mesh, t)) triangles[count++] = t;
    }
    return count;
}

uint32_t drove_count_triangles(const Mesh *mesh) {
    return is_height_map(mesh) ? mesh->lattice.before[divide_up(mesh->count, 32)] : mesh->count;
}

uint32_t drove_nth_triangle(const Mesh *mesh, uint32_t index) {
    if (!is_height_map(mesh)) return index;
    const uint32_t *before = mesh->lattice.before;
    const uint32_t barred = mesh->count - drove_count_triangles(mesh);
    uint32_t word = index / 32;
    for (uint32_t end = (index + barred) / 32 + 1; end - word > 1;) {
        const uint32_t middle = word + (end - word) / 2;
        *(before[middle] <= index ? &word : &end) = middle;
    }
    uint32_t bits = mesh->lattice.is_walkable[word];
    for (uint32_t n = before[word]; n < index; n++) bits &= bits - 1;
    return 32 * word + lowest_set_bit(bits);
}
