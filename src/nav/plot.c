#include "nav/plot.h"

/* One who is pressed against a wall may be in a nook, which their radius would not fit. */
static bool is_in_sight(const void *search, Vec spot) {
    const SpotSearch *own = search;
    return drove_line_of_sight(own->barriers, own->near, spot);
}

static Vec footing_for(const Roadmap *roadmap, Vec at) {
    SpotSearch search = {barriers_to_routes(roadmap->site),
                         roadmap->radius,
                         at,
                         is_in_sight,
                         &search,
                         3 * roadmap->radius};
    Vec spot;
    bool is_cramped = room_for(search.barriers, roadmap->radius, at) < 0.75f * roadmap->radius;
    return is_cramped && drove_find_spot(&search, &spot) ? spot : at;
}

/* Where the string is pinned, and the farthest waypoint that it has been drawn straight to. */
typedef struct String {
    const Outlook *outlook;
    const Label *labels;
    Plot *plot;
    Vec pin, tip;
    uint32_t waypoint;
    Cost cost; /* from the pin to the tip */
} String;

/* False if that fills the plot. */
static bool add_point(Plot *plot, Vec at, float beyond, uint32_t link) {
    if (!plot->count) plot->beyond = beyond;
    if (plot->links) plot->links[plot->count] = link;
    plot->points[plot->count++] = at;
    return plot->count < plot->capacity;
}

static bool pin_at_tip(String *string, uint32_t link) {
    string->pin = string->outlook->roadmap->waypoints[string->waypoint].at;
    return add_point(string->plot, string->tip, string->labels[string->waypoint].cost.effort, link);
}

static bool is_no_worse(Cost straight, float time) { return straight.time <= 1.01f * time + 0.05f; }

/* A waypoint in the open is no way round a crowd: all who took it would meet there. */
static bool can_skip_tip(const String *string, Vec to, Cost straight, Cost onward) {
    const Outlook *outlook = string->outlook;
    const Waypoint *tip = &outlook->roadmap->waypoints[string->waypoint];
    const Cost round = sum_of_costs(string->cost, onward);
    if (!outlook->crowd || may_meet_condition(outlook->roadmap->site, string->pin, to))
        return is_no_worse(straight, round.time);
    const bool is_as_short = is_no_worse((Cost){straight.effort, 0}, round.effort);
    if (tip->spread == 0) return is_as_short;
    return is_no_worse(straight, round.time) ||
           (is_as_short && is_in_one_opening(outlook, string->pin, string->tip, to));
}

static void draw_to_the_end(String *string, Destination destination) {
    const float time = string->cost.time + string->labels[string->waypoint].cost.time;
    LastLeg last = drove_best_last_leg(string->outlook, destination, string->pin, 2 * time);
    if (!can_skip_tip(string, last.to, last.cost, string->labels[string->waypoint].cost)) {
        if (!pin_at_tip(string, NOT_JOINED)) return;
        last = drove_best_last_leg(string->outlook, destination, string->pin, INFINITY);
    }
    if (last.cost.time == INFINITY) return; /* it has moved since the search */
    add_point(string->plot, last.to, 0, NOT_JOINED);
    string->plot->ending = AT_THE_GOAL;
}

/* False if the plot ends there. */
static bool take_link(String *string, uint32_t link) {
    Plot *plot = string->plot;
    bool has_room = pin_at_tip(string, link);
    plot->link = link;
    plot->ending = plot->links ? GOES_ON : AT_A_LINK;
    string->waypoint = string->labels[string->waypoint].next;
    string->tip = string->outlook->roadmap->waypoints[string->waypoint].at;
    string->cost = (Cost){0, 0};
    return has_room && plot->links && pin_at_tip(string, NOT_JOINED);
}

/* To the next waypoint, straight past the tip if that is no worse. False if the plot ends. */
static bool draw_on(String *string) {
    const Waypoint *own = &string->outlook->roadmap->waypoints[string->waypoint];
    const Label *label = &string->labels[string->waypoint];
    const Waypoint *next = &string->outlook->roadmap->waypoints[label->next];
    const Cost onward = string->labels[label->next].cost;
    const Cost leg = {label->cost.time - onward.time, label->cost.effort - onward.effort};
    const bool is_joined = own->joins != NOT_JOINED && own->joins == next->joins &&
                           same_point(own->other_end, next->at);
    if (is_joined && own->joins == PORTAL) {
        string->waypoint = label->next;
        return true;
    }
    if (is_joined && !is_no_worse(try_line(string->outlook, own->at, next->at), leg.time))
        return take_link(string, own->joins);
    bool is_short = norm(offset_in_plan(ground_in(string->outlook), string->pin, next->at)) <
                    string->plot->longest_leg;
    Cost straight = is_short ? try_line(string->outlook, string->pin, next->at) : NO_WAY;
    if (!can_skip_tip(string, next->at, straight, leg)) {
        if (!pin_at_tip(string, NOT_JOINED)) return false;
        straight = leg;
    }
    string->waypoint = label->next;
    string->tip = next->at;
    string->cost = straight;
    return true;
}

static void pull_tight(const Quest *quest, const Label *labels, Vec from, FirstLeg first,
                       Plot *plot) {
    String string = {&quest->outlook,
                     labels,
                     plot,
                     from,
                     quest->outlook.roadmap->waypoints[first.waypoint].at,
                     first.waypoint,
                     first.cost};
    plot->cost = sum_of_costs(first.cost, labels[first.waypoint].cost);
    plot->ending = GOES_ON;
    while (labels[string.waypoint].next < AT_THE_END)
        if (!draw_on(&string)) return;
    if (labels[string.waypoint].next == AT_THE_END)
        draw_to_the_end(&string, quest->destination);
    else
        pin_at_tip(&string, NOT_JOINED);
}

static void plot_to_destination(const Quest *quest, Vec from, Plot *plot, Work *work) {
    const Outlook *outlook = &quest->outlook;
    const LastLeg direct = drove_best_last_leg(outlook, quest->destination, from, INFINITY);
    work->done += WORK_TO_PLOT;
    if (direct.cost.time < INFINITY) {
        *plot = (Plot){plot->points,      plot->links,           plot->capacity,
                       plot->longest_leg, .ending = AT_THE_GOAL, .cost = direct.cost};
        add_point(plot, direct.to, 0, NOT_JOINED);
        float least_time =
            least(drove_nearest_entrance(ground_in(outlook), quest->destination, from).distance,
                  drove_gap_to_links(outlook, from));
        if (is_no_worse(direct.cost, least_time) || direct.cost.time == 0) return;
    }
    Sought sought = {0};
    if (quest->labels)
        sought.first = drove_best_first_leg(outlook, quest->labels, from, direct.cost.time);
    else
        sought = drove_search_from(quest->search, outlook, quest->destination, from,
                                   direct.cost.time, work);
    if (sought.first.waypoint != NO_WAYPOINT) {
        plot->count = 0;
        pull_tight(quest, quest->labels ? quest->labels : quest->search->labels, from, sought.first,
                   plot);
    }
    if (!quest->labels) drove_clear_search(quest->search, sought);
}

typedef struct Reachable {
    Quest quest;
    Vec from;
    Work *work;
} Reachable;

static bool can_be_reached(const void *context, Vec spot) {
    const Reachable *reachable = context;
    Quest quest = reachable->quest;
    quest.destination.point = spot;
    if (!drove_may_have_route(&quest, reachable->from, reachable->work)) return false;
    if (!quest.outlook.roadmap->site->conditional_gates &&
        !quest.outlook.roadmap->site->present[LINK])
        return true;
    /* Regions take no account of direction. */
    Plot plot = {&(Vec){0, 0}, .capacity = 1, .ending = NO_ROUTE_FOUND};
    plot_to_destination(&quest, reachable->from, &plot, reachable->work);
    return plot.ending != NO_ROUTE_FOUND;
}

/* It looks on the goal's own floor, and then on the traveller's. */
static void plot_to_nearest(const Quest *quest, Vec from, Plot *plot, Work *work) {
    const Roadmap *roadmap = quest->outlook.roadmap;
    const drove_ground *ground = ground_in(&quest->outlook);
    const NearestEntrance goal = drove_nearest_entrance(ground, quest->destination, from);
    Reachable reachable = {{quest->outlook, .search = quest->search}, from, work};
    SpotSearch search = {barriers_to_routes(roadmap->site),
                         roadmap->radius,
                         goal.at,
                         can_be_reached,
                         &reachable,
                         norm(offset_in_plan(ground, from, goal.at))};
    Vec *spot = &reachable.quest.destination.point;
    Vec found;
    bool is_found = drove_find_spot(&search, &found);
    search.near = in_layer_of(ground, from, goal.at);
    if (!is_found && !same_point(search.near, goal.at)) is_found = drove_find_spot(&search, &found);
    *spot = is_found ? found : from;
    plot_to_destination(&reachable.quest, from, plot, work);
    if (plot->ending == AT_THE_GOAL) plot->ending = AT_THE_NEAREST;
}

void drove_plot_route(const Quest *quest, Vec from, Plot *plot, Work *work) {
    *plot = (Plot){
        plot->points,  plot->links, plot->capacity, plot->longest_leg, .ending = NO_ROUTE_FOUND,
        .cost = NO_WAY};
    from = footing_for(quest->outlook.roadmap, from);
    if (!drove_is_walkable(ground_in(&quest->outlook), from)) return;
    plot_to_destination(quest, from, plot, work);
    if (plot->ending == NO_ROUTE_FOUND && quest->or_nearest)
        plot_to_nearest(quest, from, plot, work);
}

bool drove_may_have_route(const Quest *quest, Vec from, Work *work) {
    if (quest->or_nearest) return true;
    from = footing_for(quest->outlook.roadmap, from);
    if (drove_best_last_leg(&quest->outlook, quest->destination, from, INFINITY).cost.time <
        INFINITY)
        return true;
    Sought sought =
        drove_search_from(quest->search, &quest->outlook, quest->destination, from, 0, work);
    drove_clear_search(quest->search, sought);
    return !sought.is_cut_off;
}
