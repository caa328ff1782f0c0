#include "state/contacts.h"

static Contact *farthest_in(Contacts *near) {
    Contact *farthest = near->list;
    for (Contact *one = near->list + 1; one < near->list + near->count; one++)
        if (distance(one->at, near->centre) > distance(farthest->at, near->centre)) farthest = one;
    return farthest;
}

static inline void add_contact(Contacts *near, Vec at, bool is_sheep) {
    Vec offset = minus(at, near->centre);
    if (inner(offset, offset) >= near->range * near->range) return;
    bool is_full = near->count == near->most;
    Contact *slot = is_full ? farthest_in(near) : &near->list[near->count++];
    if (is_full && distance(slot->at, near->centre) <= norm(offset)) return;
    *slot = (Contact){at, near->radius + DROVE_BODY_RADIUS, is_sheep};
}

void drove_add_contact(Contacts *near, Vec at, bool is_sheep) { add_contact(near, at, is_sheep); }

/* Those that stand in the layer which is `shift` away. */
static void add_sheep_of_layer(const drove_sim *sim, Contacts *near, float shift) {
    enum { MAX_SPANS = 32 };
    Vec there = shifted(near->centre, shift);
    Bounds box = widened((Bounds){there, there}, near->range);
    drove_span spans[MAX_SPANS];
    size_t count = drove_flock_spans(sim->sheep.flock, box.low.x, box.low.y, box.high.x, box.high.y,
                                     spans, MAX_SPANS);
    for (size_t s = 0; s < count && s < MAX_SPANS; s++)
        for (uint32_t i = spans[s].begin; i < spans[s].end; i++)
            add_contact(near, (Vec){sim->sheep_at.x[i] - shift, sim->sheep_at.y[i]}, true);
}

void drove_add_near_sheep(const drove_sim *sim, Contacts *near) {
    Copies copies;
    add_sheep_of_layer(sim, near, 0);
    for (uint32_t c = 0, count = copies_of(sim->ground, near->centre, near->range, &copies);
         c < count; c++)
        add_sheep_of_layer(sim, near, copies.shift[c]);
}

void drove_add_near_dogs(const drove_sim *sim, Contacts *near) {
    for (uint32_t d = 0; d < sim->threat_count; d++) add_contact(near, sim->threats[d].at, false);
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
