#include "nav/ends.h"

static Cost try_last_line(const Outlook *outlook, Vec from, Vec to, float bound) {
    const Roadmap *roadmap = outlook->roadmap;
    const Barriers barriers = barriers_to_routes(roadmap->site);
    const Vec own = from;
    if (norm(offset_in_plan(barriers.ground, from, to)) >= bound ||
        !bring_together(barriers.ground, &from, &to) || !can_set_out(roadmap, own, from, to))
        return NO_WAY;
    Vec short_of = plus(to, no_longer_than(minus(from, to), roadmap->radius));
    if (!drove_can_pass(barriers, roadmap->radius, from, short_of) ||
        drove_crosses_any(barriers, walls_near(barriers.ground, to, roadmap->radius), short_of,
                          to) ||
        (!drove_can_pass(barriers, roadmap->radius, short_of, to) &&
         room_for(barriers, roadmap->radius, to) >= roadmap->radius))
        return NO_WAY;
    return cost_of_line(outlook, from, to);
}

LastLeg drove_last_leg_to(const Outlook *outlook, Edge entrance, Vec from, float bound) {
    /* Its ends may be at walls. */
    Vec span = minus(entrance.to, entrance.from);
    Vec trim = no_longer_than(times(span, 0.5f), outlook->roadmap->radius);
    Vec to = nearest_on_segment(plus(entrance.from, trim), minus(entrance.to, trim),
                                in_layer_of(ground_in(outlook), entrance.from, from));
    return (LastLeg){to, try_last_line(outlook, from, to, bound)};
}

LastLeg drove_best_last_leg(const Outlook *outlook, Destination destination, Vec from,
                            float bound) {
    const drove_ground *ground = ground_in(outlook);
    if (!destination.places)
        return (LastLeg){destination.point, try_last_line(outlook, from, destination.point, bound)};
    if (is_in_destination(ground, destination, from)) return (LastLeg){from, {0, 0}};
    const NearestEntrance nearest = drove_nearest_entrance(ground, destination, from);
    if (nearest.distance >= bound) return (LastLeg){from, NO_WAY};
    LastLeg best =
        drove_last_leg_to(outlook, entrance_of(destination, nearest.number), from, bound);
    /* Beyond a waypoint's reach, the roadmap finds the others. */
    bound = least(bound, 2 * outlook->roadmap->reach);
    const Range near =
        drove_entrances_near(ground, destination, from, least(bound, best.cost.time));
    for (uint32_t turn = near.begin;
         turn < near.end && nearest.distance < least(bound, best.cost.time); turn++) {
        const uint32_t n = entrance_in_turn(destination, turn);
        if (n == nearest.number) continue;
        LastLeg leg = drove_last_leg_to(outlook, entrance_of(destination, n), from,
                                        least(bound, best.cost.time));
        if (leg.cost.time < best.cost.time) best = leg;
    }
    return best;
}

uint32_t drove_views_of(const Roadmap *roadmap, Bounds box, Bounds views[2]) {
    const Bounds all = {roadmap->corner, box_of_tile(roadmap, roadmap->columns, roadmap->rows).low};
    const Bounds nearest = {nearest_in(all, box.low), nearest_in(all, box.high)};
    uint32_t count = 0;
    if (box.low.x > all.high.x || box.high.x < all.low.x)
        views[count++] = (Bounds){{nearest.low.x, all.low.y}, {nearest.low.x, all.high.y}};
    if (box.low.y > all.high.y || box.high.y < all.low.y)
        views[count++] = (Bounds){{all.low.x, nearest.low.y}, {all.high.x, nearest.low.y}};
    if (!count) views[count++] = box;
    return count;
}

uint32_t drove_views_from(const Roadmap *roadmap, Vec at, Bounds views[MAX_VIEWS]) {
    uint32_t count = drove_views_of(roadmap, (Bounds){at, at}, views);
    Copies copies;
    copies_of(&roadmap->site->ground, at, INFINITY, &copies);
    for (uint32_t c = 0; c < copies.count && count < MAX_VIEWS; c++)
        views[count++] = (Bounds){shifted(at, copies.shift[c]), shifted(at, copies.shift[c])};
    return count;
}

enum { MAX_CANDIDATES = 128 };

typedef struct Choice {
    const Outlook *outlook;
    const Label *labels; /* NULL for the nearest, whichever way its gates lead */
    bool is_rough;       /* a leg costs its length */
    Vec from;
    FirstLeg best;
    uint32_t count;
    float least_total[MAX_CANDIDATES];
    uint32_t waypoint[MAX_CANDIDATES];
} Choice;

static void try_candidate(Choice *choice, uint32_t number) {
    const Roadmap *roadmap = choice->outlook->roadmap;
    Vec to = roadmap->waypoints[number].at;
    Vec from = beside(&roadmap->site->ground, to, choice->from);
    if (!drove_can_pass(barriers_to_routes(roadmap->site), roadmap->radius, from, to) ||
        !can_set_out(roadmap, choice->from, from, to))
        return;
    Cost cost =
        choice->is_rough ? (Cost){distance(from, to), 0} : cost_of_line(choice->outlook, from, to);
    float total = cost.time + (choice->labels ? choice->labels[number].cost.time : 0);
    if (total < choice->best.total) choice->best = (FirstLeg){number, cost, total};
}

/* The most hopeful first, until none could do better. */
static void try_candidates(Choice *choice) {
    while (choice->count) {
        uint32_t first = 0;
        float lowest = choice->least_total[0];
        for (uint32_t n = 1; n < choice->count; n++) {
            first = choice->least_total[n] < lowest ? n : first;
            lowest = least(choice->least_total[n], lowest);
        }
        if (lowest >= choice->best.total) break;
        try_candidate(choice, choice->waypoint[first]);
        choice->count--;
        choice->least_total[first] = choice->least_total[choice->count];
        choice->waypoint[first] = choice->waypoint[choice->count];
    }
    choice->count = 0;
}

static void choose_in(Choice *choice, Bounds view, float range) {
    const Roadmap *roadmap = choice->outlook->roadmap;
    const Vec from = in_layer_of(&roadmap->site->ground, view.low, choice->from);
    Vicinity near = vicinity_of(roadmap, view, range);
    for (const Listing *listing; (listing = next_near(&near));) {
        float total = distance(from, listing->at);
        if (choice->labels) total += choice->labels[listing->waypoint].cost.time;
        if (!(total < choice->best.total) ||
            (choice->labels &&
             !is_passed_towards(roadmap, &roadmap->waypoints[listing->waypoint], from)))
            continue;
        choice->least_total[choice->count] = total;
        choice->waypoint[choice->count++] = listing->waypoint;
        if (choice->count == MAX_CANDIDATES) try_candidates(choice);
    }
}

/* Without an outlook it is rough. */
static FirstLeg choose(const Roadmap *roadmap, const Outlook *outlook, const Label *labels,
                       Vec from, float bound, float range) {
    const Outlook bare = {.roadmap = roadmap};
    Choice choice;
    choice.outlook = outlook ? outlook : &bare;
    choice.labels = labels;
    choice.is_rough = !outlook;
    choice.from = from;
    choice.best = (FirstLeg){NO_WAYPOINT, NO_WAY, bound};
    choice.count = 0;
    Bounds views[MAX_VIEWS];
    /* An apron may be cut off from everything, so a copy of the point says nothing of its region.
     */
    const uint32_t count = labels ? drove_views_from(roadmap, from, views)
                                  : drove_views_of(roadmap, (Bounds){from, from}, views);
    for (uint32_t v = 0; v < count; v++) choose_in(&choice, views[v], range);
    try_candidates(&choice);
    return choice.best;
}

FirstLeg drove_best_first_leg(const Outlook *outlook, const Label *labels, Vec from, float bound) {
    return choose(outlook->roadmap, outlook, labels, from, bound, INFINITY);
}

FirstLeg drove_rough_first_leg(const Roadmap *roadmap, const Label *labels, Vec from) {
    const FirstLeg near = choose(roadmap, NULL, labels, from, INFINITY, roadmap->side * 0.75f);
    return near.waypoint != NO_WAYPOINT ? near
                                        : choose(roadmap, NULL, labels, from, INFINITY, INFINITY);
}

uint32_t drove_region_at(const Roadmap *roadmap, Vec at) {
    at = at_home(&roadmap->site->ground, at);
    uint32_t nearest = choose(roadmap, NULL, NULL, at, INFINITY, roadmap->side / 2).waypoint;
    if (nearest == NO_WAYPOINT)
        nearest = choose(roadmap, NULL, NULL, at, INFINITY, INFINITY).waypoint;
    return nearest == NO_WAYPOINT ? nearest : roadmap->waypoints[nearest].region;
}
