#include "people/neighbours.h"

static void search_from(Neighbours *near, Vec from) {
    const Bounds box = widened((Bounds){from, from}, near->reach + near->widest);
    const size_t count = drove_flock_spans(near->sim->people.flock, box.low.x, box.low.y,
                                           box.high.x, box.high.y, near->spans, MAX_SPANS);
    near->from = from;
    near->span_count = count > MAX_SPANS ? 0 : (uint32_t)count;
    /* Only a sight of a few centimetres makes so many rows. */
    near->rest = (Range){0, count > MAX_SPANS ? (uint32_t)near->arrays->count : 0};
}

void drove_begin_search_round(Neighbours *near, const drove_sim *sim, const drove_arrays *arrays,
                              Disc disc, bool with_giants) {
    near->sim = sim;
    near->arrays = arrays;
    near->at = disc.at;
    near->reach = disc.radius;
    near->widest = with_giants ? sim->crowd->widest : sim->crowd->widest_but_giants;
    near->next_copy = 0;
    copies_of(sim->ground, disc.at, sim->people.portal_range, &near->copies);
    search_from(near, disc.at);
}

bool drove_next_neighbour(Neighbours *near) {
    const drove_arrays *a = near->arrays;
    for (;;) {
        while (near->rest.begin < near->rest.end) {
            const uint32_t j = near->place = near->rest.begin++;
            const float range = near->reach + a->radius[j];
            near->offset = minus((Vec){a->x[j], a->y[j]}, near->from);
            if (inner(near->offset, near->offset) < range * range && a->radius[j] > 0 &&
                a->radius[j] <= near->widest)
                return true;
        }
        if (near->span_count) {
            const drove_span span = near->spans[--near->span_count];
            near->rest = (Range){span.begin, span.end};
        } else if (near->next_copy < near->copies.count) {
            search_from(near, shifted(near->at, near->copies.shift[near->next_copy++]));
        } else {
            return false;
        }
    }
}
