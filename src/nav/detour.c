#include "nav/detour.h"

#define LOOK_AHEAD 12.0f /* m */

/* A stretch of the route, whose middle may be moved to either side. */
typedef struct Bend {
    Vec from, middle, to;
    const Destination *area; /* at which it ends, wherever that is nearest; or NULL */
} Bend;

static Bend bend_of(const Passing *passing) {
    const Vec ahead = minus(passing->corner, passing->at);
    const bool is_straight =
        norm(ahead) > 2 * LOOK_AHEAD || same_point(passing->corner, passing->after);
    Bend bend = {
        passing->at, passing->corner,
        plus(passing->corner, no_longer_than(minus(passing->after, passing->corner), LOOK_AHEAD)),
        NULL};
    if (is_straight) {
        bend.to = plus(passing->at, no_longer_than(ahead, 2 * LOOK_AHEAD));
        bend.middle = times(plus(bend.from, bend.to), 0.5f);
    }
    if (passing->end && passing->end->places && distance(bend.to, passing->after) < 0.1f)
        bend.area = passing->end;
    return bend;
}

static Vec end_from(const Outlook *outlook, const Bend *bend, Vec by) {
    if (!bend->area) return bend->to;
    return in_layer_of(ground_in(outlook), by,
                       drove_nearest_entrance(ground_in(outlook), *bend->area, by).at);
}

static float time_by(const Outlook *outlook, const Bend *bend, Vec by) {
    const Vec to = end_from(outlook, bend, by);
    return distance(bend->from, by) + distance(by, to) +
           delay_along(outlook->crowd, bend->from, by) + delay_along(outlook->crowd, by, to);
}

static bool is_open_by(const Outlook *outlook, const Bend *bend, Vec by) {
    Cost whole = try_line(outlook, bend->from, by);
    if (whole.time < INFINITY)
        whole = sum_of_costs(whole, try_line(outlook, by, end_from(outlook, bend, by)));
    return whole.time < INFINITY &&
           ((is_plain_between(outlook->roadmap, bend->from, by) &&
             is_plain_between(outlook->roadmap, by, end_from(outlook, bend, by))) ||
            whole.time < cost_of_line(outlook, bend->from, bend->middle).time +
                             cost_of_line(outlook, bend->middle, bend->to).time);
}

/* If all in a dense stream made for the corner, none would gain by leaving it. So each keeps their
 * place across the way, and the stream turns as a whole. `delay` is for each metre. */
static bool find_lane(const Outlook *outlook, const Passing *passing, float delay, Vec *by) {
    const float widest = 30;       /* m */
    const float narrowest = 6;     /* m: a gap that is narrower fills best from all sides */
    const float least_turn = 0.3f; /* a sine */
    const Roadmap *roadmap = outlook->roadmap;
    const Barriers barriers = barriers_to_routes(roadmap->site);
    const Vec in = unit(minus(passing->corner, passing->at));
    const Vec after =
        end_from(outlook, &(Bend){.to = passing->after, .area = passing->end}, passing->corner);
    const Vec on = unit(minus(after, passing->corner));
    if (fabsf(cross(in, on)) < least_turn) return false;
    const Vec across = times(left_of(on), cross(in, on) > 0 ? -1 : 1);
    if (drove_raycast(barriers, along(passing->corner, on, 2 * roadmap->radius), across,
                      narrowest) < narrowest)
        return false;
    const Vec outwards = unit(minus(across, on));
    const float inner_room = drove_raycast(barriers, passing->at, on, widest);
    if (inner_room == widest) return false;
    const float outer_room = drove_raycast(barriers, passing->at, times(on, -1), widest);
    const float room =
        least(drove_raycast(barriers, passing->corner, outwards, widest) - roadmap->radius,
              1.5f * (inner_room + outer_room));
    const float spread = least(0.55f + 0.25f * delay, 0.85f); /* of the way's width */
    *by = along(passing->corner, outwards,
                spread * room * inner_room / (inner_room + outer_room + JOINED));
    return distance(*by, passing->corner) > 2 * roadmap->radius &&
           try_line(outlook, passing->at, *by).time < INFINITY &&
           try_line(outlook, *by, after).time < INFINITY;
}

/* The quickest of a few berths on either side, if that beats `best`. */
static void try_berths(const Outlook *outlook, const Bend *bend, uint32_t luck, float best_time,
                       Detour *best) {
    enum { BERTHS = 3 };
    const float least_gain = 2;      /* m of effort */
    const float least_share = 0.15f; /* or a queue would never stand still */
    const float first_berth = 0.7f;  /* m; each is so many times the last */
    const float growth = 2.9f;
    const Roadmap *roadmap = outlook->roadmap;
    const Vec across = left_of(
        unit(plus(unit(minus(bend->middle, bend->from)), unit(minus(bend->to, bend->middle)))));
    /* They differ at each look, or people would walk in files. */
    const float own = first_berth * (1 + (growth - 1) * (float)(luck >> 24) / 256);
    for (int side = -1; side <= 1; side += 2) {
        const Vec out = times(across, (float)side);
        float berth = own;
        for (int n = 0; n < BERTHS; n++, berth *= growth) {
            const Vec by = along(bend->middle, out, berth);
            const float time = time_by(outlook, bend, by);
            if (time >= best_time - greatest(least_gain, least_share * best_time)) continue;
            if (!drove_can_pass(barriers_to_routes(roadmap->site), roadmap->radius, bend->middle,
                                along(by, out, roadmap->radius)) ||
                !is_open_by(outlook, bend, by))
                break;
            best_time = time;
            *best = (Detour){true, true, by};
        }
    }
}

Detour drove_find_detour(const Outlook *outlook, const Passing *passing) {
    const float least_delay = 1; /* m of effort */
    const float behind = 8;      /* m: those who lead a stream are part of it */
    const Roadmap *roadmap = outlook->roadmap;
    const Bend bend = bend_of(passing);
    const Vec tail = along(bend.from, unit(minus(bend.middle, bend.from)), -behind);
    const float delay = delay_along(outlook->crowd, tail, bend.middle) +
                        delay_along(outlook->crowd, bend.middle, bend.to);
    const float length = distance(bend.from, bend.middle) + distance(bend.middle, bend.to);
    Detour best = {.is_crowded = delay >= least_delay};
    if (passing->kept) {
        best.by = *passing->kept;
        best.is_quicker =
            drove_can_pass(barriers_to_routes(roadmap->site), roadmap->radius, bend.from, best.by);
    } else if (best.is_crowded) {
        best.is_quicker = find_lane(outlook, passing, delay / length, &best.by);
    }
    if (best.is_crowded && !best.is_quicker)
        try_berths(outlook, &bend, passing->luck, time_by(outlook, &bend, bend.middle), &best);
    return best;
}
