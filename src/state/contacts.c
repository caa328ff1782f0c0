#include "state/contacts.h"

static float gap_to(const Contacts *near, const Contact *one) {
    return distance(one->at, near->centre) - one->apart;
}

static Contact *farthest_in(Contacts *near) {
    Contact *farthest = near->list;
    for (Contact *one = near->list + 1; one < near->list + near->count; one++)
        if (gap_to(near, one) > gap_to(near, farthest)) farthest = one;
    return farthest;
}

static inline void add_contact(Contacts *near, Vec at, float radius, bool is_sheep,
                               uint32_t place) {
    const Vec offset = minus(at, near->centre);
    const float range = near->range + (radius - DROVE_BODY_RADIUS);
    if (inner(offset, offset) >= range * range || radius == 0) return;
    const Contact contact = {at, near->radius + radius, is_sheep, place};
    bool is_full = near->count == near->most;
    Contact *slot = is_full ? farthest_in(near) : &near->list[near->count++];
    if (!is_full || gap_to(near, &contact) < gap_to(near, slot)) *slot = contact;
}

void drove_add_contact(Contacts *near, Vec at, bool is_sheep) {
    add_contact(near, at, DROVE_BODY_RADIUS, is_sheep, 0);
}

void drove_add_near_members(const drove_ground *ground, const drove_flock *flock,
                            VectorColumns positions, const float *radii, float widest,
                            Contacts *near) {
    enum { MAX_SPANS = 32 };
    const float range = near->range + (widest - DROVE_BODY_RADIUS);
    Copies copies;
    for (uint32_t c = 0, layers = 1 + copies_of(ground, near->centre, range, &copies); c < layers;
         c++) {
        const float shift = c ? copies.shift[c - 1] : 0;
        const Vec there = shifted(near->centre, shift);
        const Bounds box = widened((Bounds){there, there}, range);
        drove_span spans[MAX_SPANS];
        const size_t count = drove_flock_spans(flock, box.low.x, box.low.y, box.high.x, box.high.y,
                                               spans, MAX_SPANS);
        for (size_t s = 0; s < count && s < MAX_SPANS; s++)
            for (uint32_t i = spans[s].begin; i < spans[s].end; i++)
                add_contact(near, (Vec){positions.x[i] - shift, positions.y[i]},
                            radii ? radii[i] : DROVE_BODY_RADIUS, !radii, i);
    }
}

void drove_add_near_sheep(const drove_sim *sim, Contacts *near) {
    drove_add_near_members(sim->ground, sim->sheep.flock, sim->sheep_at, NULL, DROVE_BODY_RADIUS,
                           near);
}

void drove_add_near_dogs(const drove_sim *sim, Contacts *near) {
    for (uint32_t d = 0; d < sim->threat_count; d++)
        drove_add_contact(near, sim->threats[d].at, false);
}

Vec drove_pushed_out(const Contacts *near, Vec at, Vec heading, Vec veer) {
    for (const Contact *one = near->list; one < near->list + near->count; one++) {
        float gap = distance(at, one->at);
        if (gap >= one->apart) continue;
        Vec away = gap > 0 ? times(minus(at, one->at), 1 / gap) : heading;
        at = along(at, turned(away, veer), (one->apart - gap) / veer.x);
    }
    return at;
}

bool drove_goes_deeper(const Contacts *near, Vec from, Vec to, float share_allowed) {
    for (const Contact *one = near->list; one < near->list + near->count; one++) {
        const float gap = distance(to, one->at);
        if (gap < share_allowed * one->apart && gap < distance(from, one->at)) return true;
    }
    return false;
}

Vec drove_kept_out(const Contacts *near, Vec from, Vec at, Vec heading, float share_allowed) {
    const Vec far_off = {INFINITY, 0};
    return same_point(from, at) && !drove_goes_deeper(near, far_off, at, share_allowed)
               ? at
               : drove_pushed_out(near, at, heading, NO_VEER);
}

void drove_hold_body(const drove_arrays *a, uint32_t i, Vec at) {
    Vec moved = {a->x[i], a->y[i]};
    if (same_point(at, moved)) return;
    Vec velocity = {a->vx[i], a->vy[i]};
    Vec left = without_part_against(velocity, minus(at, moved));
    if (norm(left) < SLOWEST_MOTION) left = times(unit(velocity), DROVE_REST_SPEED);
    a->x[i] = at.x;
    a->y[i] = at.y;
    a->vx[i] = left.x;
    a->vy[i] = left.y;
}
