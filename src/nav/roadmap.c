#include "nav/roadmap.h"

Roadmap *drove_new_roadmap(Heap *heap, const ClearanceMap *map, Barriers barriers, float radius) {
    Roadmap *roadmap = drove_heap_allocate(heap, sizeof *roadmap);
    if (!roadmap) return NULL;
    *roadmap =
        (Roadmap){map, barriers, radius, map->patch, .hex_count = size_of_patch(&map->patch)};
    roadmap->passages =
        drove_find_passages(heap, map, barriers.ground, radius, &roadmap->passage_count);
    roadmap->nodes.rows += divide_up(roadmap->passage_count, map->patch.columns);
    if (roadmap->passages)
        roadmap->links = drove_heap_allocate(heap, size_of_patch(&roadmap->nodes));
    if (roadmap->links) return roadmap;
    drove_free_roadmap(heap, roadmap);
    return NULL;
}

void drove_free_roadmap(Heap *heap, Roadmap *roadmap) {
    if (!roadmap) return;
    drove_heap_free(heap, roadmap->passages);
    drove_heap_free(heap, roadmap->links);
    drove_heap_free(heap, roadmap);
}

bool drove_fits_at(const Roadmap *roadmap, uint32_t index) {
    if (clearance_of(roadmap->map, index) >= roadmap->radius) return true;
    return roadmap->barriers.ground->gate_count &&
           drove_nearest_wall(roadmap->barriers, centre_of_map_cell(roadmap->map, index))
                   .distance >= roadmap->radius;
}

static void link_hex(Roadmap *roadmap, uint32_t index) {
    /* m: no wall or narrow gap can then come near a link. */
    const float wide_open = 1 + roadmap->radius / 2 + 0.15f;
    const ClearanceMap *map = roadmap->map;
    Hex hex = hex_in(&map->patch, index);
    for (uint32_t direction = 0; direction < HEX_NEIGHBOURS / 2; direction++) {
        Hex other = hex_plus(hex, hex_steps[direction]);
        uint32_t next = index_in(&map->patch, other);
        if (next == OFF_PATCH || !drove_fits_at(roadmap, next)) continue;
        if (clearance_of(map, index) < wide_open &&
            !drove_can_pass(roadmap->barriers, roadmap->radius, centre_of_hex(hex),
                            centre_of_hex(other)))
            continue;
        roadmap->links[index] |= (uint8_t)(1u << direction);
        roadmap->links[next] |= (uint8_t)(1u << (direction + HEX_NEIGHBOURS / 2));
    }
}

static uint32_t add_if_near(NearNode *to, uint32_t node, Vec its, Vec at) {
    *to = (NearNode){node, its, distance(its, at)};
    return to->distance <= NODE_RANGE;
}

/* The cells of one row that may hold a node in range. */
static Range cells_near(const ClearanceMap *map, Vec at, int32_t row) {
    float x = at.x - map->corner.x - 0.5f * (float)(row & 1);
    float columns = (float)map->patch.columns;
    uint32_t first = (uint32_t)row * map->patch.columns;
    return (Range){first + (uint32_t)clamped(x - NODE_RANGE, 0, columns),
                   first + (uint32_t)clamped(x + NODE_RANGE + 1, 0, columns)};
}

static Range rows_near(const ClearanceMap *map, Vec at) {
    float rows = (float)map->patch.rows;
    float y = at.y - map->corner.y;
    return (Range){(uint32_t)clamped((y - NODE_RANGE) / ROW_HEIGHT, 0, rows),
                   (uint32_t)clamped((y + NODE_RANGE) / ROW_HEIGHT + 1, 0, rows)};
}

static uint32_t first_passage_from(const Roadmap *roadmap, uint32_t cell) {
    Range range = {0, roadmap->passage_count};
    while (range.begin < range.end) {
        uint32_t middle = range.begin + length_of(range) / 2;
        if (roadmap->passages[middle].cell < cell)
            range.begin = middle + 1;
        else
            range.end = middle;
    }
    return range.begin;
}

uint32_t drove_nodes_near(const Roadmap *roadmap, Vec at, NearNode near[MAX_NEAR_NODES]) {
    const ClearanceMap *map = roadmap->map;
    Range rows = rows_near(map, at);
    uint32_t count = 0;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        Range cells = cells_near(map, at, (int32_t)row);
        Vec centre = centre_of_map_cell(map, cells.begin);
        for (uint32_t index = cells.begin; index < cells.end; index++) {
            count += add_if_near(near + count, index, centre, at);
            centre.x += 1;
        }
    }
    uint32_t own = map_cell_at(map, at);
    if (own == OFF_PATCH || !(roadmap->links[own] & LEADS_OFF_GRID)) return count;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        Range cells = cells_near(map, at, (int32_t)row);
        for (uint32_t p = first_passage_from(roadmap, cells.begin);
             p < roadmap->passage_count && roadmap->passages[p].cell < cells.end; p++)
            count += add_if_near(near + count, roadmap->hex_count + p, roadmap->passages[p].at, at);
    }
    return count;
}

/* Every cell that comes within range of it. */
static void mark_cells_round(Roadmap *roadmap, Vec passage) {
    Range rows = rows_near(roadmap->map, passage);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        Range cells = cells_near(roadmap->map, passage, (int32_t)row);
        for (uint32_t index = cells.begin; index < cells.end; index++)
            roadmap->links[index] |= LEADS_OFF_GRID;
    }
}

void drove_link_roadmap(Roadmap *roadmap) {
    memset(roadmap->links, 0, size_of_patch(&roadmap->nodes));
    for (uint32_t index = 0; index < roadmap->hex_count; index++)
        if (drove_fits_at(roadmap, index)) link_hex(roadmap, index);
    for (uint32_t p = 0; p < roadmap->passage_count; p++) {
        roadmap->links[roadmap->hex_count + p] = LEADS_OFF_GRID;
        mark_cells_round(roadmap, roadmap->passages[p].at);
    }
}

static void unlink_hex(Roadmap *roadmap, Hex hex, uint32_t index) {
    for (uint32_t direction = 0; direction < HEX_NEIGHBOURS / 2; direction++) {
        uint32_t next = index_in(&roadmap->map->patch, hex_plus(hex, hex_steps[direction]));
        roadmap->links[index] &= (uint8_t) ~(1u << direction);
        if (next != OFF_PATCH)
            roadmap->links[next] &= (uint8_t) ~(1u << (direction + HEX_NEIGHBOURS / 2));
    }
}

void drove_relink_roadmap(Roadmap *roadmap, uint32_t gate_slot) {
    const float reach =
        3; /* m: a link, and a gap as wide as a body beside a corner that it passes */
    HexPatch near =
        drove_patch_over(widened(roadmap->barriers.ground->gate_bounds[gate_slot], reach));
    for (uint32_t n = 0; n < size_of_patch(&near); n++) {
        Hex hex = hex_in(&near, n);
        uint32_t index = index_in(&roadmap->map->patch, hex);
        if (index == OFF_PATCH) continue;
        unlink_hex(roadmap, hex, index);
        if (drove_fits_at(roadmap, index)) link_hex(roadmap, index);
    }
}
