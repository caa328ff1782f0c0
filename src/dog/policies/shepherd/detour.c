#include "dog/policies/shepherd/detour.h"

/* Sheep to pick up on the way. Far from home that is worth a long detour, since it saves a trip. */
static void gather_more(const drove_sim *sim, const Census *census, Shepherd *shepherd, Herd herd) {
    const float farthest = 200;  /* m from the mark */
    const float near_home = 80;  /* m */
    const float largest = 1.27f; /* times a full mob */
    const float per_metre_off = 0.3f;
    const float per_metre_saved = 0.2f;
    float least_cost = 50; /* m */
    if (herd.size == 0 || herd.size >= FULL_MOB) return;
    const Census near = drove_census_near(census, shepherd->mark, farthest);
    for (const Candidate *c = near.candidates; c < near.candidates + near.count; c++) {
        const float gap = distance(c->at, shepherd->mark);
        if (c->dogs > 0 || gap < HERD_REACH || gap > farthest || c->to_go < near_home ||
            c->herd + herd.size > largest * FULL_MOB)
            continue;
        const float cost =
            gap + c->to_go - herd.to_go + per_metre_off * gap - per_metre_saved * c->to_go;
        if (cost > least_cost || !drove_has_straight_path(barriers_of(sim), shepherd->mark, c->at))
            continue;
        least_cost = cost;
        shepherd->has_detour = 1;
        shepherd->detour = c->at;
    }
}

/* How many sheep a mob would pick up on a straight line from `from`. */
static float sheep_in_the_way(const Census *near, Vec from, Vec direction, float length) {
    const float half_width = 35; /* m */
    float count = 0;
    for (const Candidate *c = near->candidates; c < near->candidates + near->count; c++) {
        const Vec offset = minus(c->at, from);
        const float ahead = inner(direction, offset);
        if (ahead > 0 && ahead < length && norm(offset) > HERD_REACH)
            count += greatest(1 - fabsf(cross(direction, offset)) / half_width, 0);
    }
    return count * near->each;
}

/* A full mob is taken round other sheep. If it ran into them, it would grow too big to move. */
static void keep_clear(const drove_sim *sim, const Census *census, Shepherd *shepherd, Herd herd) {
    static const float degrees[] = {0, 15, -15, 30, -30, 45, -45, 60, -60};
    const float look_ahead = 110;   /* m */
    const float near_home = 150;    /* m */
    const float per_way_lost = 300; /* sheep that are as bad as making no way at all */
    if (herd.all < FULL_MOB || herd.to_go < near_home) return;
    const Vec way = drove_route_for_body(census->goal, shepherd->mark).direction;
    const Census near = drove_census_near(census, shepherd->mark, look_ahead);
    float least_cost = INFINITY;
    for (size_t n = 0; n < sizeof degrees / sizeof *degrees; n++) {
        const Vec turn = at_angle(degrees[n]);
        const Vec direction = turned(way, turn);
        const Vec to = along(shepherd->mark, direction, look_ahead);
        float cost = per_way_lost * (1 - turn.x);
        if (cost >= least_cost) break;
        cost += sheep_in_the_way(&near, shepherd->mark, direction, look_ahead);
        if (cost >= least_cost ||
            (n && !drove_has_straight_path(barriers_of(sim), shepherd->mark, to)))
            continue;
        least_cost = cost;
        shepherd->has_detour = n > 0;
        if (n) shepherd->detour = to;
    }
}

void drove_choose_detour(const drove_sim *sim, const Census *census, Shepherd *shepherd,
                         Herd herd) {
    shepherd->has_detour = 0;
    if (sim->waypoints.count) return;
    gather_more(sim, census, shepherd, herd);
    if (!shepherd->has_detour) keep_clear(sim, census, shepherd, herd);
}
