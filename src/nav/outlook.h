/* What legs cost to one kind of traveller, as things stand. */
#ifndef DROVE_NAV_OUTLOOK_H
#define DROVE_NAV_OUTLOOK_H

#include "nav/congestion.h"
#include "nav/effort.h"

typedef struct Outlook {
    const Roadmap *roadmap;
    const Congestion *crowd; /* NULL if it makes no difference */
    double now;              /* s */
    bool is_animal;          /* which takes no links, and waits for no gate */
    bool ignores_queues;
} Outlook;

static inline Outlook animals_outlook(const Roadmap *roadmap) {
    return (Outlook){.roadmap = roadmap, .is_animal = true};
}

/* Both are in metres of level ground. */
typedef struct Cost {
    float time;   /* with queues and waits; INFINITY if there is no way */
    float effort; /* without */
} Cost;

#define NO_WAY ((Cost){INFINITY, INFINITY})

static inline Cost sum_of_costs(Cost a, Cost b) {
    return (Cost){a.time + b.time, a.effort + b.effort};
}

static inline const drove_ground *ground_in(const Outlook *outlook) {
    return &outlook->roadmap->site->ground;
}

static inline bool is_even(const Outlook *outlook) {
    return !outlook->crowd && is_plain(outlook->roadmap);
}

static inline float wait_at(const Outlook *outlook, uint32_t via) {
    const Site *site = outlook->roadmap->site;
    const uint32_t gate_slot = via & ~AND_A_QUEUE;
    const float queueing =
        site->queue_seconds[gate_slot] + (via & AND_A_QUEUE ? site->longest_queue : 0);
    const bool is_shut = site->gates[gate_slot] == GATE_SHUT;
    if (outlook->is_animal) return is_shut ? INFINITY : 0;
    return effort_of_waiting((is_shut ? fmax(site->opens_at[gate_slot] - outlook->now, 0) : 0) +
                             (outlook->ignores_queues ? 0 : queueing));
}

/* Of a line in one layer, whatever walls it crosses. */
static inline Cost cost_of_line(const Outlook *outlook, Vec from, Vec to) {
    Cost cost = {0, distance(from, to)};
    if (!is_plain_between(outlook->roadmap, from, to)) {
        Leg leg = drove_leg_between(outlook->roadmap, from, to);
        cost = (Cost){leg.via ? wait_at(outlook, leg.via) : 0, leg.out};
    }
    cost.time += cost.effort + (outlook->crowd ? delay_along(outlook->crowd, from, to) : 0);
    return cost;
}

/* In the layer of `to`, or else in that of `from`. False if neither has both. */
static inline bool bring_together(const drove_ground *ground, Vec *from, Vec *to) {
    if (!has_floors(ground)) return true;
    *from = beside(ground, *to, *from);
    *to = beside(ground, *from, *to);
    return shift_at(ground, *from) == shift_at(ground, *to);
}

/* For a line that is clear in another layer. A body must get to that through its own. */
static inline bool can_set_out(const Roadmap *roadmap, Vec own, Vec from, Vec to) {
    const float first_metres = 0.7f;
    return own.x == from.x ||
           drove_can_pass(barriers_to_routes(roadmap->site), roadmap->radius, own,
                          plus(own, no_longer_than(minus(to, from), first_metres)));
}

static inline Cost try_line(const Outlook *outlook, Vec from, Vec to) {
    const Roadmap *roadmap = outlook->roadmap;
    const Vec own = from;
    return bring_together(ground_in(outlook), &from, &to) && can_set_out(roadmap, own, from, to) &&
                   drove_can_pass(barriers_to_routes(roadmap->site), roadmap->radius, from, to)
               ? cost_of_line(outlook, from, to)
               : NO_WAY;
}

/* Whether a straight line goes through the same opening as a way that bends at `by`. That bend is
 * then no way round a crowd, since all who took it would meet there. */
static inline bool is_in_one_opening(const Outlook *outlook, Vec from, Vec by, Vec to) {
    const float widest = 4; /* m */
    const drove_ground *ground = ground_in(outlook);
    const Vec abreast =
        nearest_on_segment(in_layer_of(ground, by, from), in_layer_of(ground, by, to), by);
    return distance(by, abreast) < widest &&
           drove_line_of_sight(barriers_to_routes(outlook->roadmap->site), by, abreast);
}

/* A leg's memo holds its delay, under the low bits of the version of the map that gave it. */
enum { MEMO_BITS = 12 };
#define MEMO_UNIT 0.25f /* m */

/* Of coming along a leg to the waypoint that has it. Safe from many threads. */
static inline float time_to_come_by(const Outlook *outlook, const Waypoint *own, Leg *leg) {
    if (leg->via == BY_PORTAL) return 0;
    if (leg->via == BY_LINK) return outlook->is_animal ? INFINITY : leg->back;
    float time = leg->via ? leg->back + wait_at(outlook, leg->via) : leg->back;
    if (!outlook->crowd) return time;
    const uint32_t stamp = outlook->crowd->version << MEMO_BITS;
    uint32_t units = load_relaxed(&leg->delay) ^ stamp;
    if (units >> MEMO_BITS) {
        float delay = delay_along(outlook->crowd, outlook->roadmap->waypoints[leg->to].at, own->at);
        units = (uint32_t)least(delay * (1 / MEMO_UNIT), (1 << MEMO_BITS) - 1);
        store_relaxed(&leg->delay, stamp | units);
    }
    return time + (float)units * MEMO_UNIT;
}

#endif
