/* Labels the parts of a roadmap between which there is no way. */
#include "nav/roadmap.h"

typedef struct Flood {
    uint32_t count;
    uint32_t region; /* of those that are not new; NO_WAYPOINT if all are */
    bool has_several, has_lost_a_leg;
} Flood;

/* Lists in roadmap->flood all that legs lead to from the first, among those with the `needed`
 * marks. */
static Flood flood_from(Roadmap *roadmap, uint32_t first, uint32_t needed) {
    uint32_t *listed = roadmap->flood.items;
    Flood flood = {1, NO_WAYPOINT, false, false};
    listed[0] = first;
    roadmap->waypoints[first].marks |= IS_FLOODED;
    for (uint32_t n = 0; n < flood.count; n++) {
        const Waypoint *own = &roadmap->waypoints[listed[n]];
        flood.has_lost_a_leg |= (own->marks & HAS_LOST_A_LEG) != 0;
        if (!(own->marks & IS_NEW)) {
            flood.has_several |= flood.region != NO_WAYPOINT && flood.region != own->region;
            flood.region = own->region;
        }
        for (const Leg *leg = legs_of(roadmap, own); leg < legs_of(roadmap, own) + own->leg_count;
             leg++) {
            uint32_t *marks = &roadmap->waypoints[leg->to].marks;
            if ((*marks & (needed | IS_FLOODED)) != needed) continue;
            *marks |= IS_FLOODED;
            listed[flood.count++] = leg->to;
        }
    }
    return flood;
}

static void label_flood(Roadmap *roadmap, Flood flood, uint32_t region) {
    for (uint32_t n = 0; n < flood.count; n++)
        roadmap->waypoints[((uint32_t *)roadmap->flood.items)[n]].region = region;
}

static void drain(Roadmap *roadmap) {
    for (uint32_t w = 0; w < roadmap->waypoint_count; w++)
        roadmap->waypoints[w].marks &= ~(uint32_t)IS_FLOODED;
}

void drove_label_regions(Roadmap *roadmap) {
    drain(roadmap);
    roadmap->next_region = 0;
    for (uint32_t w = 0; w < roadmap->waypoint_count; w++)
        if (roadmap->waypoints[w].reach > 0 && !(roadmap->waypoints[w].marks & IS_FLOODED))
            label_flood(roadmap, flood_from(roadmap, w, 0), roadmap->next_region++);
    drain(roadmap);
}

/* A region is still whole if all of it that has lost a leg is still joined nearby. */
void drove_mend_regions(Roadmap *roadmap) {
    enum { MOST_REGIONS = 32 };
    uint32_t with_losses[MOST_REGIONS];
    uint32_t count = 0;
    const uint32_t *touched = roadmap->touched.items;
    bool is_mended = roadmap->next_region < NO_WAYPOINT / 2;
    for (uint32_t n = 0; is_mended && n < roadmap->touched.count; n++) {
        if (roadmap->waypoints[touched[n]].marks & (IS_FLOODED | IS_GONE)) continue;
        Flood flood = flood_from(roadmap, touched[n], IS_TOUCHED);
        is_mended = !flood.has_several && count < MOST_REGIONS;
        for (uint32_t r = 0; flood.has_lost_a_leg && r < count; r++)
            is_mended &= with_losses[r] != flood.region;
        if (is_mended && flood.has_lost_a_leg) with_losses[count++] = flood.region;
        label_flood(roadmap, flood,
                    flood.region == NO_WAYPOINT ? roadmap->next_region++ : flood.region);
    }
    if (!is_mended) drove_label_regions(roadmap);
}
