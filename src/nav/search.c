#include "nav/search.h"

bool drove_reserve_labels(Heap *heap, Label **labels, uint32_t had, uint32_t capacity) {
    Label *grown = drove_heap_allocate(heap, capacity * (uint64_t)sizeof *grown);
    if (!grown) return false;
    for (uint32_t n = 0; n < capacity; n++) grown[n] = n < had ? (*labels)[n] : NO_LABEL;
    drove_heap_free(heap, *labels);
    *labels = grown;
    return true;
}

bool drove_reserve_search(Heap *heap, Search *search, uint32_t capacity) {
    uint32_t queue_capacity = search->capacity;
    if (capacity <= search->capacity) return true;
    if (!drove_heap_reserve(heap, (void **)&search->queue, &queue_capacity, capacity,
                            sizeof(Queued)) ||
        !drove_reserve_labels(heap, &search->labels, search->capacity, capacity))
        return false;
    search->capacity = capacity;
    return true;
}

void drove_free_search(Heap *heap, Search *search) {
    drove_heap_free(heap, search->labels);
    drove_heap_free(heap, search->queue);
    *search = (Search){0};
}

/* ---- The queue ---- */

static inline void put_at(Search *search, uint32_t place, Queued item) {
    search->queue[place] = item;
    search->labels[item.waypoint].place = place;
}

static inline void sift_up(Search *search, uint32_t place, Queued item) {
    for (; place && item.key < search->queue[(place - 1) / 2].key; place = (place - 1) / 2)
        put_at(search, place, search->queue[(place - 1) / 2]);
    put_at(search, place, item);
}

/* The hole sinks to the bottom, which needs no branch, and the last item rises from there. */
static inline uint32_t take_from(Search *search, uint32_t place) {
    const uint32_t taken = search->queue[place].waypoint;
    const uint32_t last = --search->queued;
    if (place < last) {
        for (uint32_t child = 2 * place + 1; child < last; child = 2 * place + 1) {
            child += child + 1 < last && search->queue[child + 1].key < search->queue[child].key;
            put_at(search, place, search->queue[child]);
            place = child;
        }
        sift_up(search, place, search->queue[last]);
    }
    search->labels[taken].place = SETTLED_LABEL;
    return taken;
}

/* What A* expects of the rest of the way. All zero is for everyone. */
typedef struct Guess {
    float weight, most;
    PlanPoint from;
} Guess;

static inline void enqueue(Search *search, const Waypoint *waypoint, uint32_t number,
                           const Guess *guess) {
    const Label *label = &search->labels[number];
    float key = label->cost.time;
    if (guess->weight > 0) {
        const float exact = 60; /* m round the traveller, who could otherwise be sent to and fro */
        const float gap =
            norm(plan_offset(guess->from, (PlanPoint){waypoint->plan_x, waypoint->at.y}));
        key += least(gap + (guess->weight - 1) * greatest(gap - exact, 0), guess->most);
    }
    uint32_t place = label->place == UNSEEN ? search->queued++ : label->place;
    sift_up(search, place, (Queued){(uint64_t)bits_of_float(key) << 32 | waypoint->tag, number});
}

void drove_queue_waypoint(Search *search, const Roadmap *roadmap, uint32_t waypoint) {
    enqueue(search, &roadmap->waypoints[waypoint], waypoint, &(Guess){0});
}

/* ---- Searching ---- */

typedef struct Seeding {
    Search *search;
    const Outlook *outlook;
    const Guess *guess;
    uint32_t region; /* or NO_WAYPOINT for any */
    Work *work;
} Seeding;

static void seed(const Seeding *seeding, uint32_t number, Cost cost) {
    Label *label = &seeding->search->labels[number];
    if (!(cost.time < label->cost.time)) return;
    *label = (Label){cost, AT_THE_END, label->place};
    enqueue(seeding->search, &seeding->outlook->roadmap->waypoints[number], number, seeding->guess);
}

static bool is_wanted(const Seeding *seeding, uint32_t number) {
    return seeding->region == NO_WAYPOINT ||
           seeding->outlook->roadmap->waypoints[number].region == seeding->region;
}

static void seed_entrance(const Seeding *seeding, Edge entrance) {
    const Roadmap *roadmap = seeding->outlook->roadmap;
    const bool is_a_point = same_point(entrance.from, entrance.to);
    Bounds views[MAX_VIEWS];
    uint32_t count =
        is_a_point
            ? drove_views_from(roadmap, entrance.from, views)
            : drove_views_of(roadmap,
                             including((Bounds){entrance.from, entrance.from}, entrance.to), views);
    for (uint32_t v = 0; v < count; v++) {
        Vicinity near = vicinity_of(roadmap, views[v], INFINITY);
        for (const Listing *listing; (listing = next_near(&near));) {
            if (!is_wanted(seeding, listing->waypoint) ||
                (is_a_point && !is_passed_towards(roadmap, &roadmap->waypoints[listing->waypoint],
                                                  in_layer_of(&roadmap->site->ground, listing->at,
                                                              entrance.from))))
                continue;
            float had = seeding->search->labels[listing->waypoint].cost.time;
            seed(seeding, listing->waypoint,
                 drove_last_leg_to(seeding->outlook, entrance, listing->at, had).cost);
            seeding->work->done += WORK_TO_TRY_A_LINE;
        }
    }
}

static void seed_destination(const Seeding *seeding, Destination destination) {
    const Roadmap *roadmap = seeding->outlook->roadmap;
    for (uint32_t p = 0; destination.places && p < destination.places->count; p++) {
        Vicinity near = vicinity_of(roadmap, bounds_of(destination.places->outlines[p]), 0);
        for (const Listing *listing; (listing = next_near(&near));)
            if (is_wanted(seeding, listing->waypoint) &&
                drove_areas_contain(&destination.places->inside, listing->at))
                seed(seeding, listing->waypoint, (Cost){0, 0});
    }
    for (uint32_t n = 0; n < entrance_count(destination); n++)
        seed_entrance(seeding, entrance_of(destination, n));
}

ALWAYS_INLINE uint32_t settle_next(Search *search, const Outlook *outlook, const Guess *guess,
                                   Work *work) {
    const Roadmap *roadmap = outlook->roadmap;
    const uint32_t number = take_from(search, 0);
    const Waypoint *own = &roadmap->waypoints[number];
    const Cost cost = search->labels[number].cost;
    Leg *const end = legs_of(roadmap, own) + own->leg_count;
    for (Leg *leg = legs_of(roadmap, own); leg < end; leg++) {
        Label *label = &search->labels[leg->to];
        if (!(cost.time + leg->back < label->cost.time) || label->place == SETTLED_LABEL) continue;
        float time = cost.time + time_to_come_by(outlook, own, leg);
        if (!(time < label->cost.time)) continue;
        *label = (Label){{time, cost.effort + leg->back}, number, label->place};
        enqueue(search, &roadmap->waypoints[leg->to], leg->to, guess);
    }
    work->done += WORK_PER_WAYPOINT + (uint64_t)own->leg_count * WORK_PER_LEG;
    return number;
}

void drove_begin_search(Search *search, const Outlook *outlook, Destination destination,
                        Work *work) {
    for (uint32_t n = 0; n < outlook->roadmap->waypoint_count; n++) search->labels[n] = NO_LABEL;
    search->queued = 0;
    work->done += outlook->roadmap->live_count;
    seed_destination(&(Seeding){search, outlook, &(Guess){0}, NO_WAYPOINT, work}, destination);
}

bool drove_search_on(Search *search, const Outlook *outlook, Work *work) {
    while (search->queued && may_work(work)) settle_next(search, outlook, &(Guess){0}, work);
    return !search->queued;
}

void drove_mend_labels(Label *labels, const Roadmap *roadmap) {
    const uint32_t *touched = roadmap->touched.items;
    for (uint32_t n = 0; n < roadmap->touched.count; n++) {
        const Waypoint *own = &roadmap->waypoints[touched[n]];
        Label *label = &labels[touched[n]];
        bool leads_on = label->next >= AT_THE_END;
        for (uint32_t l = 0; !leads_on && l < own->leg_count; l++)
            leads_on = legs_of(roadmap, own)[l].to == label->next;
        if (own->marks & IS_GONE)
            *label = NO_LABEL;
        else if (!leads_on)
            label->next = NO_WAYPOINT;
    }
}

void drove_mend_search(Search *search, const Roadmap *roadmap) {
    const uint32_t *touched = roadmap->touched.items;
    for (uint32_t n = 0; n < roadmap->touched.count; n++)
        if (roadmap->waypoints[touched[n]].marks & IS_GONE &&
            search->labels[touched[n]].place < SETTLED_LABEL)
            take_from(search, search->labels[touched[n]].place);
    drove_mend_labels(search->labels, roadmap);
}

/* ---- For one ---- */

float drove_gap_to_links(const Outlook *outlook, Vec from) {
    const drove_ground *ground = ground_in(outlook);
    float gap = INFINITY;
    if (!outlook->roadmap->site->present[LINK] || outlook->is_animal) return gap;
    for (const Feature *link = ground->features; link < ground->features + ground->feature_count;
         link++) {
        if (link->kind != LINK || !link->is_present) continue;
        float effort = effort_of_waiting(link->seconds);
        if (effort >= norm(offset_in_plan(ground, link->ends[0], link->ends[1]))) continue;
        for (uint32_t end = 0; end < 2 - link->one_way; end++)
            gap = least(gap, effort + norm(offset_in_plan(ground, from, link->ends[end])));
    }
    return gap;
}

static bool is_in_view(const Waypoint *waypoint, const Bounds *views, uint32_t count) {
    for (uint32_t v = 0; v < count; v++)
        if (gap_to_box(views[v], waypoint->at) <= waypoint->reach) return true;
    return false;
}

/* Those that are settled are listed from the far end of the queue, which they have left. */
Sought drove_search_from(Search *search, const Outlook *outlook, Destination destination, Vec from,
                         float bound, Work *work) {
    const float eagerness =
        1.25f; /* a route may be this many times the best, and is found much sooner */
    const Roadmap *roadmap = outlook->roadmap;
    const drove_ground *ground = ground_in(outlook);
    const Guess guess = {eagerness, drove_gap_to_links(outlook, from), in_plan(ground, from)};
    const uint32_t region = drove_region_at(roadmap, from);
    work->done += WORK_TO_FIND_A_WAYPOINT;
    if (region != NO_WAYPOINT)
        seed_destination(&(Seeding){search, outlook, &guess, region, work}, destination);
    Sought sought = {{NO_WAYPOINT, NO_WAY, bound}, 0, !search->queued};
    Bounds views[MAX_VIEWS];
    const uint32_t view_count = drove_views_from(roadmap, from, views);
    while (search->queued && search->queue[0].key >> 32 < bits_of_float(sought.first.total)) {
        const uint32_t number = settle_next(search, outlook, &guess, work);
        const Waypoint *own = &roadmap->waypoints[number];
        search->queue[search->capacity - ++sought.settled].waypoint = number;
        if (!is_in_view(own, views, view_count) ||
            !is_passed_towards(roadmap, own, in_layer_of(ground, own->at, from)))
            continue;
        Cost cost = try_line(outlook, from, own->at);
        float total = cost.time + search->labels[number].cost.time;
        if (total < sought.first.total) sought.first = (FirstLeg){number, cost, total};
        work->done += WORK_TO_TRY_A_LINE;
    }
    return sought;
}

void drove_clear_search(Search *search, Sought sought) {
    for (uint32_t n = 0; n < search->queued; n++)
        search->labels[search->queue[n].waypoint] = NO_LABEL;
    for (uint32_t n = search->capacity - sought.settled; n < search->capacity; n++)
        search->labels[search->queue[n].waypoint] = NO_LABEL;
    search->queued = 0;
}
