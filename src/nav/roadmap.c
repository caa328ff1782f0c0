/* Makes a roadmap, and keeps it up with its site. */
#include "nav/roadmap.h"

#include "nav/effort.h"

#include <stdlib.h>

void drove_skip_listings(Vicinity *near) {
    const Listing *last = near->next - 1;
    const float range = least(last->reach, near->range);
    const bool is_too_high = last->at.y > near->box.high.y + range;
    if (!is_too_high && last->at.y >= near->box.low.y - range) return;
    const float lowest = is_too_high ? INFINITY : near->box.low.y - range - JOINED;
    for (const Listing *end = near->end; near->next < end;) {
        const Listing *middle = near->next + (end - near->next) / 2;
        if (middle->reach == last->reach && middle->at.y < lowest)
            near->next = middle + 1;
        else
            end = middle;
    }
}

typedef struct Change {
    Roadmap *roadmap;
    const Bounds *boxes;
    uint32_t box_count;
    float margin; /* m: a leg that passes farther from the boxes is as it was */
    bool has_room;
} Change;

static void touch(Change *change, uint32_t number, uint32_t marks) {
    Roadmap *roadmap = change->roadmap;
    if (!(roadmap->waypoints[number].marks & IS_TOUCHED)) /* it has room for all */
        ((uint32_t *)roadmap->touched.items)[roadmap->touched.count++] = number;
    roadmap->waypoints[number].marks |= marks | IS_TOUCHED;
}

/* ---- Waypoints ---- */

static bool reserve_waypoints(Roadmap *roadmap, uint32_t count) {
    Heap *heap = roadmap->heap;
    if (count > roadmap->labelled) {
        uint32_t more = max_u32(count, roadmap->labelled / 4 * 5);
        if (roadmap->make_room && !roadmap->make_room(roadmap->owner, roadmap, more)) return false;
        roadmap->labelled = roadmap->make_room ? more : count;
    }
    return drove_heap_reserve(heap, &roadmap->touched.items, &roadmap->touched.capacity, count,
                              sizeof(uint32_t)) &&
           drove_heap_reserve(heap, &roadmap->flood.items, &roadmap->flood.capacity, count,
                              sizeof(uint32_t)) &&
           drove_heap_reserve(heap, (void **)&roadmap->waypoints, &roadmap->waypoint_capacity,
                              count, sizeof(Waypoint));
}

/* A free one keeps its room for legs, and its region is the next that is free. */
static uint32_t new_waypoint(Change *change) {
    Roadmap *roadmap = change->roadmap;
    uint32_t number = roadmap->first_free;
    if (number != NO_WAYPOINT) {
        roadmap->first_free = roadmap->waypoints[number].region;
    } else {
        number = roadmap->waypoint_count++;
        roadmap->waypoints[number] = (Waypoint){0};
    }
    roadmap->live_count++;
    touch(change, number, IS_NEW);
    return number;
}

static bool is_same(const Waypoint *a, const Waypoint *b) {
    return same_point(a->at, b->at) && same_point(a->normal, b->normal) && a->spread == b->spread &&
           a->reach == b->reach && a->joins == b->joins;
}

static int has_tag(const void *tag, const void *waypoint) {
    uint32_t its = ((const Waypoint *)waypoint)->tag;
    return (*(const uint32_t *)tag > its) - (*(const uint32_t *)tag < its);
}

/* Its `waypoint` holds the tag meanwhile. */
static int in_listed_order(const void *left, const void *right) {
    const Listing *a = left;
    const Listing *b = right;
    if (a->reach != b->reach) return a->reach > b->reach ? -1 : 1;
    if (a->at.y != b->at.y) return a->at.y < b->at.y ? -1 : 1;
    return (a->waypoint > b->waypoint) - (a->waypoint < b->waypoint);
}

/* Each draft that is there already gets its number, in `first_leg`. The others are gone. */
static void match_drafts(Change *change, const Tile *tile, Bounds *changed) {
    Roadmap *roadmap = change->roadmap;
    Waypoint *drafts = roadmap->drafts.items;
    for (uint32_t d = 0; d < roadmap->drafts.count; d++) drafts[d].first_leg = NO_WAYPOINT;
    for (uint32_t n = 0; n < tile->count; n++) {
        uint32_t number = roadmap->listings[tile->first + n].waypoint;
        Waypoint *old = &roadmap->waypoints[number];
        Waypoint *draft =
            drafts ? bsearch(&old->tag, drafts, roadmap->drafts.count, sizeof *drafts, has_tag)
                   : NULL;
        if (draft && same_point(draft->at, old->at)) {
            draft->first_leg = number;
            continue;
        }
        *changed = including(*changed, old->at);
        touch(change, number, IS_GONE | IS_CHANGED);
        old->reach = 0;
        old->leg_count = 0;
        roadmap->live_count--;
    }
}

static void renew_tile(Change *change, int32_t column, int32_t row, Bounds *changed) {
    Roadmap *roadmap = change->roadmap;
    Tile *tile = &roadmap->tiles[row * roadmap->columns + column];
    drove_draft_waypoints(roadmap, column, row);
    const uint32_t count = roadmap->drafts.count;
    const uint32_t room = count <= tile->room ? 0 : tile->room ? 2 * count : count;
    change->has_room =
        change->has_room && !roadmap->drafts.out_of_memory && !roadmap->ends.out_of_memory &&
        reserve_waypoints(roadmap, roadmap->waypoint_count + count) &&
        drove_heap_reserve(roadmap->heap, (void **)&roadmap->listings, &roadmap->listing_capacity,
                           roadmap->listing_count + room, sizeof(Listing));
    if (!change->has_room) return;
    match_drafts(change, tile, changed);
    if (room) *tile = (Tile){roadmap->listing_count, count, room};
    roadmap->listing_count += room;
    tile->count = count;
    if (!count) return;
    Waypoint *drafts = roadmap->drafts.items;
    Listing *listings = roadmap->listings + tile->first;
    for (uint32_t d = 0; d < count; d++) listings[d] = (Listing){drafts[d].at, drafts[d].reach, d};
    qsort(listings, count, sizeof *listings, in_listed_order);
    for (Listing *listing = listings; listing < listings + count; listing++) {
        const Waypoint *draft = &drafts[listing->waypoint];
        listing->waypoint =
            draft->first_leg == NO_WAYPOINT ? new_waypoint(change) : draft->first_leg;
        Waypoint *own = &roadmap->waypoints[listing->waypoint];
        if (is_same(own, draft)) continue;
        touch(change, listing->waypoint, IS_CHANGED);
        *own = (Waypoint){draft->at,      in_plan(&roadmap->site->ground, draft->at).x,
                          draft->tag,     own->first_leg,
                          own->leg_count, own->leg_room,
                          own->region,    draft->normal,
                          draft->spread,  draft->reach,
                          draft->joins,   draft->other_end,
                          own->marks};
        *changed = including(*changed, own->at);
    }
}

/* ---- Legs ---- */

static bool may_differ(const Change *change, const Waypoint *a, const Waypoint *b) {
    if ((a->marks | b->marks) & IS_CHANGED) return true;
    const Bounds line = widened(including((Bounds){a->at, a->at}, b->at), change->margin);
    const Vec span = minus(b->at, a->at);
    for (const Bounds *box = change->boxes; box < change->boxes + change->box_count; box++) {
        Vec half = times(minus(box->high, box->low), 0.5f);
        float aside = fabsf(cross(span, minus(middle_of(*box), a->at)));
        if (overlap(line, *box) && aside <= fabsf(span.x) * (half.y + 2 * change->margin) +
                                                fabsf(span.y) * (half.x + 2 * change->margin))
            return true;
    }
    return false;
}

/* Always tried from the same end, so that both ends agree to the bit. */
static void try_leg(Roadmap *roadmap, const Waypoint *own, uint32_t number) {
    const Waypoint *other = &roadmap->waypoints[number];
    bool is_first = own->at.x != other->at.x ? own->at.x < other->at.x : own->at.y < other->at.y;
    Vec from = is_first ? own->at : other->at;
    Vec to = is_first ? other->at : own->at;
    if (!drove_can_pass(barriers_to_routes(roadmap->site), roadmap->radius, from, to)) return;
    /* No shortest way takes the others, but they show that the two are in one region. */
    const bool is_of_use =
        is_passed_towards(roadmap, own, other->at) && is_passed_towards(roadmap, other, own->at);
    Leg leg =
        is_of_use ? drove_leg_between(roadmap, from, to) : (Leg){.out = INFINITY, .back = INFINITY};
    leg = (Leg){number, is_first ? leg.out : leg.back, is_first ? leg.back : leg.out, leg.via, 0};
    append(roadmap->heap, &roadmap->found, &leg, sizeof leg);
}

static void join_ends(Roadmap *roadmap, const Waypoint *own) {
    const Feature *link =
        own->joins == PORTAL ? NULL : feature_with_id(&roadmap->site->ground, own->joins);
    Leg leg = {.via = BY_PORTAL};
    if (link) {
        float effort = effort_of_waiting(link->seconds);
        bool is_start = same_point(own->at, link->ends[0]);
        leg = (Leg){0, link->one_way && !is_start ? INFINITY : effort,
                    link->one_way && is_start ? INFINITY : effort, BY_LINK, 0};
    }
    Vicinity near = vicinity_of(roadmap, (Bounds){own->other_end, own->other_end}, JOINED);
    for (const Listing *listing; (listing = next_near(&near));) {
        const Waypoint *other = &roadmap->waypoints[listing->waypoint];
        leg.to = listing->waypoint;
        if (other != own && other->joins == own->joins && same_point(other->at, own->other_end) &&
            same_point(other->other_end, own->at))
            append(roadmap->heap, &roadmap->found, &leg, sizeof leg);
    }
}

static bool has_leg_to(const DynamicArray *legs, uint32_t to) {
    for (uint32_t n = 0; n < legs->count; n++)
        if (((const Leg *)legs->items)[n].to == to) return true;
    return false;
}

static void renew_legs(Change *change, uint32_t number) {
    Roadmap *roadmap = change->roadmap;
    Waypoint *own = &roadmap->waypoints[number];
    DynamicArray *found = &roadmap->found;
    found->count = 0;
    for (const Leg *leg = legs_of(roadmap, own); leg < legs_of(roadmap, own) + own->leg_count;
         leg++)
        if (leg->via < BY_PORTAL && !may_differ(change, own, &roadmap->waypoints[leg->to]))
            append(roadmap->heap, found, leg, sizeof *leg);
    Vicinity near = vicinity_of(roadmap, (Bounds){own->at, own->at}, own->reach);
    for (const Listing *listing; (listing = next_near(&near));)
        if (listing->waypoint != number &&
            may_differ(change, own, &roadmap->waypoints[listing->waypoint]))
            try_leg(roadmap, own, listing->waypoint);
    if (own->joins != NOT_JOINED) join_ends(roadmap, own);

    const uint32_t room = found->count <= own->leg_room ? 0 : found->count + own->leg_room;
    bool has_room =
        !found->out_of_memory && room < UINT32_MAX - roadmap->leg_count &&
        drove_heap_reserve(roadmap->heap, (void **)&roadmap->legs, &roadmap->leg_capacity,
                           roadmap->leg_count + room, sizeof(Leg));
    change->has_room &= has_room;
    if (!has_room) found->count = 0;
    for (const Leg *leg = legs_of(roadmap, own); leg < legs_of(roadmap, own) + own->leg_count;
         leg++)
        if (!has_leg_to(found, leg->to)) own->marks |= HAS_LOST_A_LEG;
    if (has_room && room) {
        own->first_leg = roadmap->leg_count;
        own->leg_room = room;
        roadmap->leg_count += room;
    }
    own->leg_count = found->count;
    if (found->count) memcpy(legs_of(roadmap, own), found->items, found->count * sizeof(Leg));
}

/* ---- The whole ---- */

bool drove_redo_roadmap(Roadmap *roadmap, const Bounds *boxes, uint32_t count) {
    /* A corner depends on walls within a diameter, and a leg on gaps whose ends are that near. */
    Change change = {roadmap, boxes, count, 4 * roadmap->radius + roadmap->width + 0.1f, true};
    roadmap->drafts.out_of_memory = roadmap->ends.out_of_memory = roadmap->found.out_of_memory =
        false;
    for (const Bounds *box = boxes; count && box < boxes + count; box++) {
        Bounds changed = widened(*box, change.margin);
        TileRange tiles = tiles_over(roadmap, changed);
        for (int32_t row = tiles.first_row; row <= tiles.last_row; row++)
            for (int32_t column = tiles.first_column; column <= tiles.last_column; column++)
                renew_tile(&change, column, row, &changed);
        Vicinity near = vicinity_of(roadmap, changed, INFINITY);
        for (const Listing *listing; (listing = next_near(&near));)
            touch(&change, listing->waypoint, 0);
    }
    const uint32_t *touched = roadmap->touched.items;
    for (uint32_t n = 0; n < roadmap->touched.count; n++)
        if (!(roadmap->waypoints[touched[n]].marks & IS_GONE)) renew_legs(&change, touched[n]);
    return change.has_room;
}

void drove_end_change(Roadmap *roadmap) {
    drove_mend_regions(roadmap);
    for (uint32_t n = 0; n < roadmap->touched.count; n++) {
        uint32_t number = ((const uint32_t *)roadmap->touched.items)[n];
        Waypoint *own = &roadmap->waypoints[number];
        if (own->marks & IS_GONE) {
            own->region = roadmap->first_free;
            roadmap->first_free = number;
        }
        own->marks = 0;
    }
    roadmap->touched.count = 0;
}

/* Tiles grow only on a vast ground. On an open one they go round the outside too. */
static void lay_out_tiles(Roadmap *roadmap) {
    enum { MOST_TILES = 20000 };
    const drove_ground *ground = &roadmap->site->ground;
    const Bounds box =
        widened(ground->bounds, is_enclosed(ground) ? 1 : 2 + 2 * widest_berth(roadmap));
    const Vec size = minus(box.high, box.low);
    const double area =
        is_enclosed(ground) ? fmax(ground->enclosed_area, area_of(box) / 32) : area_of(box);
    roadmap->bounds = ground->bounds;
    roadmap->corner = (Vec){(float)round_down(box.low.x), (float)round_down(box.low.y)};
    roadmap->side = 32;
    while (area > (double)MOST_TILES * roadmap->side * roadmap->side) roadmap->side *= 2;
    roadmap->reach = reach_in(roadmap, roadmap->side);
    if (!ground->wall_count) return;
    roadmap->columns = 1 + !is_enclosed(ground) + (int32_t)((size.x + 1) / roadmap->side);
    roadmap->rows = 1 + !is_enclosed(ground) + (int32_t)((size.y + 1) / roadmap->side);
}

static bool leave_room_in(Heap *heap, DynamicArray *array, size_t size) {
    enum { MORE = 128 };
    return drove_heap_reserve(heap, &array->items, &array->capacity, array->capacity + MORE, size);
}

/* So that a gate or a few obstacles need no more memory. */
static bool leave_room(Roadmap *roadmap) {
    enum { WAYPOINTS = 256, LEGS_EACH = 32 };
    Heap *heap = roadmap->heap;
    if (!tile_count(roadmap)) return true;
    const uint32_t more = WAYPOINTS + roadmap->waypoint_count / 16;
    return leave_room_in(heap, &roadmap->drafts, sizeof(Waypoint)) &&
           leave_room_in(heap, &roadmap->ends, sizeof(Vec)) &&
           leave_room_in(heap, &roadmap->found, sizeof(Leg)) &&
           reserve_waypoints(roadmap, roadmap->waypoint_count + more) &&
           drove_heap_reserve(heap, (void **)&roadmap->legs, &roadmap->leg_capacity,
                              roadmap->leg_count + more * LEGS_EACH, sizeof(Leg)) &&
           drove_heap_reserve(heap, (void **)&roadmap->listings, &roadmap->listing_capacity,
                              roadmap->listing_count + 2 * more, sizeof(Listing));
}

bool drove_make_roadmap(Roadmap *roadmap, Heap *heap, const Site *site, float radius, float width) {
    *roadmap = (Roadmap){site, heap, radius, width, .first_free = NO_WAYPOINT};
    lay_out_tiles(roadmap);
    roadmap->tiles = drove_heap_allocate(heap, tile_count(roadmap) * sizeof(Tile));
    if (!roadmap->tiles ||
        !drove_heap_reserve(heap, (void **)&roadmap->legs, &roadmap->leg_capacity, 1,
                            sizeof(Leg)) ||
        !drove_heap_reserve(heap, (void **)&roadmap->listings, &roadmap->listing_capacity, 1,
                            sizeof(Listing)))
        return false;
    memset(roadmap->tiles, 0, tile_count(roadmap) * sizeof(Tile));
    drove_find_portals(roadmap);
    const Bounds all = {roadmap->corner, box_of_tile(roadmap, roadmap->columns, roadmap->rows).low};
    if (roadmap->portals.out_of_memory || !drove_redo_roadmap(roadmap, &all, 1)) return false;
    drove_end_change(roadmap);
    return leave_room(roadmap);
}

void drove_free_roadmap(Roadmap *roadmap) {
    void *blocks[] = {roadmap->tiles,      roadmap->waypoints,     roadmap->legs,
                      roadmap->listings,   roadmap->portals.items, roadmap->drafts.items,
                      roadmap->ends.items, roadmap->found.items,   roadmap->touched.items,
                      roadmap->flood.items};
    for (size_t b = 0; b < sizeof blocks / sizeof blocks[0]; b++)
        drove_heap_free(roadmap->heap, blocks[b]);
}
