/* A layer is grown from a seed over all that does not lie over it. It settles the pieces that are
 * well inside it, and the rest seed later layers. */
#include "ground/floors/layering.h"

#include <stdlib.h>

/* m that each metre of height counts for, so that a tight spiral stair has some depth. */
#define HEIGHT_WEIGHT 1.5f

#define ENOUGH_DEPTH 3.0f     /* m: a person sees no farther */
#define SHARE_OF_DEEPEST 0.6f /* where not even that can be had */

typedef struct Visit {
    float distance;
    uint32_t piece, source;
} Visit;

typedef struct Seed {
    float region_area, height;
    uint32_t size_class, piece;
} Seed;

/* Marks are compared with the number of the layer or search in hand, so none needs clearing. */
typedef struct Marks {
    uint32_t member_of, blocked_in, reached_in;
    uint32_t tried_by; /* the last piece that was tried against it, plus 1 */
    float distance;    /* in that search */
    float best_depth;
    bool is_settled;
} Marks;

/* A member, in the list of one of the mesh's buckets. The newest come first. */
typedef struct Filed {
    uint32_t member, next;
} Filed;

typedef struct Grower {
    Heap *heap;
    const Pieces *pieces;
    Layering *layering;
    Marks *marks;
    DynamicArray queue; /* Visit, as a binary heap */
    DynamicArray filed;
    uint32_t *newest_filed; /* by bucket */
    uint32_t growth, search;
    uint32_t first; /* of the members that are being grown */
} Grower;

static bool comes_before(Visit a, Visit b) {
    if (a.distance != b.distance) return a.distance < b.distance;
    return a.piece != b.piece ? a.piece < b.piece : a.source < b.source;
}

static void enqueue(Grower *grower, Visit visit) {
    append(grower->heap, &grower->queue, &visit, sizeof visit);
    if (grower->queue.out_of_memory) return;
    Visit *queue = grower->queue.items;
    uint32_t at = grower->queue.count - 1;
    for (; at && comes_before(visit, queue[(at - 1) / 2]); at = (at - 1) / 2)
        queue[at] = queue[(at - 1) / 2];
    queue[at] = visit;
}

static bool dequeue(Grower *grower, Visit *visit) {
    if (!grower->queue.count) return false;
    Visit *queue = grower->queue.items;
    uint32_t count = --grower->queue.count;
    uint32_t at = 0;
    *visit = queue[0];
    for (uint32_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && comes_before(queue[child + 1], queue[child]);
        if (!comes_before(queue[child], queue[count])) break;
        queue[at] = queue[child];
        at = child;
    }
    queue[at] = queue[count];
    return true;
}

static Member *member_at(const Grower *grower, uint32_t number) {
    return (Member *)grower->layering->members.items + number;
}

static bool is_member(const Grower *grower, uint32_t piece) {
    return grower->marks[piece].member_of == grower->growth;
}

static const Filed *filed_at(const Grower *grower, uint32_t number) {
    return number == NO_MEMBER ? NULL : (const Filed *)grower->filed.items + number;
}

static bool lies_over_a_member(Grower *grower, uint32_t piece) {
    List cells = related_to(&grower->pieces->cells, piece);
    for (const uint32_t *cell = cells.begin; cell < cells.end; cell++) {
        for (const Filed *filed = filed_at(grower, grower->newest_filed[*cell]);
             filed && filed->member >= grower->first; filed = filed_at(grower, filed->next)) {
            uint32_t other = member_at(grower, filed->member)->piece;
            if (grower->marks[other].tried_by == piece + 1) continue;
            if (drove_are_stacked(grower->pieces, piece, other)) return true;
            grower->marks[other].tried_by = piece + 1;
        }
    }
    return false;
}

static bool admit(Grower *grower, uint32_t piece) {
    DynamicArray *members = &grower->layering->members;
    if (is_member(grower, piece) || grower->marks[piece].blocked_in == grower->growth) return false;
    if (lies_over_a_member(grower, piece)) {
        grower->marks[piece].blocked_in = grower->growth;
        return false;
    }
    grower->marks[piece].member_of = grower->growth;
    append(grower->heap, members, &(Member){.piece = piece}, sizeof(Member));
    List cells = related_to(&grower->pieces->cells, piece);
    for (const uint32_t *cell = cells.begin; cell < cells.end && !members->out_of_memory; cell++) {
        Filed filed = {members->count - 1, grower->newest_filed[*cell]};
        append(grower->heap, &grower->filed, &filed, sizeof filed);
        members->out_of_memory = grower->filed.out_of_memory;
        if (!members->out_of_memory) grower->newest_filed[*cell] = grower->filed.count - 1;
    }
    return true;
}

/* Those nearest to the seed's height come first, so that a storey is taken whole. */
static void grow_over_unsettled(Grower *grower, uint32_t seed) {
    const Mesh *mesh = &grower->pieces->mesh;
    enqueue(grower, (Visit){0, seed, seed});
    for (Visit visit; dequeue(grower, &visit);) {
        if (!admit(grower, visit.piece)) continue;
        List list = related_to(&grower->pieces->neighbours, visit.piece);
        for (const uint32_t *next = list.begin; next < list.end; next++) {
            float rise = fabsf(middle_height(mesh, *next) - middle_height(mesh, seed));
            if (!grower->marks[*next].is_settled && !is_member(grower, *next))
                enqueue(grower, (Visit){rise, *next, seed});
        }
    }
}

static Vec middle_of_piece(const Mesh *mesh, uint32_t piece) {
    Vec sum = plus(corner_of(mesh, piece, 0).at, corner_of(mesh, piece, 1).at);
    return times(plus(sum, corner_of(mesh, piece, 2).at), 1.0f / 3);
}

static float distance_between(const Mesh *mesh, uint32_t a, uint32_t b, float height_weight) {
    float gap = INFINITY;
    for (int c = 0; c < 3; c++)
        gap = least(gap, least(drove_distance_to_outline(mesh, a, corner_of(mesh, b, c).at),
                               drove_distance_to_outline(mesh, b, corner_of(mesh, a, c).at)));
    return gap + height_weight * fabsf(middle_height(mesh, a) - middle_height(mesh, b));
}

/* Goes on from what is queued, up to APRON: over the members, or with `grows` to new ones. */
static void spread(Grower *grower, bool grows, float height_weight) {
    const Mesh *mesh = &grower->pieces->mesh;
    grower->search++;
    for (Visit visit; dequeue(grower, &visit);) {
        Marks *marks = &grower->marks[visit.piece];
        if (marks->reached_in == grower->search || (grows && !admit(grower, visit.piece))) continue;
        marks->reached_in = grower->search;
        marks->distance = visit.distance;
        List list = related_to(&grower->pieces->neighbours, visit.piece);
        for (const uint32_t *next = list.begin; next < list.end; next++) {
            if (is_member(grower, *next) == grows ||
                grower->marks[*next].reached_in == grower->search)
                continue;
            float gap = distance_between(mesh, visit.source, *next, height_weight);
            /* Round a corner the source comes no farther off. Half of a step is surely walked. */
            float walked =
                distance(middle_of_piece(mesh, visit.piece), middle_of_piece(mesh, *next)) / 2;
            gap = greatest(gap, visit.distance + walked);
            if (gap < APRON) enqueue(grower, (Visit){gap, *next, visit.source});
        }
    }
}

static float distance_found(const Grower *grower, uint32_t piece) {
    const Marks *marks = &grower->marks[piece];
    return marks->reached_in == grower->search ? marks->distance : APRON;
}

/* Queues every step out of the layer, or else every step into it. Returns whether there is any. */
static bool queue_rim(Grower *grower, bool outwards) {
    for (uint32_t m = grower->first; m < grower->layering->members.count; m++) {
        uint32_t piece = member_at(grower, m)->piece;
        List list = related_to(&grower->pieces->neighbours, piece);
        for (const uint32_t *other = list.begin; other < list.end; other++)
            if (!is_member(grower, *other))
                enqueue(grower, outwards ? (Visit){0, *other, piece} : (Visit){0, piece, *other});
    }
    return grower->queue.count > 0;
}

/* A region with no portals can lie in any layer that has room for it. */
static uint32_t first_layer_with_room(const Grower *grower) {
    const Layering *layering = grower->layering;
    bool is_taken[DROVE_MAX_FLOOR_LAYERS + 1] = {0};
    for (uint32_t m = grower->first; m < layering->members.count; m++) {
        uint32_t piece = member_at(grower, m)->piece;
        List cells = related_to(&grower->pieces->cells, piece);
        for (const uint32_t *cell = cells.begin; cell < cells.end; cell++) {
            for (const Filed *filed = filed_at(grower, grower->newest_filed[*cell]); filed;
                 filed = filed_at(grower, filed->next)) {
                const Member *other = member_at(grower, filed->member);
                if (filed->member < grower->first && !is_taken[other->layer])
                    is_taken[other->layer] = drove_are_stacked(grower->pieces, piece, other->piece);
            }
        }
    }
    uint32_t layer = 0;
    while (is_taken[layer]) layer++;
    return layer;
}

/* A member's depth is its distance from where the layer is cut short. */
static void settle_members(Grower *grower, uint32_t layer) {
    const float ample = 6; /* m: a sheep sees no wall beyond this */
    Layering *layering = grower->layering;
    float deepest = 0;
    for (uint32_t m = grower->first; m < layering->members.count; m++) {
        uint32_t piece = member_at(grower, m)->piece;
        if (!grower->marks[piece].is_settled)
            deepest = greatest(deepest, distance_found(grower, piece));
    }
    for (uint32_t m = grower->first; m < layering->members.count; m++) {
        Member *member = member_at(grower, m);
        Marks *marks = &grower->marks[member->piece];
        member->depth = least(distance_found(grower, member->piece), ample);
        marks->best_depth = greatest(marks->best_depth, member->depth);
        marks->is_settled |= member->depth >= least(ENOUGH_DEPTH, SHARE_OF_DEEPEST * deepest);
        member->layer = layer;
        member->next = layering->first_member[member->piece];
        layering->first_member[member->piece] = m;
    }
}

static void grow_layer(Grower *grower, uint32_t seed) {
    Layering *layering = grower->layering;
    grower->growth++;
    grower->first = layering->members.count;
    grow_over_unsettled(grower, seed);
    bool has_portals = queue_rim(grower, true);
    spread(grower, true, HEIGHT_WEIGHT);
    queue_rim(grower, false);
    spread(grower, false, HEIGHT_WEIGHT);
    uint32_t layer = has_portals ? layering->layer_count : first_layer_with_room(grower);
    layering->layer_count = max_u32(layering->layer_count, layer + 1);
    settle_members(grower, layer);
}

/* Of a piece, in the layers that are kept; the earliest of equals. NULL if there is none. */
static const Member *deepest_member(const Grower *grower, uint32_t piece, const bool *is_dropped) {
    const Member *deepest = NULL;
    for (uint32_t m = grower->layering->first_member[piece]; m != NO_MEMBER;
         m = member_at(grower, m)->next) {
        const Member *member = member_at(grower, m);
        if (!is_dropped[member->layer] && (!deepest || member->depth >= deepest->depth))
            deepest = member;
    }
    return deepest;
}

static bool can_be_dropped(const Grower *grower, uint32_t layer, bool *is_dropped) {
    is_dropped[layer] = true;
    for (uint32_t m = 0; m < grower->layering->members.count; m++) {
        uint32_t piece = member_at(grower, m)->piece;
        if (member_at(grower, m)->layer != layer) continue;
        const Member *other = deepest_member(grower, piece, is_dropped);
        if (!other ||
            other->depth < least(ENOUGH_DEPTH, SHARE_OF_DEEPEST * grower->marks[piece].best_depth))
            return false;
    }
    return true;
}

/* Every portal costs time, and later layers often do the work of earlier ones. */
static void drop_spare_layers(Grower *grower) {
    Layering *layering = grower->layering;
    bool is_dropped[DROVE_MAX_FLOOR_LAYERS] = {0};
    uint16_t numbers[DROVE_MAX_FLOOR_LAYERS] = {0};
    uint16_t kept = 0;
    for (uint32_t layer = layering->layer_count - 1; layer > 0; layer--)
        is_dropped[layer] = can_be_dropped(grower, layer, is_dropped);
    for (uint32_t layer = 0; layer < layering->layer_count; layer++)
        numbers[layer] = is_dropped[layer] ? 0 : kept++;
    for (uint32_t piece = 0; piece < grower->pieces->mesh.count; piece++) {
        layering->home[piece] = numbers[deepest_member(grower, piece, is_dropped)->layer];
        layering->first_member[piece] = NO_MEMBER;
    }
    uint32_t count = 0;
    for (uint32_t m = 0; m < layering->members.count; m++) {
        Member member = *member_at(grower, m);
        if (is_dropped[member.layer]) continue;
        member.layer = numbers[member.layer];
        member.next = layering->first_member[member.piece];
        layering->first_member[member.piece] = count;
        *member_at(grower, count++) = member;
    }
    layering->members.count = count;
    layering->layer_count = kept;
}

/* The members that were grown together are a run with one layer. */
static void measure_gaps(Grower *grower, Range run) {
    grower->growth++;
    for (uint32_t m = run.begin; m < run.end; m++) {
        const Member *member = member_at(grower, m);
        grower->marks[member->piece].member_of = grower->growth;
        if (grower->layering->home[member->piece] == member->layer)
            enqueue(grower, (Visit){-1, member->piece, member->piece});
    }
    spread(grower, false, 0);
    for (uint32_t m = run.begin; m < run.end; m++)
        member_at(grower, m)->gap = distance_found(grower, member_at(grower, m)->piece);
}

static int best_first(const void *left, const void *right) {
    const Seed *a = left;
    const Seed *b = right;
    if (a->region_area != b->region_area) return a->region_area > b->region_area ? -1 : 1;
    if (a->size_class != b->size_class) return a->size_class > b->size_class ? -1 : 1;
    if (a->height != b->height) return a->height < b->height ? -1 : 1;
    return a->piece < b->piece ? -1 : 1;
}

/* Gives each piece the area of all that have its label. */
static void sum_areas(const Mesh *mesh, const uint32_t *labels, float *areas) {
    for (uint32_t p = 0; p < mesh->count; p++) areas[p] = 0;
    for (uint32_t p = 0; p < mesh->count; p++) areas[labels[p]] += area_of_triangle(mesh, p);
    for (uint32_t p = 0; p < mesh->count; p++) areas[p] = areas[labels[p]];
}

/* The largest region comes first, and in it the large level stretches from the lowest up. */
static void order_seeds(const Pieces *pieces, Layering *layering, Seed *seeds) {
    const float level = 0.02f; /* m */
    const Mesh *mesh = &pieces->mesh;
    float *areas = layering->region_area;
    drove_label_pieces(pieces, level, layering->home);
    sum_areas(mesh, layering->home, areas);
    for (uint32_t p = 0; p < mesh->count; p++)
        seeds[p] =
            (Seed){0, middle_height(mesh, p), bit_width((uint32_t)least(areas[p], 1e9f)) / 2, p};
    sum_areas(mesh, pieces->region, areas);
    for (uint32_t p = mesh->count - mesh->cut_off_count; p < mesh->count; p++) areas[p] = 0;
    for (uint32_t p = 0; p < mesh->count; p++) seeds[p].region_area = areas[p];
    qsort(seeds, mesh->count, sizeof *seeds, best_first);
}

static bool may_go_on(const Grower *grower) {
    return !grower->queue.out_of_memory && !grower->layering->members.out_of_memory &&
           grower->layering->layer_count <= DROVE_MAX_FLOOR_LAYERS;
}

static void grow_all(Grower *grower, const Seed *seeds) {
    const Layering *layering = grower->layering;
    for (const Seed *seed = seeds; seed < seeds + grower->pieces->mesh.count; seed++)
        while (!grower->marks[seed->piece].is_settled && may_go_on(grower))
            grow_layer(grower, seed->piece);
    if (!may_go_on(grower)) return;
    drop_spare_layers(grower);
    for (Range run = {0, 0}; run.begin < layering->members.count; run.begin = run.end) {
        while (run.end < layering->members.count &&
               member_at(grower, run.end)->layer == member_at(grower, run.begin)->layer)
            run.end++;
        measure_gaps(grower, run);
    }
}

bool drove_make_layers(Layering *layering, Heap *heap, const Pieces *pieces) {
    uint64_t count = pieces->mesh.count;
    *layering = (Layering){.first_member = drove_heap_allocate(heap, count * sizeof(uint32_t))};
    layering->home = drove_heap_allocate(heap, count * sizeof(uint32_t));
    layering->region_area = drove_heap_allocate(heap, count * sizeof(float));
    Grower grower = {heap, pieces, layering,
                     .marks = drove_heap_allocate(heap, count * sizeof(Marks))};
    Seed *seeds = drove_heap_allocate(heap, count * sizeof *seeds);
    size_t cells = (size_t)pieces->mesh.buckets.columns * pieces->mesh.buckets.rows;
    grower.newest_filed = drove_heap_allocate(heap, cells * sizeof(uint32_t));
    bool has_room = layering->first_member && layering->home && layering->region_area &&
                    grower.marks && seeds && grower.newest_filed;
    if (has_room) {
        memset(grower.newest_filed, 0xff, cells * sizeof(uint32_t));
        memset(layering->first_member, 0xff, (size_t)count * sizeof(uint32_t));
        memset(grower.marks, 0, (size_t)count * sizeof(Marks));
        order_seeds(pieces, layering, seeds);
        grow_all(&grower, seeds);
    }
    drove_heap_free(heap, seeds);
    drove_heap_free(heap, grower.marks);
    drove_heap_free(heap, grower.newest_filed);
    drove_heap_free(heap, grower.filed.items);
    drove_heap_free(heap, grower.queue.items);
    return has_room && !grower.queue.out_of_memory && !layering->members.out_of_memory;
}

void drove_free_layering(Layering *layering, Heap *heap) {
    drove_heap_free(heap, layering->members.items);
    drove_heap_free(heap, layering->first_member);
    drove_heap_free(heap, layering->home);
    drove_heap_free(heap, layering->region_area);
}
