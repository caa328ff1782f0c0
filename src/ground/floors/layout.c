/* Lays the layers out side by side. */
#include "ground/floors/layout.h"

#include "base/errors.h"
#include "ground/floors/layering.h"

/* m on each side of a layer: half of the farthest that anything sees. */
#define MARGIN 52.0f

/* The first stays where it is. Shifts are whole metres, so that the hexes of all layers agree. */
static void place_layers(drove_ground *ground, const Pieces *pieces, const Layering *layering) {
    Layer *layers = ground->floors.layers;
    const Member *members = layering->members.items;
    for (uint32_t n = 0; n < layering->layer_count; n++)
        layers[n] = (Layer){0, INFINITY, -INFINITY};
    layers[0] = (Layer){0, pieces->mesh.bounds.low.x, pieces->mesh.bounds.high.x};
    for (const Member *member = members; member < members + layering->members.count; member++) {
        Layer *layer = &layers[member->layer];
        for (int c = 0; c < 3; c++) {
            float x = corner_of(&pieces->mesh, member->piece, c).at.x;
            *layer = (Layer){0, least(layer->low_x, x), greatest(layer->high_x, x)};
        }
    }
    for (uint32_t n = 0; n < layering->layer_count; n++) {
        float low = floorf(layers[n].low_x) - MARGIN;
        float shift = n ? layers[n - 1].high_x - low : 0;
        layers[n] = (Layer){shift, low + shift, ceilf(layers[n].high_x) + MARGIN + shift};
    }
}

/* Returns how many triangles there are with this piece's. Its copies form a ring. */
static uint32_t place_piece(Floors *floors, const Pieces *pieces, const Layering *layering,
                            uint32_t piece, Vertex *corners, uint32_t count) {
    const Member *members = layering->members.items;
    const uint32_t first = count;
    for (uint32_t m = layering->first_member[piece]; m != NO_MEMBER; m = members[m].next) {
        Vertex *own = corners + 3 * (size_t)count;
        for (int c = 0; c < 3; c++) {
            own[c] = corner_of(&pieces->mesh, piece, c);
            own[c].at.x += floors->layers[members[m].layer].shift;
        }
        if (side_of(own[0].at, own[1].at, own[2].at) < DEGENERATE) continue; /* by rounding */
        floors->placements[count] =
            (Placement){count + 1, (uint16_t)members[m].layer, (uint16_t)layering->home[piece],
                        members[m].gap, layering->region_area[piece]};
        floors->digest = splitmix64(
            floors->digest ^ ((uint64_t)bits_of_float(own->at.x) << 32 | layering->home[piece]));
        count++;
    }
    if (count > first) floors->placements[count - 1].next_copy = first;
    return count;
}

static bool find_least_gaps(drove_ground *ground) {
    Floors *floors = &ground->floors;
    const Buckets *buckets = &ground->mesh.buckets;
    size_t cells = (size_t)buckets->columns * buckets->rows;
    floors->least_gaps = drove_heap_allocate(&ground->heap, cells * sizeof(float));
    if (!floors->least_gaps) return false;
    for (size_t cell = 0; cell < cells; cell++) {
        float gap = INFINITY;
        for (uint32_t n = buckets->starts[cell]; n < buckets->starts[cell + 1]; n++)
            for (uint32_t t = floors->placements[buckets->items[n]].next_copy;
                 t != buckets->items[n]; t = floors->placements[t].next_copy)
                gap = least(gap, floors->placements[t].gap);
        floors->least_gaps[cell] = gap;
    }
    return true;
}

static bool lay_out(drove_ground *ground, const Pieces *pieces, const Layering *layering) {
    Floors *floors = &ground->floors;
    Heap *heap = &ground->heap;
    uint64_t most = layering->members.count;
    floors->layers = drove_heap_allocate(heap, layering->layer_count * sizeof(Layer));
    floors->placements = drove_heap_allocate(heap, most * sizeof(Placement));
    Vertex *corners = ground->mesh.vertices = drove_heap_allocate(heap, 3 * most * sizeof(Vertex));
    if (!floors->layers || !floors->placements || !corners) return false;
    floors->layer_count = layering->layer_count;
    place_layers(ground, pieces, layering);
    uint32_t count = 0;
    uint32_t within_reach = 0;
    for (uint32_t p = 0; p < pieces->mesh.count; p++) {
        count = place_piece(floors, pieces, layering, p, corners, count);
        if (p < pieces->mesh.count - pieces->mesh.cut_off_count) within_reach = count;
    }
    if (!drove_mesh_adopt(&ground->mesh, heap, corners, count)) return false;
    ground->mesh.cut_off_count = count - within_reach;
    return find_least_gaps(ground);
}

static bool has_too_many_copies(const Pieces *pieces, const Layering *layering) {
    const Member *members = layering->members.items;
    for (uint32_t p = 0; p < pieces->mesh.count; p++) {
        uint32_t layers = 0;
        for (uint32_t m = layering->first_member[p]; m != NO_MEMBER; m = members[m].next) layers++;
        if (layers > MAX_COPIES + 1) return true;
    }
    return false;
}

drove_status drove_lay_out_floors(drove_ground *ground, float max_step, drove_error *error) {
    Floors *floors = &ground->floors;
    floors->whole = ground->mesh;
    floors->bounds = ground->bounds;
    ground->mesh = (Mesh){0};
    Pieces pieces;
    Layering layering = {0};
    bool has_room = drove_make_pieces(&pieces, &ground->heap, &floors->whole, max_step) &&
                    drove_make_layers(&layering, &ground->heap, &pieces);
    bool has_too_many = layering.layer_count > DROVE_MAX_FLOOR_LAYERS;
    bool is_tangled = has_room && !has_too_many && has_too_many_copies(&pieces, &layering);
    has_room = has_room && (has_too_many || is_tangled || lay_out(ground, &pieces, &layering));
    drove_free_layering(&layering, &ground->heap);
    drove_free_pieces(&pieces, &ground->heap);
    if (!has_room) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the mesh's floors");
    if (has_too_many)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the mesh has too many floors and stairs: they take over %u layers",
                          DROVE_MAX_FLOOR_LAYERS);
    if (is_tangled)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the mesh has over %d floors and stairs that meet at one spot",
                          MAX_COPIES + 1);
    ground->bounds = ground->mesh.bounds;
    if (ground->bounds.high.x > DROVE_MAX_RANGE)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the mesh is too wide for its floors: side by side they reach over %g km",
                          DROVE_MAX_RANGE / 1000);
    return DROVE_OK;
}

void drove_free_floors(Floors *floors, Heap *heap) {
    drove_heap_free(heap, floors->layers);
    drove_heap_free(heap, floors->placements);
    drove_heap_free(heap, floors->least_gaps);
    drove_heap_free(heap, floors->walls);
    drove_mesh_free(&floors->whole, heap);
}
