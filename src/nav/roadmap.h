/* Where a disc of one radius can go: waypoints, and the straight legs between near ones. It depends
 * on no goal. docs/architecture.md says where waypoints are put, and why that is enough.
 *
 * A roadmap is a pure function of its site, except for the numbers of its waypoints and regions and
 * the order of each one's legs. So no result may depend on those. */
#ifndef DROVE_NAV_ROADMAP_H
#define DROVE_NAV_ROADMAP_H

#include "ground/passing.h"
#include "ground/site.h"

#define NO_WAYPOINT UINT32_MAX

/* In place of a link's id. */
#define NOT_JOINED UINT32_MAX
#define PORTAL (UINT32_MAX - 1)

typedef struct Waypoint {
    Vec at;
    float plan_x;
    uint32_t tag; /* a digest of what it is, which breaks ties */
    uint32_t first_leg, leg_count, leg_room;
    uint32_t region; /* equal for those that legs join, in either direction */
    /* A shortest way passes a corner sideways: the sine of its angle to that is at most `spread`.
     * Any other waypoint has a normal of 0. */
    Vec normal;
    float spread;
    float reach;    /* m along x and along y, within which it has legs */
    uint32_t joins; /* the link or the portal of which it is one end */
    Vec other_end;
    uint32_t marks; /* during a change, or a save */
} Waypoint;

/* Its efforts are in metres of level ground that would take as long, or INFINITY. */
/* With a gate's slot, for a leg that also passes another gate's queue. That counts as the longest.
 */
#define AND_A_QUEUE (1u << 30)

typedef struct Leg {
    uint32_t to;
    float out, back;
    uint32_t via;   /* the slot of a gate that has a wait, BY_LINK, BY_PORTAL, or else 0 */
    uint32_t delay; /* a memo of the crowd's; see outlook.h */
} Leg;

#define BY_LINK UINT32_MAX
#define BY_PORTAL (UINT32_MAX - 1)

/* A tile lists its waypoints by falling reach, and then by rising y. */
typedef struct Listing {
    Vec at;
    float reach;
    uint32_t waypoint;
} Listing;

typedef struct Tile {
    uint32_t first, count, room;
} Tile;

/* A spot of floor in two layers. Each is listed once from either side. */
typedef struct PortalEnd {
    uint32_t tile;
    Vec at, other;
} PortalEnd;

typedef struct Roadmap {
    const Site *site;
    Heap *heap;
    float radius;
    float width; /* m: with one, ground that is narrower is dear */

    /* Called before there are more waypoints than `labelled`. It may be NULL. */
    bool (*make_room)(void *owner, const struct Roadmap *roadmap, uint32_t count);
    void *owner;
    uint32_t labelled;

    Bounds bounds; /* of the ground, when it was laid out */
    Vec corner;
    float side;  /* m, of a tile */
    float reach; /* the longest */
    int32_t columns, rows;
    Tile *tiles;

    Waypoint *waypoints;
    uint32_t waypoint_count, waypoint_capacity; /* some are free, and have a reach of 0 */
    uint32_t live_count, first_free, next_region;
    Leg *legs;
    uint32_t leg_count, leg_capacity;
    Listing *listings;
    uint32_t listing_count, listing_capacity;
    DynamicArray portals; /* PortalEnd, in order of tile */

    /* Room to work in: */
    DynamicArray drafts;  /* Waypoint */
    DynamicArray ends;    /* Vec */
    DynamicArray found;   /* Leg */
    DynamicArray touched; /* after a change, the numbers of those whose legs were seen to */
    DynamicArray flood;
} Roadmap;

enum {
    IS_CHANGED = 1,
    IS_NEW = 2,
    IS_GONE = 4,
    IS_TOUCHED = 8,
    HAS_LOST_A_LEG = 16,
    IS_FLOODED = 32
};

/* ---- roadmap.c. False means that there was no memory. ---- */

/* Free it even after a failure. */
bool drove_make_roadmap(Roadmap *roadmap, Heap *heap, const Site *site, float radius, float width);
void drove_free_roadmap(Roadmap *roadmap);

/* For a change to the site inside these boxes. Until drove_end_change, `touched` lists every
 * waypoint that has come or gone, or whose legs may differ. After a failure, undo the change and
 * call it again. */
bool drove_redo_roadmap(Roadmap *roadmap, const Bounds *boxes, uint32_t count);
void drove_end_change(Roadmap *roadmap);

/* ---- waypoints.c ---- */

/* Into `drafts`, in order of tag. */
void drove_draft_waypoints(Roadmap *roadmap, int32_t column, int32_t row);

static inline float reach_in(const Roadmap *roadmap, float side) {
    return greatest(1.5f * side, side + 4 * roadmap->radius);
}

/* m: the farthest that a waypoint stands from its corner. */
static inline float widest_berth(const Roadmap *roadmap) {
    return greatest(1.6f * roadmap->radius, roadmap->width / 2);
}

/* ---- portals.c ---- */

void drove_find_portals(Roadmap *roadmap);

/* ---- regions.c ---- */

void drove_label_regions(Roadmap *roadmap);

/* After a change. It looks only at those that were touched, unless regions have split or merged. */
void drove_mend_regions(Roadmap *roadmap);

/* ---- Looking things up ---- */

static inline Leg *legs_of(const Roadmap *roadmap, const Waypoint *waypoint) {
    return roadmap->legs + waypoint->first_leg;
}

static inline uint32_t tile_count(const Roadmap *roadmap) {
    return (uint32_t)(roadmap->columns * roadmap->rows);
}

static inline Bounds box_of_tile(const Roadmap *roadmap, int32_t column, int32_t row) {
    Vec low = along(roadmap->corner, (Vec){(float)column, (float)row}, roadmap->side);
    return (Bounds){low, plus(low, (Vec){roadmap->side, roadmap->side})};
}

/* Those that meet a box; the last of each is included. */
typedef struct TileRange {
    int32_t first_column, last_column, first_row, last_row;
} TileRange;

static inline TileRange tiles_over(const Roadmap *roadmap, Bounds box) {
    Vec low = times(minus(box.low, roadmap->corner), 1 / roadmap->side);
    Vec high = times(minus(box.high, roadmap->corner), 1 / roadmap->side);
    return (TileRange){
        round_down(greatest(low.x, 0)), round_down(least(high.x, (float)roadmap->columns - 1)),
        round_down(greatest(low.y, 0)), round_down(least(high.y, (float)roadmap->rows - 1))};
}

/* Along x or y, whichever is more; at most 0 inside. */
static inline float gap_to_box(Bounds box, Vec at) {
    return greatest(greatest(box.low.x - at.x, at.x - box.high.x),
                    greatest(box.low.y - at.y, at.y - box.high.y));
}

/* Goes through the waypoints that have a box within their reach, in an order that is always the
 * same. */
typedef struct Vicinity {
    const Roadmap *roadmap;
    Bounds box;
    float range; /* m: and that are within this of it */
    TileRange tiles;
    int32_t column, row;
    const Listing *next, *end;
} Vicinity;

static inline Vicinity vicinity_of(const Roadmap *roadmap, Bounds box, float range) {
    range = least(range, roadmap->reach);
    const float on_the_border = 0.01f; /* m: one there may be listed in either tile */
    TileRange tiles = tiles_over(roadmap, widened(box, range + on_the_border));
    if (tiles.first_column > tiles.last_column) tiles.last_row = -1;
    return (Vicinity){roadmap, box, range, tiles, tiles.first_column, tiles.first_row, NULL, NULL};
}

/* Past those that are too low or too high, in a tile that has many. */
void drove_skip_listings(Vicinity *near);

/* NULL after the last. */
static inline const Listing *next_near(Vicinity *near) {
    enum { MANY = 24 };
    const Roadmap *roadmap = near->roadmap;
    for (;;) {
        while (near->next != near->end) {
            const Listing *listing = near->next++;
            if (gap_to_box(near->box, listing->at) <= least(listing->reach, near->range))
                return listing;
            if (near->end - near->next > MANY) drove_skip_listings(near);
        }
        if (near->row > near->tiles.last_row) return NULL;
        const Tile *tile = &roadmap->tiles[near->row * roadmap->columns + near->column];
        near->next = roadmap->listings + tile->first;
        near->end = near->next + tile->count;
        if (near->column++ < near->tiles.last_column) continue;
        near->column = near->tiles.first_column;
        near->row++;
    }
}

/* Whether a shortest way can lead between this waypoint and that point. */
static inline bool is_passed_towards(const Roadmap *roadmap, const Waypoint *waypoint, Vec other) {
    Vec offset = minus(other, waypoint->at);
    float excess = fabsf(inner(waypoint->normal, offset)) - 3 * roadmap->radius;
    return excess <= 0 ||
           excess * excess <= waypoint->spread * waypoint->spread * inner(offset, offset);
}

#endif
