#include "nav/effort.h"

/* The factor for ground that is narrower than the roadmap's width. */
static float squeeze_at(const Roadmap *roadmap, Vec at) {
    const float dearest = 9; /* where there is no room at all */
    const float half = roadmap->width / 2;
    float squeeze = greatest(1 - room_for(barriers_to_routes(roadmap->site), half, at) / half, 0);
    return 1 + (dearest - 1) * squeeze * squeeze;
}

/* m round the point in which no ground is narrow. It tries every wall. */
static float width_holds_for(const Roadmap *roadmap, Vec at) {
    const float rounding = 0.1f; /* m */
    const drove_ground *ground = &roadmap->site->ground;
    float least_squared = INFINITY;
    for (const Wall *wall = ground->walls; wall < ground->walls + ground->wall_count; wall++) {
        const Vec offset = offset_from(wall, at);
        least_squared = least(least_squared, inner(offset, offset));
    }
    return sqrtf(least_squared) - roadmap->width / 2 - rounding;
}

static Leg sampled_leg(const Roadmap *roadmap, Vec from, Vec to) {
    enum { MAX_SAMPLES = 48 };
    const SlopeMap *slopes = &roadmap->site->ground.slopes;
    const float length = distance(from, to);
    if (!slopes->cells && roadmap->width == 0) return (Leg){.out = length, .back = length};
    const Vec direction = unit(minus(to, from));
    const uint32_t samples = min_u32(1 + (uint32_t)(length * (slopes->parts ? 4 : 1)), MAX_SAMPLES);
    const float each = length / (float)samples;
    const bool has_few_walls = has_fewer_walls_than(&roadmap->site->ground, samples / 4);
    float wide_ahead = roadmap->width > 0 ? 0 : INFINITY; /* m that need no look at the walls */
    Leg leg = {0};
    for (uint32_t s = 0; s < samples; s++, wide_ahead -= each) {
        if (wide_ahead > 0 && !slopes->cells) {
            leg.out = leg.back = leg.out + each;
            continue;
        }
        const Vec at = along(from, direction, ((float)s + 0.5f) * each);
        if (wide_ahead <= 0 && has_few_walls) wide_ahead = width_holds_for(roadmap, at);
        const float part = wide_ahead > 0 ? each : each * squeeze_at(roadmap, at);
        const float rise = inner(rise_at(slopes, at), direction);
        leg.out += part * walking_effort(rise);
        leg.back += part * walking_effort(-rise);
    }
    return leg;
}

/* Each side that the endless line crosses adds or takes away all that lies before it. */
static float share_inside(Outline outline, Vec from, Vec to) {
    const Vec span = minus(to, from);
    float share = 0;
    for (uint32_t c = 0; c < outline.count; c++) {
        Vec a = minus(outline.corners[c], from);
        Vec b = minus(outline.corners[(c + 1) % outline.count], from);
        float a_side = cross(span, a);
        float b_side = cross(span, b);
        if ((a_side < 0) == (b_side < 0)) continue;
        float before = clamped(cross(a, b) / (b_side - a_side), 0, 1);
        share += a_side < 0 ? before : -before;
    }
    return clamped(share, 0, 1);
}

static float factor_of_zones(const drove_ground *ground, Vec from, Vec to) {
    const uint32_t parts = 1 + (uint32_t)(distance(from, to) / (2 * FEATURE_REACH));
    const Vec part = times(minus(to, from), 1 / (float)parts);
    float extra = 0;
    for (uint32_t p = 0; p < parts; p++) {
        Vec start = along(from, part, (float)p);
        List list = features_near(ground, along(start, part, 0.5f));
        for (const uint32_t *id = list.begin; id != list.end; id++) {
            const Feature *zone = listed_feature(ground, list, id, ZONE);
            for (uint32_t n = 0; zone && n < zone->outlines.count; n++)
                extra += (zone->cost / zone->speed - 1) *
                         share_inside(((const Outline *)zone->outlines.items)[n], start,
                                      plus(start, part));
        }
    }
    return 1 + extra / (float)parts;
}

static uint32_t with_gate(const Site *site, uint32_t via, uint32_t slot) {
    const uint32_t known = via & ~AND_A_QUEUE;
    if (!known || known == slot) return via | slot;
    const bool drops_queue = site->has_capacity[min_u32(known, slot)];
    return max_u32(known, slot) | (drops_queue ? AND_A_QUEUE : via & AND_A_QUEUE);
}

static void cross_gates(const Site *site, Vec from, Vec to, Leg *leg) {
    const drove_ground *ground = &site->ground;
    List list;
    for (NearWalls near = drove_walls_along(ground, from, to, 0); drove_next_walls(&near, &list);) {
        for (const uint32_t *number = list.begin; number < list.end; number++) {
            const Wall *wall = &ground->walls[*number];
            if (!is_conditional(site, wall->gate_slot) || !crosses(wall, from, to)) continue;
            if (site->gates[wall->gate_slot] == GATE_SHUT || site->has_capacity[wall->gate_slot])
                leg->via = with_gate(site, leg->via, wall->gate_slot);
            if (same_point(ground->gate_ways[wall->gate_slot], (Vec){0, 0})) continue;
            *(is_before_gate(ground, wall, from) ? &leg->back : &leg->out) = INFINITY;
        }
    }
}

Leg drove_leg_between(const Roadmap *roadmap, Vec from, Vec to) {
    const Site *site = roadmap->site;
    Leg leg = sampled_leg(roadmap, from, to);
    if (site->present[ZONE]) {
        float factor = factor_of_zones(&site->ground, from, to);
        leg.out *= factor;
        leg.back *= factor;
    }
    if (may_meet_condition(site, from, to)) cross_gates(site, from, to, &leg);
    return leg;
}
