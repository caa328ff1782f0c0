/* Plans a path by A*, from where a body is going back to itself. */
#include "nav/path.h"

#define NARROW_MARGIN 12.0f /* m round the two ends, for a first try */

/* m each way: all of the ground if it can, and on open ground room for a long run beside it. */
static Vec search_size(const drove_ground *ground) {
    Vec size = ground->wall_count ? minus(ground->bounds.high, ground->bounds.low) : (Vec){0, 0};
    float spare = is_enclosed(ground) ? 2 : 300;
    return (Vec){least(size.x + spare, DROVE_DOG_SEARCH_SPAN),
                 least(size.y + spare, DROVE_DOG_SEARCH_SPAN)};
}

bool drove_reserve_search(Navigator *navigator) {
    if (navigator->search.value) return true;
    HexPatch widest = drove_patch_over(
        (Bounds){{-1, -1}, plus(search_size(navigator->barriers.ground), (Vec){1, 1})});
    void *block = drove_heap_allocate(navigator->heap, drove_march_bytes(size_of_patch(&widest)));
    if (block) navigator->search = drove_march_in(block, size_of_patch(&widest));
    return block != NULL;
}

static Bounds clipped(Bounds bounds, Bounds most) {
    return (Bounds){nearest_in(most, bounds.low), nearest_in(most, bounds.high)};
}

static HexPatch patch_for(const Navigator *navigator, Vec from, Vec to, float margin, float berth) {
    const drove_ground *ground = navigator->barriers.ground;
    Bounds ends = including((Bounds){from, from}, to);
    Bounds useful = ground->wall_count ? merged(ends, ground->bounds) : ends;
    Bounds wanted =
        clipped(widened(ends, margin + berth),
                is_enclosed(ground) ? ground->bounds : widened(useful, NARROW_MARGIN + berth));
    /* If that is too much, as much as there is room for, with the body well inside. */
    Vec half = times(search_size(ground), 0.5f);
    Vec slack = times(half, 0.9f);
    Vec middle = nearest_in((Bounds){minus(from, slack), plus(from, slack)}, middle_of(wanted));
    Vec size = minus(wanted.high, wanted.low);
    if (size.x <= 2 * half.x) middle.x = middle_of(wanted).x;
    if (size.y <= 2 * half.y) middle.y = middle_of(wanted).y;
    return drove_patch_over(clipped(wanted, (Bounds){minus(middle, half), plus(middle, half)}));
}

static float cost_of_going(const void *context, uint32_t index, Hex hex, HexLinks links_here) {
    const float dearest = 24;     /* added to the cost of a step at the centre of the berth */
    const float by_a_wall = 1.5f; /* the cost of a step that scrapes along one */
    const Berth *berth = context;
    (void)index;
    float depth = berth->radius > 0
                      ? greatest(1 - distance(centre_of_hex(hex), berth->centre) / berth->radius, 0)
                      : 0;
    return (links_here.room == 0 ? by_a_wall : 1) + dearest * depth * depth;
}

/* Returns whether it got there. */
static bool a_star(Navigator *navigator, HexPatch patch, Hex from, Hex to, const Berth *berth) {
    March *march = &navigator->search;
    LinkFinder finder = drove_link_finder(navigator);
    uint32_t start = index_in(&patch, from);
    uint32_t goal = index_in(&patch, to);
    /* A short way round the sheep must be the best one. A long way need only be found soon. */
    const float short_way = 40; /* m */
    const float eager = 1.2f;   /* the way that is found may be this many times too long */
    float gap = distance(centre_of_hex(from), centre_of_hex(to));
    float heuristic_weight = gap < short_way ? 1 : eager;
    drove_march_begin(march, patch, heuristic_weight * gap);
    march->heuristic_weight = heuristic_weight;
    march->target = centre_of_hex(to);
    if (start == OFF_PATCH) return false;
    drove_march_relax(march, start, 0);
    drove_march(march,
                &(MarchOptions){.finder = navigator->barriers.ground->wall_count ? &finder : NULL,
                                .cost = cost_of_going,
                                .context = berth,
                                .limit = INFINITY,
                                .goal = goal});
    return goal != OFF_PATCH && march->links[goal] & SETTLED;
}

static Hex nearest_reached(const March *march, Hex otherwise, Vec to) {
    Hex nearest = otherwise;
    float gap = distance(centre_of_hex(nearest), to);
    for (uint32_t i = 0; i < size_of_patch(&march->patch); i++) {
        float its = march->links[i] & SETTLED
                        ? distance(centre_of_hex(hex_in(&march->patch, i)), to)
                        : INFINITY;
        if (its < gap) {
            gap = its;
            nearest = hex_in(&march->patch, i);
        }
    }
    return nearest;
}

/* Clear of the berth, a straight stretch needs only its ends. So one path serves for a long way.
 */
static void extend_path(Barriers barriers, Path *path, Vec point, Berth berth) {
    const float longest_stretch = 12; /* m: longer ones cost more to test than they save */
    if (path->count >= 2) {
        Vec from = path->points[path->count - 2];
        bool straight =
            distance(from, point) < longest_stretch &&
            distance(nearest_on_segment(from, point, berth.centre), berth.centre) >= berth.radius &&
            drove_clears(barriers, from, point, 2 * DROVE_BODY_RADIUS);
        path->count -= straight;
    }
    path->points[path->count++] = point;
}

/* Returns whether the path got to the bottom. */
static bool follow_downhill(const Navigator *navigator, Hex hex, Path *path, Berth berth) {
    const March *march = &navigator->search;
    while (path->count < MAX_PATH_POINTS) {
        extend_path(navigator->barriers, path, drove_anchor_of(navigator->barriers, hex), berth);
        uint32_t index = index_in(&march->patch, hex);
        Hex here = hex;
        float lowest = march->value[index];
        for (int way = 0; way < HEX_NEIGHBOURS; way++) {
            Hex next = hex_plus(here, hex_steps[way]);
            if (march->links[index] >> way & 1 &&
                march->links[index_in(&march->patch, next)] & SETTLED &&
                march->value[index_in(&march->patch, next)] < lowest) {
                lowest = march->value[index_in(&march->patch, next)];
                hex = next;
            }
        }
        if (same_hex(hex, here)) return true;
    }
    return false;
}

void drove_plan_path(Navigator *navigator, Path *path, Vec at, const Order *order) {
    path->planned_for = order->to;
    path->age = path->count = path->next = path->outcome = 0;
    Hex start, end;
    if (!drove_hex_beside(navigator->barriers, at, &start)) return;
    bool has_end = drove_is_walkable(navigator->barriers.ground, order->to) &&
                   drove_hex_beside(navigator->barriers, order->to, &end);
    bool found = false;
    HexPatch patch = patch_for(navigator, at, order->to, NARROW_MARGIN, order->berth.radius);
    if (has_end) found = a_star(navigator, patch, end, start, &order->berth);
    if (has_end && !found)
        found =
            a_star(navigator, patch = patch_for(navigator, at, order->to, DROVE_DOG_SEARCH_SPAN, 0),
                   end, start, &order->berth);
    if (!found) {
        a_star(navigator, patch, start, hex_minus(patch.first, (Hex){0, 1}), &(Berth){0});
        if (!a_star(navigator, patch, nearest_reached(&navigator->search, start, order->to), start,
                    &order->berth))
            return;
    }
    path->outcome = follow_downhill(navigator, start, path, order->berth) && !found ? PATH_PARTIAL
                                                                                    : PATH_COMPLETE;
    if (is_at_a_dead_end(path, at)) path->outcome = PATH_BLOCKED;
}
