#include "nav/passages.h"

#include "ground/dynamic_array.h"

#include <stdlib.h>

typedef struct Sampler {
    const ClearanceMap *map;
    Barriers barriers;
    float radius;
    PassageNode *nodes; /* NULL while they are only counted */
    uint64_t count;
} Sampler;

/* The largest disc that touches a wall at `from`, on the side of the unit vector `out`. It starts
 * as wide as a place where the hexes suffice, and shrinks until no other wall cuts it. */
static void sample_from(Sampler *sampler, Vec from, Vec out) {
    enum { MAX_SHRINKS = 8 };
    const float tolerance = 0.005f;              /* m */
    const float widest = sampler->radius + 0.6f; /* m: such a disc has room on a hex's centre */
    float size = widest;
    for (int n = 0; n < MAX_SHRINKS; n++) {
        Vec centre = along(from, out, size);
        Nearest wall = drove_nearest_wall(sampler->barriers, centre);
        if (wall.distance > size - tolerance) break;
        Vec chord = minus(along(centre, wall.away, -wall.distance), from);
        size = inner(chord, chord) / greatest(2 * inner(chord, out), 1e-6f);
        if (size < sampler->radius - tolerance) return;
    }
    Vec at = along(from, out, size);
    if (size >= widest || map_cell_at(sampler->map, at) == OFF_PATCH ||
        !drove_is_walkable(sampler->barriers.ground, at) ||
        !same_point(at_home(sampler->barriers.ground, at), at))
        return;
    if (sampler->nodes)
        sampler->nodes[sampler->count] = (PassageNode){map_cell_at(sampler->map, at), at};
    sampler->count++;
}

static void sample_wall(Sampler *sampler, const Wall *wall, const Vec fan[], int fan_count) {
    const float spacing = 0.5f; /* m */
    Vec span = minus(wall->to, wall->from);
    Vec direction = unit(span);
    uint32_t pieces = 1 + (uint32_t)(norm(span) / spacing);
    for (uint32_t p = 0; p <= pieces; p++) {
        Vec at = along(wall->from, span, (float)p / (float)pieces);
        sample_from(sampler, at, left_of(direction));
        sample_from(sampler, at, times(left_of(direction), -1));
    }
    for (int f = 0; f < fan_count; f++) {
        sample_from(sampler, wall->to, turned(direction, fan[f]));
        sample_from(sampler, wall->from, times(turned(direction, fan[f]), -1));
    }
}

/* Gates are sampled shut, and the rest with every gate open. */
static void sample_walls(Sampler *sampler, const uint8_t *all_open) {
    const Vec fan[] = {at_angle(-60), at_angle(-30), {1, 0}, at_angle(30), at_angle(60)};
    const drove_ground *ground = sampler->barriers.ground;
    sampler->count = 0;
    for (const Wall *wall = ground->walls; wall < ground->walls + ground->wall_count; wall++) {
        sampler->barriers.open = wall->gate_slot ? NULL : all_open;
        sample_wall(sampler, wall, fan, sizeof fan / sizeof *fan);
    }
}

static int by_cell_then_position(const void *left, const void *right) {
    const PassageNode *a = left;
    const PassageNode *b = right;
    if (a->cell != b->cell) return a->cell < b->cell ? -1 : 1;
    if (a->at.x != b->at.x) return a->at.x < b->at.x ? -1 : 1;
    return (a->at.y > b->at.y) - (a->at.y < b->at.y);
}

/* Keeps those that are not close to one already kept in their cell. Returns how many. */
static uint32_t thin_out(PassageNode *nodes, uint32_t count, float min_spacing) {
    qsort(nodes, count, sizeof *nodes, by_cell_then_position);
    uint32_t kept = 0;
    for (uint32_t n = 0, first = 0; n < count; n++) {
        if (kept == 0 || nodes[kept - 1].cell != nodes[n].cell) first = kept;
        bool is_new = kept - first < MAX_PASSAGES_IN_CELL;
        for (uint32_t k = first; is_new && k < kept; k++)
            is_new = distance(nodes[k].at, nodes[n].at) >= min_spacing;
        if (is_new) nodes[kept++] = nodes[n];
    }
    return kept;
}

/* Every layer must have the same nodes, or a route could lead to one that has no way on. */
static void add_copies(Sampler *sampler, Heap *heap, uint32_t *count) {
    DynamicArray all = {sampler->nodes, *count, *count, false};
    for (uint32_t n = 0; n < *count; n++) {
        Vec at = ((const PassageNode *)all.items)[n].at;
        Copies copies;
        drove_find_copies(sampler->barriers.ground, at, INFINITY, &copies);
        for (uint32_t c = 0; c < copies.count; c++) {
            Vec there = shifted(at, copies.shift[c]);
            append(heap, &all, &(PassageNode){map_cell_at(sampler->map, there), there},
                   sizeof(PassageNode));
        }
    }
    if (all.out_of_memory) drove_heap_free(heap, all.items);
    sampler->nodes = all.out_of_memory ? NULL : all.items;
    if (sampler->nodes) *count = thin_out(sampler->nodes, all.count, 0);
}

PassageNode *drove_find_passages(Heap *heap, const ClearanceMap *map, const drove_ground *ground,
                                 float radius, uint32_t *count) {
    const float widest_spacing = 0.25f; /* m */
    uint8_t *all_open = drove_heap_allocate(heap, ground->gate_count + 1);
    if (!all_open) return NULL;
    memset(all_open, 1, ground->gate_count + 1);
    Sampler sampler = {map, {ground, NULL}, radius, NULL, 0};
    sample_walls(&sampler, all_open);
    sampler.nodes = drove_heap_allocate(heap, sampler.count * sizeof *sampler.nodes);
    if (sampler.nodes) {
        sample_walls(&sampler, all_open);
        *count = thin_out(sampler.nodes, (uint32_t)sampler.count, least(radius, widest_spacing));
    }
    if (sampler.nodes && has_floors(ground)) add_copies(&sampler, heap, count);
    drove_heap_free(heap, all_open);
    return sampler.nodes;
}
