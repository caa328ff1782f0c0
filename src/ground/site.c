#include "ground/site.h"

#include "base/errors.h"
#include "ground/floors/laid_outlines.h"
#include "ground/floors/layout.h"
#include "ground/passing.h"

#include <drove/site.h>

static void mark_gates(Site *site) {
    const drove_ground *base = site->base;
    const Vec sides = minus(base->bounds.high, base->bounds.low);
    site->cuts_per_metre = (Vec){64 / greatest(sides.x, 1), 64 / greatest(sides.y, 1)};
    for (uint32_t w = 0; base->gate_count && w < base->wall_count; w++) {
        const Wall *wall = &base->walls[w];
        if (!wall->gate_slot) continue;
        Range rows;
        const uint64_t columns = cuts_under(
            site, widened(including((Bounds){wall->from, wall->from}, wall->to), BUCKET_MARGIN),
            &rows);
        for (uint32_t row = rows.begin; row < rows.end; row++) site->gate_rows[row] |= columns;
    }
}

bool drove_open_site(Site *site, Heap heap, const drove_ground *base) {
    const size_t slots = (size_t)base->gate_count + 1;
    *site = (Site){.ground = *base, .base = base};
    site->ground.heap = heap_like(heap);
    const size_t each = sizeof(double) + sizeof(Vec) + sizeof(float) + 3;
    site->opens_at = drove_heap_allocate(&site->ground.heap, slots * each);
    if (!site->opens_at) return false;
    memset(site->opens_at, 0, slots * each);
    site->ground.gate_ways = (Vec *)(site->opens_at + slots);
    site->queue_seconds = (float *)(site->ground.gate_ways + slots);
    site->gates = (uint8_t *)(site->queue_seconds + slots);
    site->routable = site->gates + slots;
    site->has_capacity = site->routable + slots;
    for (size_t slot = 0; slot < slots; slot++) site->opens_at[slot] = INFINITY;
    mark_gates(site);
    return true;
}

static void free_lists(drove_ground *ground, Heap *heap) {
    drove_buckets_free(&ground->near, heap);
    drove_buckets_free(&ground->far, heap);
    drove_buckets_free(&ground->feature_ids, heap);
}

static void free_feature(Heap *heap, Feature *feature) {
    for (uint32_t n = 0; n < feature->outlines.count; n++)
        drove_heap_free(heap, ((Outline *)feature->outlines.items)[n].corners);
    drove_heap_free(heap, feature->outlines.items);
    drove_heap_free(heap, feature->boxes.items);
    drove_heap_free(heap, feature->walls.items);
    drove_heap_free(heap, feature->plan.corners);
    drove_areas_free(&feature->inside, heap);
}

void drove_close_site(Site *site) {
    drove_ground *ground = &site->ground;
    Heap *heap = &ground->heap;
    for (uint32_t f = 0; f < ground->feature_count; f++) free_feature(heap, &ground->features[f]);
    if (site->is_editable) {
        free_lists(ground, heap);
        drove_heap_free(heap, ground->walls);
    }
    drove_heap_free(heap, ground->features);
    drove_heap_free(heap, site->free_walls.items);
    drove_heap_free(heap, site->opens_at);
}

typedef struct Eviction {
    Barriers fixed; /* the walls that were there before any feature */
    Vec from;
} Eviction;

static bool is_on_the_same_side(const void *context, Vec spot) {
    const Eviction *eviction = context;
    return drove_line_of_sight(eviction->fixed, eviction->from, spot);
}

Vec drove_step_out(const Site *site, float radius, Vec at) {
    const float far_enough = 200; /* m */
    const Barriers barriers = barriers_at(site);
    drove_ground fixed = *site->base;
    fixed.gate_ways = site->ground.gate_ways;
    const Eviction eviction = {{&fixed, site->gates}, at};
    const bool is_covered = is_built_on(&site->ground, at);
    if (!is_covered && room_for(barriers, radius, at) >=
                           least(room_for(eviction.fixed, radius, at), CLEAR_SHARE * radius))
        return at;
    SpotSearch search = {
        barriers, radius, at, is_on_the_same_side, &eviction, is_covered ? far_enough : 2 * radius};
    Vec spot;
    if (drove_find_spot(&search, &spot)) return at_home(&site->ground, spot);
    search = (SpotSearch){barriers, radius, at, .range = INFINITY};
    return is_covered && drove_find_spot(&search, &spot) ? at_home(&site->ground, spot) : at;
}

/* ---- The lists ---- */

static Thing thing_of_wall(const drove_ground *ground, uint32_t number, float reach) {
    const Wall *wall = &ground->walls[number];
    return (Thing){number, 2, {wall->from, wall->to}, reach + BUCKET_MARGIN};
}

static Thing thing_of_box(const Feature *feature, uint32_t n) {
    Bounds box = ((const Bounds *)feature->boxes.items)[n];
    return (Thing){feature->id,
                   4,
                   {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}},
                   FEATURE_REACH + BUCKET_MARGIN};
}

static bool file_feature(drove_ground *ground, Heap *heap, const Feature *feature,
                         const uint32_t *order) {
    const uint32_t *walls = feature->walls.items;
    bool has_room = true;
    for (uint32_t n = 0; has_room && n < feature->walls.count; n++) {
        Thing near = thing_of_wall(ground, walls[n], NEAR_REACH);
        Thing far = thing_of_wall(ground, walls[n], FAR_REACH);
        has_room = drove_buckets_insert(&ground->near, heap, &near, order) &&
                   drove_buckets_insert(&ground->far, heap, &far, order);
    }
    for (uint32_t n = 0; has_room && n < feature->boxes.count; n++) {
        Thing box = thing_of_box(feature, n);
        has_room = drove_buckets_insert(&ground->feature_ids, heap, &box, NULL);
    }
    return has_room;
}

void drove_hide_feature(Site *site, Feature *feature) {
    drove_ground *ground = &site->ground;
    const uint32_t *walls = feature->walls.items;
    for (uint32_t n = 0; n < feature->walls.count; n++) {
        Thing near = thing_of_wall(ground, walls[n], NEAR_REACH);
        Thing far = thing_of_wall(ground, walls[n], FAR_REACH);
        drove_buckets_remove(&ground->near, &near);
        drove_buckets_remove(&ground->far, &far);
    }
    for (uint32_t n = 0; n < feature->boxes.count; n++) {
        Thing box = thing_of_box(feature, n);
        drove_buckets_remove(&ground->feature_ids, &box);
    }
    site->present[feature->kind] -= feature->is_present;
    feature->is_present = false;
}

bool drove_show_feature(Site *site, Feature *feature) {
    feature->is_present = true;
    site->present[feature->kind]++;
    if (!file_feature(&site->ground, &site->ground.heap, feature, site->wall_order))
        drove_hide_feature(site, feature);
    return feature->is_present;
}

/* The order is in the same block. */
static bool reserve_walls(Site *site, uint64_t count) {
    drove_ground *ground = &site->ground;
    if (site->is_editable && count <= site->wall_capacity) return true;
    uint64_t capacity = count + count / 4 + 64;
    Wall *walls = drove_heap_allocate(&ground->heap, capacity * (sizeof(Wall) + sizeof(uint32_t)));
    if (!walls) return false;
    uint32_t *order = (uint32_t *)(walls + capacity);
    for (uint32_t w = 0; w < ground->wall_count; w++) {
        walls[w] = ground->walls[w];
        order[w] = site->is_editable ? site->wall_order[w] : 0;
    }
    if (site->is_editable) drove_heap_free(&ground->heap, ground->walls);
    ground->walls = walls;
    site->wall_order = order;
    site->wall_capacity = (uint32_t)capacity;
    return true;
}

bool drove_make_site_editable(Site *site, Bounds bounds) {
    drove_ground *ground = &site->ground;
    Heap *heap = &ground->heap;
    drove_ground made = {
        .walls = ground->walls, .wall_count = site->base->wall_count, .bounds = bounds};
    BucketPlan near = drove_plan_of_walls(&made, false);
    BucketPlan far = drove_plan_of_walls(&made, true);
    BucketPlan none = {.bounds = bounds, .cell = 2 * FEATURE_REACH, .reach = FEATURE_REACH};
    bool has_room = drove_buckets_fill_for_editing(&made.near, heap, &near) &&
                    drove_buckets_fill_for_editing(&made.far, heap, &far) &&
                    drove_buckets_fill_for_editing(&made.feature_ids, heap, &none);
    for (uint32_t f = 0; has_room && f < ground->feature_count; f++)
        if (ground->features[f].is_present)
            has_room = file_feature(&made, heap, &ground->features[f], site->wall_order);
    if (!has_room || !reserve_walls(site, ground->wall_count)) {
        free_lists(&made, heap);
        return false;
    }
    if (site->is_editable) free_lists(ground, heap);
    ground->near = made.near;
    ground->far = made.far;
    ground->few_walls = NULL;
    ground->feature_ids = made.feature_ids;
    ground->bounds = bounds;
    site->is_editable = true;
    /* A count of 0 tells everyone that there is no need to look. This wall is in no list. */
    if (!ground->wall_count) ground->walls[ground->wall_count++] = (Wall){0};
    return true;
}

/* ---- Laying a feature out ---- */

drove_status drove_check_feature(const Feature *given, const char *name, drove_error *error) {
    const float slowest = (float)DROVE_MIN_ZONE_SPEED;
    const float dearest = DROVE_MAX_ZONE_COST;
    const double latest = 1e9; /* s */
    const float longest = DROVE_MAX_LINK_SECONDS;
    if (!(given->from >= 0 && given->from <= latest && given->until > given->from))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "%s is there from %g s until %g s; those must rise, from 0 to %g", name,
                          given->from, given->until, latest);
    if (!(given->speed >= slowest && given->speed <= DROVE_MAX_ZONE_SPEED && given->cost >= 1 &&
          given->cost <= dearest))
        return drove_fail(
            error, DROVE_BAD_INPUT,
            "%s has speed %g and cost %g; they must be from %g to 1, and from 1 to %g", name,
            given->speed, given->cost, slowest, dearest);
    if (!(given->seconds >= 0 && given->seconds <= longest) || given->one_way > 1)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "%s has seconds %g and one_way %u; they must be from 0 to %g, and 0 or 1",
                          name, given->seconds, given->one_way, longest);
    if (given->kind != ZONE && (given->speed != 1 || given->cost != 1))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "%s cannot have a speed or a cost; only a zone can", name);
    if (given->kind != LINK && (given->seconds != 0 || given->one_way))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "%s cannot have seconds or one_way; only a link can", name);
    return DROVE_OK;
}

/* With one box for each layer. */
static void include_in_boxes(drove_ground *ground, Feature *feature, Vec at) {
    Bounds *boxes = feature->boxes.items;
    for (uint32_t n = 0; feature->kind != LINK && n < feature->boxes.count; n++) {
        if (shift_at(ground, boxes[n].low) != shift_at(ground, at)) continue;
        boxes[n] = including(boxes[n], at);
        return;
    }
    append(&ground->heap, &feature->boxes, &(Bounds){at, at}, sizeof(Bounds));
}

static void lay_in_layer(drove_ground *ground, Feature *feature, const Layer *layer,
                         DynamicArray *walls) {
    static const Layer only = {0, -INFINITY, INFINITY};
    const Outline plan = feature->plan;
    Outline laid = drove_polygon_in_layer(&ground->heap, layer ? layer : &only, plan);
    if (laid.corners) append(&ground->heap, &feature->outlines, &laid, sizeof laid);
    if (!laid.corners || feature->outlines.out_of_memory) {
        drove_heap_free(&ground->heap, laid.corners);
        walls->out_of_memory = true;
        return;
    }
    for (uint32_t c = 0; c < laid.count; c++) include_in_boxes(ground, feature, laid.corners[c]);
    for (uint32_t c = 0; c < plan.count; c++) {
        Wall wall =
            wall_between(plan.corners[(c + 1) % plan.count], plan.corners[c], 0, DROVE_OBSTACLE);
        if (layer)
            drove_lay_wall(ground, layer, wall, walls);
        else
            append(&ground->heap, walls, &wall, sizeof wall);
    }
}

static bool take_walls(Site *site, Feature *feature, const DynamicArray *walls) {
    drove_ground *ground = &site->ground;
    DynamicArray *unused = &site->free_walls;
    const uint32_t all = ground->wall_count + walls->count;
    feature->walls.items = drove_heap_allocate(&ground->heap, walls->count * sizeof(uint32_t));
    if (!feature->walls.items || !reserve_walls(site, all) ||
        !drove_heap_reserve(&ground->heap, &unused->items, &unused->capacity,
                            all - site->base->wall_count, sizeof(uint32_t)))
        return false;
    for (uint32_t n = 0; n < walls->count; n++) {
        uint32_t number =
            unused->count ? ((uint32_t *)unused->items)[--unused->count] : ground->wall_count++;
        ground->walls[number] = ((const Wall *)walls->items)[n];
        site->wall_order[number] = feature->id + 1;
        ((uint32_t *)feature->walls.items)[feature->walls.count++] = number;
    }
    return true;
}

static bool lay_area(Site *site, Feature *feature) {
    drove_ground *ground = &site->ground;
    DynamicArray walls = {0};
    LayerShares shares = {0};
    if (!has_floors(ground))
        lay_in_layer(ground, feature, NULL, &walls);
    else if (!drove_find_shares(ground, &ground->heap, feature->plan, POLYGON, feature->z[0],
                                &shares))
        return false;
    for (uint32_t n = 0; n < ground->floors.layer_count; n++)
        if (shares.samples[n]) lay_in_layer(ground, feature, &ground->floors.layers[n], &walls);
    for (const Wall *wall = walls.items; wall && wall < (Wall *)walls.items + walls.count; wall++) {
        include_in_boxes(ground, feature, wall->from);
        include_in_boxes(ground, feature, wall->to);
    }
    bool has_room = !walls.out_of_memory && !feature->boxes.out_of_memory &&
                    drove_areas_fill(&feature->inside, &ground->heap, feature->outlines.items,
                                     feature->outlines.count) &&
                    (feature->kind != OBSTACLE || take_walls(site, feature, &walls));
    drove_heap_free(&ground->heap, walls.items);
    return has_room;
}

static bool lay_link(Site *site, Feature *link) {
    for (int end = 0; end < 2; end++) {
        link->ends[end] =
            drove_lay_point(site->base, corner_in_plan(link->plan.corners[end]), link->z[end]);
        drove_find_walkable_point(site->base, &link->ends[end]);
        include_in_boxes(&site->ground, link, link->ends[end]);
    }
    return !link->boxes.out_of_memory;
}

bool drove_add_feature(Site *site, const Feature *given) {
    drove_ground *ground = &site->ground;
    if (!drove_heap_reserve(&ground->heap, (void **)&ground->features, &site->feature_capacity,
                            ground->feature_count + 1, sizeof *given))
        return false;
    Feature own = *given;
    own.plan.corners = drove_heap_allocate(&ground->heap, given->plan.count * sizeof(Vec));
    if (!own.plan.corners) return false;
    memcpy(own.plan.corners, given->plan.corners, given->plan.count * sizeof(Vec));
    if (!(own.kind == LINK ? lay_link(site, &own) : lay_area(site, &own))) {
        free_feature(&ground->heap, &own);
        return false;
    }
    ground->features[ground->feature_count++] = own;
    return true;
}

void drove_forget_feature(Site *site, Feature *feature) {
    drove_ground *ground = &site->ground;
    for (uint32_t n = 0; n < feature->walls.count; n++)
        append(&ground->heap, &site->free_walls, (uint32_t *)feature->walls.items + n,
               sizeof(uint32_t));
    free_feature(&ground->heap, feature);
    Feature *end = ground->features + --ground->feature_count;
    memmove(feature, feature + 1, (size_t)(end - feature) * sizeof *feature);
}
