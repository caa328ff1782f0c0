/* The spots at which a roadmap passes from one layer of stacked floors to another. They lie along
 * the line where bodies do, wherever the disc fits. */
#include "nav/roadmap.h"

#include <stdlib.h>

#define SPACING 0.7f /* m */

/* Those with one key are the same crossing, of which the roomiest is kept. */
typedef struct Crossing {
    uint64_t key;
    float room;
    Vec apron, home;
} Crossing;

static bool is_home(const drove_ground *ground, Vec at) {
    uint32_t triangle = drove_mesh_locate(&ground->mesh, at).triangle;
    return triangle != NO_TRIANGLE && ground->floors.placements[triangle].gap < 0;
}

static void cross_side(const Roadmap *roadmap, Barriers barriers, Vec from, Vec to, float shift,
                       DynamicArray *crossings) {
    const Vec direction = unit(minus(to, from));
    FreeStretch part = {0, 0};
    while (drove_next_free_stretch(barriers, CLEAR_SHARE * roadmap->radius, from, to, &part)) {
        uint32_t count = 1 + (uint32_t)((part.end - part.begin) / SPACING);
        for (uint32_t n = 0; n < count; n++) {
            Vec at = along(from, direction,
                           part.begin + (part.end - part.begin) * ((float)n + 0.5f) / (float)count);
            if (!is_home(barriers.ground, along(at, left_of(direction), -2 * CRACK))) continue;
            /* Either layer may be cut short just past the line. */
            const float room = least(room_for(barriers, roadmap->radius, at),
                                     room_for(barriers, roadmap->radius, shifted(at, shift)));
            if (room < CLEAR_SHARE * roadmap->radius) continue;
            uint64_t cell = (uint64_t)(uint32_t)round_down(at.x / SPACING) << 32 |
                            (uint32_t)round_down(at.y / SPACING);
            Crossing crossing = {splitmix64(cell) + bits_of_float(shift), room, at,
                                 shifted(at, shift)};
            append(roadmap->heap, crossings, &crossing, sizeof crossing);
        }
    }
}

static int roomiest_first(const void *left, const void *right) {
    const Crossing *a = left;
    const Crossing *b = right;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    if (a->room != b->room) return a->room > b->room ? -1 : 1;
    if (a->apron.x != b->apron.x) return a->apron.x < b->apron.x ? -1 : 1;
    return (a->apron.y > b->apron.y) - (a->apron.y < b->apron.y);
}

static int by_tile(const void *left, const void *right) {
    const PortalEnd *a = left;
    const PortalEnd *b = right;
    return (a->tile > b->tile) - (a->tile < b->tile);
}

static void add_end(Roadmap *roadmap, Vec at, Vec other) {
    TileRange tiles = tiles_over(roadmap, (Bounds){at, at});
    int32_t column = tiles.last_column - (at.x < box_of_tile(roadmap, tiles.last_column, 0).low.x);
    int32_t row = tiles.last_row - (at.y < box_of_tile(roadmap, 0, tiles.last_row).low.y);
    PortalEnd end = {(uint32_t)(row * roadmap->columns + column), at, other};
    append(roadmap->heap, &roadmap->portals, &end, sizeof end);
}

/* On the ground as it was made, with its gates open, so that no change moves them. */
void drove_find_portals(Roadmap *roadmap) {
    const float beside_home = 0.1f; /* m */
    const drove_ground *ground = roadmap->site->base;
    const Floors *floors = &ground->floors;
    if (!has_floors(ground)) return;
    uint8_t *all_open = drove_heap_allocate(roadmap->heap, ground->gate_count + 1);
    DynamicArray found = {.out_of_memory = !all_open};
    if (all_open) memset(all_open, GATE_OPEN, ground->gate_count + 1);
    for (uint32_t t = 0; all_open && t < ground->mesh.count; t++) {
        const Placement *its = &floors->placements[t];
        float shift = floors->layers[its->home].shift - floors->layers[its->layer].shift;
        for (int c = 0; its->gap >= 0 && its->gap < beside_home && c < 3; c++)
            cross_side(roadmap, (Barriers){ground, all_open}, corner_of(&ground->mesh, t, c).at,
                       corner_of(&ground->mesh, t, (c + 1) % 3).at, shift, &found);
    }
    Crossing *crossings = found.items;
    if (found.count) qsort(crossings, found.count, sizeof *crossings, roomiest_first);
    for (uint32_t n = 0; n < found.count; n++) {
        if (n && crossings[n].key == crossings[n - 1].key) continue;
        add_end(roadmap, crossings[n].apron, crossings[n].home);
        add_end(roadmap, crossings[n].home, crossings[n].apron);
    }
    if (roadmap->portals.count)
        qsort(roadmap->portals.items, roadmap->portals.count, sizeof(PortalEnd), by_tile);
    roadmap->portals.out_of_memory |= found.out_of_memory;
    drove_heap_free(roadmap->heap, found.items);
    drove_heap_free(roadmap->heap, all_open);
}
