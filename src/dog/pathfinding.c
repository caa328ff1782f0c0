/* How a dog gets round walls and berths: a march from where it is going back to itself. */
#include "sim.h"

#define NARROW_MARGIN 12.0f /* m round the dog and its spot, for a first try */

/* m each way: all of the ground if it can, and on open ground room for a long run beside it. */
static Vec search_size(const drove_ground *ground) {
    Vec size = ground->wall_count ? minus(ground->bounds.high, ground->bounds.low) : (Vec){0, 0};
    float spare = is_enclosed(ground) ? 2 : 300;
    return (Vec){least(size.x + spare, DROVE_DOG_SEARCH_SPAN),
                 least(size.y + spare, DROVE_DOG_SEARCH_SPAN)};
}

bool drove_reserve_search(drove_sim *sim) {
    Pack *pack = &sim->pack;
    if (pack->search.value) return true;
    Patch widest =
        drove_patch_over((Bounds){{-1, -1}, plus(search_size(sim->ground), (Vec){1, 1})});
    void *block = drove_heap_allocate(&sim->heap, drove_march_bytes(size_of_patch(&widest)));
    if (block) pack->search = drove_march_in(block, size_of_patch(&widest));
    return block != NULL;
}

static Bounds clipped(Bounds bounds, Bounds most) {
    return (Bounds){nearest_in(most, bounds.low), nearest_in(most, bounds.high)};
}

static Patch patch_for(const drove_sim *sim, Vec from, Vec to, float margin, float berth) {
    const drove_ground *ground = sim->ground;
    Bounds ends = including((Bounds){from, from}, to),
           useful = ground->wall_count ? merged(ends, ground->bounds) : ends;
    Bounds wanted =
        clipped(widened(ends, margin + berth),
                is_enclosed(ground) ? ground->bounds : widened(useful, NARROW_MARGIN + berth));
    /* If that is too much, as much as there is room for, with the dog well inside. */
    Vec half = times(search_size(ground), 0.5f), slack = times(half, 0.9f);
    Vec middle = nearest_in((Bounds){minus(from, slack), plus(from, slack)}, middle_of(wanted));
    Vec size = minus(wanted.high, wanted.low);
    if (size.x <= 2 * half.x) middle.x = middle_of(wanted).x;
    if (size.y <= 2 * half.y) middle.y = middle_of(wanted).y;
    return drove_patch_over(clipped(wanted, (Bounds){minus(middle, half), plus(middle, half)}));
}

static float cost_of_going(const void *context, uint32_t index, Hex hex, Survey survey) {
    const float dearest = 24;
    const Berth *berth = context;
    (void)index;
    float depth = berth->radius > 0
                      ? greatest(1 - distance(centre_of_hex(hex), berth->centre) / berth->radius, 0)
                      : 0;
    return (survey.room < 0.25f ? 1.5f : 1) + dearest * depth * depth;
}

/* Returns whether it got there. */
static bool search(drove_sim *sim, Patch patch, Hex from, Hex to, const Berth *berth) {
    March *march = &sim->pack.search;
    Surveyor surveyor = drove_surveyor_of(sim);
    uint32_t start = index_in(&patch, from), goal = index_in(&patch, to);
    /* A short way round the sheep must be the best one. A long way need only be found soon. */
    const float short_way = 40, eager = 1.2f;
    float gap = distance(centre_of_hex(from), centre_of_hex(to)),
          pull = gap < short_way ? 1 : eager;
    drove_march_begin(march, patch, pull * gap);
    march->pull = pull, march->lure = centre_of_hex(to);
    if (start == OFF_PATCH) return false;
    drove_march_offer(march, start, 0);
    drove_march(march, &(Going){sim->ground->wall_count ? &surveyor : NULL, cost_of_going, berth,
                                INFINITY, goal});
    return goal != OFF_PATCH && march->links[goal] & SETTLED;
}

static Hex nearest_reached(const March *march, Hex otherwise, Vec to) {
    Hex nearest = otherwise;
    float gap = distance(centre_of_hex(nearest), to);
    for (uint32_t i = 0; i < size_of_patch(&march->patch); i++) {
        float its = march->links[i] & SETTLED
                        ? distance(centre_of_hex(hex_in(&march->patch, i)), to)
                        : INFINITY;
        if (its < gap) gap = its, nearest = hex_in(&march->patch, i);
    }
    return nearest;
}

/* Clear of the berth, a straight stretch needs only its ends. So one track serves for a long way.
 */
static void extend_track(Barriers barriers, Track *track, Vec point, Berth berth) {
    const float longest_stretch = 12;
    if (track->count >= 2) {
        Vec from = track->points[track->count - 2];
        bool straight =
            distance(from, point) < longest_stretch &&
            distance(nearest_on_segment(from, point, berth.centre), berth.centre) >= berth.radius &&
            drove_clears(barriers, from, point, 2 * DROVE_BODY_RADIUS);
        track->count -= straight;
    }
    track->points[track->count++] = point;
}

/* Returns whether the track got to the bottom. */
static bool follow_downhill(const drove_sim *sim, Hex hex, Track *track, Berth berth) {
    const March *march = &sim->pack.search;
    while (track->count < TRACK_LENGTH) {
        extend_track(barriers_of(sim), track, drove_anchor_of(barriers_of(sim), hex), berth);
        uint32_t index = index_in(&march->patch, hex);
        Hex here = hex;
        float lowest = march->value[index];
        for (int way = 0; way < WAYS; way++) {
            Hex next = hex_plus(here, hex_steps[way]);
            if (march->links[index] >> way & 1 &&
                march->links[index_in(&march->patch, next)] & SETTLED &&
                march->value[index_in(&march->patch, next)] < lowest)
                lowest = march->value[index_in(&march->patch, next)], hex = next;
        }
        if (same_hex(hex, here)) return true;
    }
    return false;
}

static void plan_track(drove_sim *sim, Dog *dog, const Order *order) {
    Track *track = &dog->track;
    track->planned_for = order->to;
    track->age = track->count = track->next = track->falls_short = 0;
    Hex start, end;
    if (!drove_hex_beside(barriers_of(sim), dog->at, &start)) return;
    bool has_end = drove_is_walkable(sim->ground, order->to) &&
                   drove_hex_beside(barriers_of(sim), order->to, &end),
         found = false;
    Patch patch = patch_for(sim, dog->at, order->to, NARROW_MARGIN, order->berth.radius);
    if (has_end) found = search(sim, patch, end, start, &order->berth);
    if (has_end && !found)
        found = search(sim, patch = patch_for(sim, dog->at, order->to, DROVE_DOG_SEARCH_SPAN, 0),
                       end, start, &order->berth);
    if (!found) {
        search(sim, patch, start, hex_minus(patch.first, (Hex){0, 1}), &(Berth){0});
        if (!search(sim, patch, nearest_reached(&sim->pack.search, start, order->to), start,
                    &order->berth))
            return;
    }
    track->falls_short =
        follow_downhill(sim, start, track, order->berth) && !found ? FALLS_SHORT : GETS_THERE;
    if (is_at_a_dead_end(dog)) track->falls_short = SHUT_OUT;
}

void drove_renew_hope(Pack *pack) {
    for (uint32_t d = 0; d < pack->count; d++)
        if (pack->dogs[d].track.falls_short) pack->dogs[d].track.falls_short = FALLS_SHORT;
}

/* Whether the line cuts deeper into the berth than its ends already are. */
static bool trespasses(Vec from, Vec to, Berth berth) {
    float allowed = least(0.8f * berth.radius,
                          0.9f * least(distance(from, berth.centre), distance(to, berth.centre)));
    return distance(nearest_on_segment(from, to, berth.centre), berth.centre) < allowed;
}

static float way_left(const Dog *dog) {
    const Track *track = &dog->track;
    float length = distance(dog->at, track->points[track->next]);
    for (uint32_t p = track->next + 1; p < track->count; p++)
        length += distance(track->points[p - 1], track->points[p]);
    return length + distance(track->points[track->count - 1], track->planned_for);
}

static bool is_stale(const drove_sim *sim, const Dog *dog, const Order *order) {
    const Track *track = &dog->track;
    float seconds = (float)track->age * sim->dt, moved = distance(track->planned_for, order->to);
    if (track->count == 0) return !track->falls_short && (seconds > 1 || moved > 0);
    float left = way_left(dog);
    if (moved > 1.5f + 0.15f * left) return seconds > 0.25f;
    /* A search that fails floods all the ground in reach, so it is not repeated for nothing. */
    if (is_at_a_dead_end(dog)) return seconds > 3 && (track->falls_short != SHUT_OUT || moved > 0);
    bool near_the_berth = order->berth.radius > 0 &&
                          distance(dog->at, order->berth.centre) < order->berth.radius + 5 &&
                          (left < 6 * order->berth.radius || seconds > 4);
    bool used_up = !track->falls_short && track->next + 1 == track->count;
    return seconds > 0.5f &&
           (near_the_berth || used_up ||
            !drove_in_clear_view(barriers_of(sim), dog->at, track->points[track->next]));
}

Order drove_find_way(drove_sim *sim, Dog *dog, Order order) {
    const float look_ahead = 3, look_out = 10;
    Track *track = &dog->track;
    Barriers barriers = barriers_of(sim);
    bool minds_berth = distance(dog->at, order.berth.centre) < order.berth.radius + look_out &&
                       trespasses(dog->at, order.to, order.berth);
    /* In a crevice no hex leads anywhere, but sliding works a body loose. */
    bool wedged = drove_nearest_wall(barriers, dog->at).distance < 0.9f * DROVE_BODY_RADIUS;
    if (order.speed <= 0 || same_point(order.to, dog->at) || wedged ||
        (!minds_berth && drove_has_way(barriers, dog->at, order.to))) {
        track->count = track->next = track->falls_short = 0, track->age = AGE_WITHOUT_A_PLAN;
        return order;
    }
    if (is_stale(sim, dog, &order)) plan_track(sim, dog, &order);
    track->age++;
    if (!track->count) return order;
    while (track->next + 1 < track->count &&
           distance(dog->at, track->points[track->next]) < look_ahead &&
           (drove_has_way(barriers, dog->at, track->points[track->next + 1]) ||
            distance(dog->at, track->points[track->next]) < 0.3f))
        track->next++;
    bool last = track->next + 1 == track->count;
    /* The last stretch, from a hex to a spot hard by a wall, is left to sliding. */
    if (last && distance(track->points[track->next], order.to) < 1.5f &&
        distance(dog->at, order.to) < 2 && !track->falls_short)
        return order;
    order.passing = !last;
    order.to = track->points[track->next];
    return order;
}
