#include "nav/path_search.h"

#define NARROW_MARGIN 12.0f /* m round the two ends, for a first try */

/* The layers of stacked floors lie far apart along x, so there it is their area that counts. */
static float longest_span(const drove_ground *ground) {
    const float span = DROVE_DOG_SEARCH_SPAN;
    float depth = ground->bounds.high.y - ground->bounds.low.y;
    return has_floors(ground) ? greatest(span, 4 * span * span / (depth + 2)) : span;
}

/* m each way: all of the ground if it can, and on open ground room for a long run beside it. */
static Vec search_size(const drove_ground *ground) {
    Vec size = ground->wall_count ? minus(ground->bounds.high, ground->bounds.low) : (Vec){0, 0};
    float spare = is_enclosed(ground) ? 2 : 300;
    return (Vec){least(size.x + spare, longest_span(ground)),
                 least(size.y + spare, DROVE_DOG_SEARCH_SPAN)};
}

uint32_t drove_search_capacity(const drove_ground *ground) {
    HexPatch widest = drove_patch_over((Bounds){{-1, -1}, plus(search_size(ground), (Vec){1, 1})});
    return size_of_patch(&widest);
}

bool drove_make_search(PathSearch *search, const Navigator *navigator, uint32_t capacity) {
    *search = (PathSearch){.navigator = navigator, .capacity = capacity};
    search->gates = drove_heap_allocate(navigator->heap, gate_bytes(navigator->barriers.ground));
    return search->gates && drove_allocate_march(&search->march, navigator->heap, capacity);
}

void drove_free_search(PathSearch *search, Heap *heap) {
    drove_heap_free(heap, search->gates);
    drove_heap_free(heap, search->march.value);
    *search = (PathSearch){0};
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
    const PathSearch *search = context;
    const Berth *berth = &search->berth;
    Vec at = centre_of_hex(hex);
    (void)index;
    const drove_ground *ground = search->navigator->barriers.ground;
    float depth =
        berth->radius > 0
            ? greatest(1 - norm(offset_in_plan(ground, berth->centre, at)) / berth->radius, 0)
            : 0;
    float effort = mean_effort_at(&ground->slopes, at);
    return (links_here.room == 0 ? by_a_wall : 1) * effort + dearest * depth * depth;
}

/* A stage that is not sure to find anything gives up after this much work in vain. It covers about
 * 150 by 150 m. */
enum { PATIENCE = 25000 * WORK_TO_SETTLE };

static float note_if_nearer(const void *context, uint32_t index, Hex hex, HexLinks links_here) {
    PathSearch *search = (PathSearch *)context;
    (void)index;
    (void)links_here;
    float gap =
        norm(offset_in_plan(search->navigator->barriers.ground, search->to, centre_of_hex(hex)));
    if (gap < search->nearest_gap) {
        search->nearest = hex;
        search->nearest_gap = gap;
        search->gives_up_at = search->work.done + PATIENCE;
    }
    return 1;
}

static Barriers barriers_in(const PathSearch *search) {
    return (Barriers){search->navigator->barriers.ground, search->gates};
}

/* False if its patch is too large. */
static bool enter_stage(PathSearch *search, SearchStage stage) {
    bool is_narrow = stage == SEARCH_NEARBY || !search->has_end;
    HexPatch patch = is_narrow ? patch_for(search->navigator, search->from, search->to,
                                           NARROW_MARGIN, search->berth.radius)
                               : patch_for(search->navigator, search->from, search->to,
                                           longest_span(search->navigator->barriers.ground), 0);
    bool fits = size_of_patch(&patch) <= search->capacity;
    search->stage = fits ? stage : SEARCH_IDLE;
    search->work.done = 0;
    search->is_cleared = false;
    search->gives_up_at = stage == SEARCH_NEARBY
                              ? PATIENCE + (uint64_t)size_of_patch(&patch) * WORK_TO_CLEAR
                              : NO_WORK_LIMIT;
    if (stage == SEARCH_APPROACH) {
        search->nearest = search->start;
        search->nearest_gap = INFINITY;
    }
    if (fits) drove_march_reset(&search->march, patch, 0, search->navigator->barriers.ground);
    return fits;
}

static void seed(PathSearch *search) {
    /* A short way round the sheep must be the best one. A long way need only be found soon. */
    const float short_route = 40; /* m */
    const float eager = 1.2f;     /* the way that is found may be this many times too long */
    March *march = &search->march;
    bool outwards = search->stage == SEARCH_APPROACH;
    Hex source = outwards                             ? search->start
                 : search->stage == SEARCH_TO_NEAREST ? search->nearest
                                                      : search->end;
    const drove_ground *ground = search->navigator->barriers.ground;
    march->target = in_plan(ground, outwards ? search->to : centre_of_hex(search->start));
    float gap = norm(plan_offset(march->target, in_plan(ground, centre_of_hex(source))));
    march->heuristic_weight = gap < short_route ? 1 : eager;
    march->floor = march->heuristic_weight * gap;
    uint32_t index = index_in(&march->patch, source);
    if (index != OFF_PATCH) drove_march_relax(march, index, 0);
}

static bool is_settled(const March *march, uint32_t index) {
    return index != OFF_PATCH && march->links[index] & SETTLED;
}

/* Until `goal` is settled, or nothing is left to try, or it gives up. Returns false if the work ran
 * out first. */
static bool finish_stage(PathSearch *search, uint64_t allowed, uint32_t goal) {
    Work *work = &search->work;
    work->allowed = allowed;
    if (!search->is_cleared) {
        if (!drove_march_clear(&search->march, work)) return false;
        search->is_cleared = true;
        seed(search);
    }
    LinkFinder finder = drove_link_finder(search->navigator, search->gates);
    MarchOptions options = {.finder = finder.barriers.ground->wall_count ? &finder : NULL,
                            .cost =
                                search->stage == SEARCH_APPROACH ? note_if_nearer : cost_of_going,
                            .context = search,
                            .limit = INFINITY,
                            .goal = goal,
                            .work = work};
    while (!is_settled(&search->march, goal) && work->done < search->gives_up_at) {
        if (work->done >= allowed) return false;
        work->allowed = allowed < search->gives_up_at ? allowed : search->gives_up_at;
        if (drove_march(&search->march, &options)) break;
    }
    return true;
}

/* Clear of the berth, a straight stretch needs only its ends. So one path serves for a long way.
 */
static bool is_one_stretch(Barriers barriers, Vec from, Vec to, Berth berth) {
    const float longest_stretch = 12; /* m: longer ones cost more to test than they save */
    Vec centre = in_layer_of(barriers.ground, to, berth.centre);
    return distance(from, to) < longest_stretch &&
           distance(nearest_on_segment(from, to, centre), centre) >= berth.radius &&
           drove_clears(barriers, from, to, 2 * DROVE_BODY_RADIUS);
}

/* Itself if none is lower. */
static Hex lowest_neighbour(const March *march, Hex here) {
    uint32_t index = index_in(&march->patch, here);
    float lowest = march->value[index];
    Hex best = here;
    for (int direction = 0; direction < HEX_NEIGHBOURS; direction++) {
        Hex next = hex_plus(here, hex_steps[direction]);
        uint32_t its = index_in(&march->patch, next);
        if (!(march->links[index] >> direction & 1) || !is_settled(march, its) ||
            march->value[its] >= lowest)
            continue;
        lowest = march->value[its];
        best = next;
    }
    return best;
}

/* The same hex in a layer where the way goes on down, or else itself. */
static Hex twin_with_a_route_on(const March *march, Hex hex) {
    uint32_t index = index_in(&march->patch, hex);
    uint32_t twins[MAX_COPIES];
    for (uint32_t t = 0, count = drove_twins_of(march, index, twins); t < count; t++) {
        Hex twin = hex_in(&march->patch, twins[t]);
        if (is_settled(march, twins[t]) && march->value[twins[t]] <= march->value[index] &&
            !same_hex(lowest_neighbour(march, twin), twin))
            return twin;
    }
    return hex;
}

/* Returns whether the path got to the bottom. */
static bool follow_downhill(const PathSearch *search, Hex hex, Path *path) {
    const March *march = &search->march;
    Barriers barriers = barriers_in(search);
    float shift = 0;      /* from the body's layer to the one that the way has reached */
    uint32_t crossed = 0; /* the point at which it did */
    while (path->count < MAX_PATH_POINTS) {
        Vec point = drove_anchor_of(barriers, hex);
        path->count -= path->count >= crossed + 2 &&
                       is_one_stretch(barriers, shifted(path->points[path->count - 2], shift),
                                      point, search->berth);
        path->points[path->count++] = shifted(point, -shift);
        if (same_hex(lowest_neighbour(march, hex), hex)) {
            Hex twin = twin_with_a_route_on(march, hex);
            if (same_hex(twin, hex)) return true;
            shift += (float)(twin.q - hex.q);
            crossed = path->count - 1;
            hex = twin;
        }
        hex = lowest_neighbour(march, hex);
    }
    return false;
}

/* `from` is NULL if no way was found at all. */
static void write_path(PathSearch *search, const Hex *from, Vec at, Path *path) {
    path->planned_for = search->to;
    path->age = path->count = path->next = path->is_waiting = 0;
    path->outcome = PATH_COMPLETE;
    bool falls_short = search->stage == SEARCH_TO_NEAREST;
    if (from && follow_downhill(search, *from, path) && falls_short) path->outcome = PATH_PARTIAL;
    bool is_outdated = !has_gates_as(search->navigator->barriers, search->gates);
    if (is_at_a_dead_end(path, at) && !is_outdated) path->outcome = PATH_BLOCKED;
    search->stage = SEARCH_IDLE;
}

/* False if the body is in a crevice, where no hex leads anywhere. */
static bool find_ends(PathSearch *search) {
    Barriers barriers = barriers_in(search);
    search->has_end = drove_is_walkable(barriers.ground, search->to) &&
                      drove_hex_beside(barriers, search->to, &search->end);
    return drove_hex_beside(barriers, search->from, &search->start);
}

void drove_begin_search(PathSearch *search, Vec from, const Order *order) {
    Barriers now = search->navigator->barriers;
    memcpy(search->gates, now.open, gate_bytes(now.ground));
    search->from = from;
    search->to = order->to;
    search->berth = order->berth;
    search->nearest = (Hex){0, 0};
    search->stage = SEARCH_STAGES;
    if (find_ends(search)) enter_stage(search, search->has_end ? SEARCH_NEARBY : SEARCH_APPROACH);
}

/* The body has moved since a long search began, so the path starts from where it is now. */
static Hex present_hex(const PathSearch *search, Vec at) {
    Hex hex;
    return drove_hex_beside(barriers_in(search), at, &hex) &&
                   index_in(&search->march.patch, hex) != OFF_PATCH
               ? hex
               : search->start;
}

static SearchStage stage_after_approach(const PathSearch *search, bool reached_the_end) {
    bool tried_everything = search->march.queued == 0;
    return search->has_end && (reached_the_end || !tried_everything) ? SEARCH_TO_TARGET
                                                                     : SEARCH_TO_NEAREST;
}

bool drove_search_on(PathSearch *search, uint64_t work, Vec at, Path *path) {
    while (search->stage != SEARCH_IDLE) {
        if (search->stage == SEARCH_STAGES) {
            write_path(search, NULL, at, path);
            return true;
        }
        bool outwards = search->stage == SEARCH_APPROACH;
        Hex hex = outwards ? search->end : present_hex(search, at);
        uint32_t goal =
            outwards && !search->has_end ? OFF_PATCH : index_in(&search->march.patch, hex);
        uint64_t allowed = search->work.done + work;
        if (!finish_stage(search, allowed, goal)) return false;
        work = allowed > search->work.done ? allowed - search->work.done : 0;
        bool found = is_settled(&search->march, goal);
        if (outwards) {
            enter_stage(search, stage_after_approach(search, found));
        } else if (found || search->stage == SEARCH_TO_NEAREST) {
            write_path(search, found ? &hex : NULL, at, path);
            return true;
        } else {
            enter_stage(search, (SearchStage)(search->stage + 1));
        }
    }
    return false;
}

bool drove_replay_search(PathSearch *search) {
    uint64_t done = search->work.done;
    if (search->stage == SEARCH_IDLE) return true;
    if (search->stage >= SEARCH_STAGES || !find_ends(search) ||
        !enter_stage(search, (SearchStage)search->stage))
        return false;
    finish_stage(search, done, OFF_PATCH);
    return true;
}
