#include "people/turns.h"

#include "nav/directions.h"
#include "people/neighbours.h"
#include "people/pace.h"
#include "state/random.h"

/* ---- Claims ---- */

/* A claim is one word, so that the strongest that someone hears is a maximum. From the top: a
 * priority, the ticket's age and its holder, which are its rank; how often it may yet be passed on;
 * and what it asks of the one who hears it. */
typedef struct Claim {
    uint64_t rank;
    uint32_t relays;
    bool is_backing; /* they are going the same way, and need only go on */
    Vec direction;   /* in which the way is wanted */
    float aside;     /* how far left of that line they stand, as a share of what would clear it */
} Claim;

enum { RANK_SHIFT = 24, HOLDER_BITS = 16, MOST_RELAYS = 63, SIDE_UNITS = 32, TICKETS = 1 << 20 };

static uint64_t word_of(Claim claim) {
    const uint32_t side = (uint32_t)(clamped(claim.aside, -1.9f, 1.9f) * SIDE_UNITS + 64.5f);
    return claim.rank << RANK_SHIFT | claim.relays << 18 | (uint32_t)!claim.is_backing << 17 |
           number_of_direction(claim.direction) << 7 | side;
}

static Claim claim_in(uint64_t word) {
    return (Claim){word >> RANK_SHIFT, (uint32_t)word >> 18 & MOST_RELAYS, !(word >> 17 & 1),
                   direction_numbered((uint32_t)word >> 7 & 0x3ff),
                   (float)((int32_t)(word & 0x7f) - 64) / SIDE_UNITS};
}

/* Never 0. It leaves room for a head start. */
static uint32_t ticket_now(const drove_sim *sim) {
    enum { FIRST = 1 << 12 };
    return FIRST + (uint32_t)(sim->steps / sim->router.period % (TICKETS - FIRST));
}

static uint64_t rank_of(const Person *holder, uint32_t priority, uint32_t age) {
    return (uint64_t)(priority * TICKETS + age) << HOLDER_BITS | (uint16_t)splitmix64(holder->id);
}

/* It lapses when it has long done no good, since those ahead may have nowhere to go. */
static uint32_t priority_of(const drove_sim *sim, const Person *person) {
    const float patience = 10; /* s */
    return has_idled_for(sim, person, patience) ? 0 : person->trip.priority;
}

static uint64_t own_rank(const drove_sim *sim, const Person *person) {
    const uint32_t ticket = person->turn.ticket;
    /* One who is in line can step back, and one who has been through a gate cannot. */
    if (person->is_in_line) return person->is_due ? rank_of(person, 0, 1) : 0;
    return ticket || person->trip.priority
               ? rank_of(person, priority_of(sim, person), ticket ? TICKETS - ticket : 0)
               : 0;
}

/* ---- Making one ---- */

#define ELBOW 0.25f /* of the sum of two radii: the room that it takes to pass someone */

/* One who means to stay tries once to move on those who got there first. Those who wait are moved
 * only away from a door. */
static bool must_wait_for(const drove_sim *sim, const Person *own, const Person *other) {
    return !means_to_leave(own) && shares_goal(own, other) &&
           (other->activity == WAITING ? other->is_shut_out || !own->is_shut_out
                                       : own->has_waited && !drove_may_be_cleared(sim, own));
}

/* They are in a narrow place, or are not yet clear of those who wait at its end. */
static bool is_coming_through(const Person *person) {
    return person->turn.is_confined || person->turn.has_head_start;
}

enum { IN_THE_OPEN = 12 }; /* relays that one there counts as, or a whole crowd would be stirred */

typedef enum Plea { NOTHING, GO_ON, GIVE_WAY } Plea;

/* Of one who is on their way, by one who is not giving way. Where there is room to pass, and in a
 * queue for one goal, avoidance does better than taking turns. So those are asked only at last. */
static Plea plea_to_walker(const drove_sim *sim, const Person *own, const Person *other) {
    const float patience = 6; /* s */
    const bool is_blocked = has_idled_for(sim, own, patience) && !own->is_queueing;
    const float agreement = inner(other->bearing, own->bearing);
    if (other->is_in_line) {
        const bool must_get_by =
            own->is_in_line ? !other->is_due && has_idled_for(sim, own, patience / 3) : is_blocked;
        return agreement < -0.3f || must_get_by ? GIVE_WAY : GO_ON;
    }
    if (priority_of(sim, own) > priority_of(sim, other)) return GIVE_WAY;
    if (shares_goal(own, other))
        return agreement < -0.7f && is_blocked && own->turn.is_confined && other->turn.is_confined
                   ? GIVE_WAY
                   : GO_ON;
    if (agreement > 0.5f) return GO_ON;
    return is_blocked || is_coming_through(own) || other->turn.is_confined ? GIVE_WAY : NOTHING;
}

static Plea plea_to(const drove_sim *sim, const Person *own, const Person *other, Vec direction) {
    /* They make way unasked, and to ask too soon would stir a whole squad. */
    if (other->activity == RESTING && has_post(sim, other) && !is_giving_way(own) &&
        !has_idled_for(sim, own, 3))
        return NOTHING;
    if (other->activity != WALKING)
        return is_giving_way(own) || !must_wait_for(sim, own, other) ? GIVE_WAY : NOTHING;
    if (!is_giving_way(own)) return plea_to_walker(sim, own, other);
    return inner(other->bearing, direction) > 0.5f ? GO_ON : GIVE_WAY;
}

/* Their own, or the one that they pass on. False if they have none to make now. */
static bool find_claim(const Walker *walker, Claim *claim) {
    const Person *person = walker->person;
    const Turn *turn = &person->turn;
    *claim = turn->claim
                 ? claim_in(turn->claim)
                 : (Claim){.rank = own_rank(walker->sim, person), .relays = MOST_RELAYS + 1};
    claim->direction = is_giving_way(person) ? unit(wanted_by(walker)) : person->bearing;
    const uint32_t cost = is_giving_way(person) && !turn->is_confined ? IN_THE_OPEN : 1;
    if (!claim->rank || claim->relays < cost) return false;
    claim->relays -= cost;
    if (is_giving_way(person)) return turn->is_stepping_aside;
    return person->activity == WALKING &&
           (is_coming_through(person) || is_held_up(walker->sim, person));
}

/* The first of a queue, who is wedged in its door, moves back whoever they are wedged against. No
 * ticket is older, and it is passed on only a little way. */
static void break_wedge(const Walker *walker) {
    const drove_sim *sim = walker->sim;
    const Person *own = walker->person;
    Claim claim = {rank_of(own, DROVE_MAX_PRIORITY, TICKETS - 1), 3 * IN_THE_OPEN,
                   .direction = own->bearing};
    Neighbours near;
    begin_neighbours(&near, walker, 1.2f * radius_of(walker));
    while (drove_next_neighbour(&near)) {
        Person *other = person_at(sim, walker->arrays, near.place);
        if (other->activity != WALKING || !shares_goal(own, other) ||
            (other->to_go == own->to_go ? other->id < own->id : other->to_go < own->to_go) ||
            inner(unit(near.offset), own->bearing) < -0.3f || !is_neighbour_in_sight(&near))
            continue;
        claim.direction = unit(near.offset);
        raise_long(&other->turn.heard, word_of(claim));
    }
}

void drove_claim_the_way(const Walker *walker) {
    const float wedged = 1;     /* s */
    const float long_wait = 30; /* s: up to this, it counts even in a queue that moves */
    const drove_sim *sim = walker->sim;
    Person *own = walker->person;
    const float radius = radius_of(walker);
    Claim claim;
    if (!find_claim(walker, &claim)) return;
    Neighbours near;
    begin_neighbours(&near, walker,
                     (is_coming_through(own) && !is_giving_way(own) ? 8 : 3) * radius);
    bool is_queueing = false;
    while (drove_next_neighbour(&near)) {
        if (inner(near.offset, claim.direction) <= 0) continue;
        Person *other = person_at(sim, walker->arrays, near.place);
        own->is_queue_moving |= has_idled_for(sim, own, long_wait) && other->activity == WALKING &&
                                other->idle < own->idle && inner(other->bearing, own->bearing) > 0;
        const float apart = radius + walker->arrays->radius[near.place];
        const Plea plea = plea_to(sim, own, other, claim.direction);
        claim.aside = cross(claim.direction, near.offset) / ((1 + ELBOW) * apart);
        claim.is_backing = plea == GO_ON;
        /* Only those who are coming are asked to wait before they are in the way. */
        const bool is_coming =
            plea == GIVE_WAY && other->activity == WALKING && !is_giving_way(own);
        const bool is_in_the_way = fabsf(claim.aside) < 1 && norm(near.offset) < apart + 2 * radius;
        if (plea == NOTHING || !(is_coming || is_in_the_way) || !is_neighbour_in_sight(&near))
            continue;
        raise_long(&other->turn.heard, word_of(claim));
        is_queueing |= plea == GO_ON &&
                       (shares_goal(own, other) ? other->to_go < own->to_go - radius / 2
                                                : inner(near.offset, claim.direction) > radius);
    }
    own->is_queueing = is_queueing;
    if (!is_queueing && !is_giving_way(own) && has_stalled_for(sim, own, wedged) &&
        leeway_at(&sim->router.map, find_map_cell(&sim->router.map, where_is(walker))) < 2 * radius)
        break_wedge(walker);
}

/* ---- Heeding one ---- */

/* Whether two of their size could not pass here without touching. */
static bool is_confined(const Walker *walker) {
    const drove_sim *sim = walker->sim;
    const Vec at = where_is(walker);
    const float half_width = 2.7f * radius_of(walker);
    const InCell cell = find_map_cell(&sim->router.map, at);
    if (leeway_at(&sim->router.map, cell) > half_width ||
        (cell.index != OFF_PATCH &&
         (float)sim->router.map.lines[cell.index].others * CLEARANCE_UNIT - norm(cell.offset) >
             2 * half_width))
        return false;
    const Nearest wall = drove_nearest_wall_within(barriers_of(sim), at,
                                                   clamped(half_width, NEAR_REACH, FAR_REACH), at);
    return wall.distance < half_width &&
           room_for(barriers_of(sim), least(half_width, FAR_REACH),
                    along(at, wall.away, half_width - wall.distance)) <
               0.98f * least(half_width, FAR_REACH);
}

/* Of a few moves, the one that best clears the line or goes on along it. One who has arrived in an
 * area keeps to that for as long as only those who are bound there ask. */
static Vec way_out(const Walker *walker, Claim claim) {
    static const Vec turns[] = {{1, 0},  {0.7f, 0.7f},   {0.7f, -0.7f},  {0, 1},
                                {0, -1}, {-0.5f, 0.87f}, {-0.5f, -0.87f}};
    const float stride = 3 * radius_of(walker);
    const float clear = 2 * (1 + ELBOW) * radius_of(walker);
    const drove_sim *sim = walker->sim;
    const Destination goal = destination_of(sim, &walker->person->trip);
    const Vec at = where_is(walker);
    const bool keeps_inside =
        walker->person->activity != WALKING && is_in_destination(sim->ground, goal, at);
    Vec best = {0, 0};
    float best_worth = 0;
    for (size_t t = 0; t < sizeof turns / sizeof turns[0]; t++) {
        const Vec to = drove_slide_disc(barriers_of(sim), radius_of(walker), at,
                                        along(at, turned(claim.direction, turns[t]), stride));
        const Vec move = minus(to, at);
        const float aside = fabsf(claim.aside * clear + cross(claim.direction, move));
        const float worth =
            0.6f * inner(move, claim.direction) + aside - fabsf(claim.aside) * clear;
        if (worth <= best_worth || (keeps_inside && !is_in_destination(sim->ground, goal, to)))
            continue;
        best = move;
        best_worth = worth;
    }
    return unit(best);
}

/* A ticket lasts until they have walked freely for a while. One that has long done no good is
 * changed for a new one, since those ahead may have nowhere to go. */
static void renew_ticket(const Walker *walker, bool is_asked) {
    const float head_start = 20; /* s, for those who are in a narrow place */
    const float calm = 1.5f;
    const float patience = 8;
    const drove_sim *sim = walker->sim;
    Person *person = walker->person;
    Turn *turn = &person->turn;
    const bool is_held = is_held_up(sim, person);
    if (is_held || is_asked || turn->is_confined) {
        turn->calm = 0;
        if (!turn->ticket) turn->ticket = ticket_now(sim);
    } else if (turn->ticket && ++turn->calm >= decisions_in(sim, calm)) {
        *turn = (Turn){0};
    }
    if (turn->is_confined && !turn->has_head_start && !is_asked) {
        turn->ticket -= min_u32(decisions_in(sim, head_start), turn->ticket - 1);
        turn->has_head_start = true;
    }
    if (!is_giving_way(person) && has_idled_for(sim, person, patience) &&
        random_draw(seed_of_step(sim), person->id, FOR_GIVING_WAY) % decisions_in(sim, patience) ==
            0)
        turn->ticket = ticket_now(sim);
}

static bool heed_claims(const Walker *walker, bool is_hemmed_in) {
    const float lingering = 0.7f; /* s that they keep out of the way after the last claim */
    const float standing = 0.02f; /* of their speed: those behind then queue, and do not push */
    Person *person = walker->person;
    Turn *turn = &person->turn;
    const Claim heard = claim_in(turn->heard);
    const bool is_own = (uint16_t)heard.rank == (uint16_t)splitmix64(person->id);
    const bool is_heeded =
        heard.rank > (person->activity == WALKING ? own_rank(walker->sim, person) : 0) && !is_own;
    turn->claim = is_heeded ? turn->heard : 0;
    turn->heard = 0;
    turn->giving_way -= turn->giving_way > 0;
    if (is_heeded)
        turn->giving_way = heard.is_backing ? 0 : (uint8_t)decisions_in(walker->sim, lingering);
    turn->is_confined = is_hemmed_in && (person->activity == WALKING || is_giving_way(person));
    if (person->activity == WALKING) renew_ticket(walker, is_giving_way(person));
    turn->is_stepping_aside = is_heeded && is_giving_way(person) && fabsf(heard.aside) < 1;
    if (!is_giving_way(person)) return false;
    want(walker, turn->is_stepping_aside
                     ? way_out(walker, heard)
                     : times(person->bearing, person->activity == WALKING ? standing : 0));
    return true;
}

bool drove_take_turns(const Walker *walker) {
    const Person *person = walker->person;
    const Turn *turn = &person->turn;
    const bool is_in_it = turn->heard || turn->claim || turn->ticket || turn->giving_way;
    if (!is_in_it && person->activity != WALKING) return false;
    const bool is_hemmed_in = is_confined(walker);
    return (is_in_it || is_hemmed_in || is_held_up(walker->sim, person)) &&
           heed_claims(walker, is_hemmed_in);
}
