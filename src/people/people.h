/* What a simulation holds of its people. Their flock has bodies and wanted velocities, and does no
 * flocking. */
#ifndef DROVE_PEOPLE_PEOPLE_H
#define DROVE_PEOPLE_PEOPLE_H

#include "nav/traveller.h"
#include "state/sim.h"

typedef enum Activity {
    WALKING,
    SETTLING, /* has entered the goal's area, and is walking on to a spot in it */
    RESTING,
    STRANDED, /* has no route */
    LEAVING,  /* until the end of the step, or of the next if none is under way */
    CROSSING, /* is on a link, and has no body meanwhile */
    WAITING,  /* for room at a goal that is full */
    DRIVEN,   /* by the host */
    IDLE,     /* is nobody's activity, but all who have no goal are counted here */
    PAUSED,   /* nor is this: those whom their journey has standing are counted here */
    ACTIVITIES
} Activity;

/* What a person is told: where to go, and how. */
typedef struct Trip {
    uint32_t goal;
    Vec own_goal; /* for DROVE_OWN_GOAL */
    uint32_t target;
    float speed; /* m/s */
    bool leaves : 1, or_nearest : 1;
    bool is_idle : 1; /* their own goal is only their post */
    bool goes_on : 1; /* it is only a stage, or a delay. With `leaves`, they only pass through. */
    uint8_t priority;
    uint16_t group;
    float turn_degrees; /* per second, or 0 */
    float mass;
    uint16_t stairs_up, stairs_down; /* mm/s, or 0 */
    Vec stance;                      /* the unit vector that they face at rest, or 0 */
} Trip;

/* In a query's mask. */
static inline uint32_t group_bit_of(const Trip *trip) { return min_u32(trip->group, 31); }

static inline float stair_speed(uint32_t units) { return (float)units / 1000; }

#define NEW_TRIP ((Trip){DROVE_OWN_GOAL, .speed = DROVE_WALKING_SPEED, .is_idle = true, .mass = 1})

static inline uint32_t goal_for_host(const Trip *trip) {
    return trip->is_idle ? DROVE_NO_GOAL : trip->goal;
}

/* For DROVE_NO_GOAL, the caller must set the post. */
static inline void set_goal(Trip *trip, uint32_t goal) {
    trip->is_idle = goal == DROVE_NO_GOAL;
    trip->goal = trip->is_idle ? DROVE_OWN_GOAL : goal;
}

/* Their part in taking turns; see turns.h. */
typedef struct Turn {
    uint64_t heard;     /* the strongest claim since their last decision, or 0 */
    uint64_t claim;     /* that they heed, and pass on; or 0 */
    uint32_t ticket;    /* lower is older; 0 for none */
    uint8_t calm;       /* decisions for which they have had no need of it */
    uint8_t giving_way; /* decisions that are left */
    bool is_confined : 1, has_head_start : 1, is_stepping_aside : 1;
} Turn;

/* All that a person is, besides their body. It is their record in the population. */
typedef struct Person {
    uint32_t id;
    Trip trip;
    uint16_t stalls;  /* about how many decisions in a row they have made no headway */
    uint16_t idle;    /* decisions since they last came nearer to their goal than ever */
    uint8_t activity; /* an Activity; read it with activity_of */
    /* What they saw when they last looked round: */
    bool finds_goal_full : 1, is_queueing : 1, is_queue_moving : 1;
    bool sees_passers : 1, finds_post_in_lane : 1, finds_post_taken : 1;
    bool has_waited;  /* at this goal, or was pushed out of it; so they do not press in again */
    bool is_shut_out; /* of one who is held up or waiting; see drove_is_shut_out */
    bool is_near_giant : 1;
    bool goes_straight : 1; /* at their wanted velocity, with no avoidance */
    bool is_thrown : 1;
    bool is_watchful : 1; /* they are off their post, or someone is passing it */
    bool is_in_line : 1;  /* for a gate that has a capacity; see queues.h */
    bool is_due : 1;      /* they are its first, and it would let them through */
    uint8_t until_gate;   /* decisions before they next look for such a gate */
    uint8_t events;       /* since the last step ended */
    uint32_t looming;     /* see giants.h */

    float to_go, nearest; /* m of effort: at their last decision on the way, and at the least */
    Turn turn;
    Vec bearing;       /* of their route: a unit vector, or 0 */
    Vec faced, facing; /* they turn from one to the other between two decisions */
    Traveller way;
    Vec spot;                /* at which they settle, rest, or come off a link */
    float radius;            /* m */
    uint32_t goal_mark;      /* their goal's, when they stopped */
    uint32_t crossing_steps; /* that are left */
    Vec sidestep;            /* m that would clear the way; for one who is driven, their m/s */
    Vec thrown;              /* m/s that are left of pushes */
} Person;

/* The columns that travel with each person through the kernel's sort. */
enum { PERSON_RECORD, PERSON_ALERTS, PERSON_WALKED, PERSON_COLUMNS };

/* Alerts, so that the many who have none need no look at their records. One who keeps to a post has
 * the low bits of how many they last saw, and looks round when that changes. */
enum { NEAR_ANIMAL = 1, LOOKS_ROUND = 2, MOVES_ITSELF = 4, KEEPS_POST = 8, SEEN_SHIFT = 8 };

/* One worker's changes to the counts, on a cache line of their own. */
typedef struct ActivityChanges {
    _Alignas(CACHE_LINE) int64_t by[ACTIVITIES];
    int64_t stuck;
    bool has_marked;
} ActivityChanges;

typedef struct Events {
    drove_event *all;
    uint32_t count, capacity;
    uint32_t sorted; /* so many are in order of id, with none twice */
    bool is_kept;    /* for one more call that steps */
} Events;

enum { MAX_SUBSTEPS = 200 };

/* What the people share. */
struct Crowd {
    uint64_t left; /* how many have arrived and gone */
    int64_t doing[ACTIVITIES];
    int64_t stuck;
    uint32_t needing[MAX_SUBSTEPS + 1]; /* how many need so many substeps */
    uint32_t with_priority[DROVE_MAX_PRIORITY + 1];
    uint32_t with_group_bit[32];
    float widest, widest_but_giants; /* m: nobody's radius is larger */
    bool has_marked;                 /* see Population.is_marked */
    Events events;
    struct Plans *plans;   /* NULL until there is a journey; see journeys.h */
    struct Queues *queues; /* NULL until a gate has a capacity; see queues.h */
    /* During a step: */
    float substep; /* s */
    uint32_t lowest_priority;
    drove_arrays shown; /* to the animals */
    ActivityChanges *changes;
};

/* ---- people.c ---- */

extern const Kind drove_person_kind;

/* Each makes what there is none of yet. The second does the first too. */
drove_status drove_make_peoples_flock(drove_sim *sim, drove_error *error);
drove_status drove_start_crowd(drove_sim *sim, drove_error *error);
void drove_free_crowd(drove_sim *sim);

/* Or anything that is for them. A call that failed may have made sim->crowd without. */
static inline bool has_had_people(const drove_sim *sim) {
    return sim->crowd && (sim->router.goal_count || sim->people.next_id || sim->crowd->plans ||
                          sim->crowd->queues);
}

/* Makes room, in all that is kept beside their records, for so many newcomers. False if there is no
 * memory. */
bool drove_make_room_for_people(drove_sim *sim, uint32_t more);

/* For a search between steps. There must be some. */
drove_arrays drove_binned_people(drove_sim *sim);

/* Adds up the workers' changes. */
void drove_count_activities(drove_sim *sim);

/* Counts them in, with a change of 1, once they have a radius and a trip; and out with -1. */
void drove_count_person(drove_sim *sim, const Person *person, int32_t change);

/* For a goal that is about to move: all who have stopped count as walking again. Each finds that
 * out at their next decision, so it is no pass over the crowd. */
void drove_recall_people(drove_sim *sim, uint32_t goal);

static inline bool is_stopped(uint32_t activity) {
    return (activity >= SETTLING && activity <= STRANDED) || activity == WAITING;
}

static inline Activity activity_of(const drove_sim *sim, const Person *person) {
    bool is_recalled = is_stopped(person->activity) &&
                       person->goal_mark != mark_of_goal(&sim->router, person->trip.goal);
    return is_recalled ? WALKING : person->activity;
}

static inline bool means_to_leave(const Person *person) {
    return person->trip.leaves && !person->trip.is_idle;
}

static inline bool has_arrived(uint32_t activity) {
    return activity == SETTLING || activity == RESTING || activity == LEAVING;
}

/* At the end of the step. */
static inline bool is_to_be_removed(const Person *person) {
    return person->activity == LEAVING && !person->trip.goes_on;
}

static inline Activity counted_as(const Person *person, Activity activity) {
    const Trip *trip = &person->trip;
    if (trip->goes_on && (trip->is_idle || has_arrived(activity) || activity == WAITING))
        return PAUSED;
    return trip->is_idle ? IDLE : activity;
}

/* Keeps their goal's count of those who have stopped. Safe from many threads. */
static inline void count_at_goal(const drove_sim *sim, const Person *person, Activity activity,
                                 int32_t change) {
    if (!is_stopped(activity) || person->trip.goal == DROVE_OWN_GOAL) return;
    Goal *goal = &sim->router.goals[person->trip.goal];
    fetch_and_add(&goal->stopped[activity - SETTLING], (uint32_t)change);
    if (counted_as(person, activity) == PAUSED)
        fetch_and_add(&goal->paused[activity - SETTLING], (uint32_t)change);
}

static inline Person *people_of(const drove_sim *sim) { return (void *)sim->people.records; }

static inline Person *person_at(const drove_sim *sim, const drove_arrays *arrays, uint32_t place) {
    return people_of(sim) + ((const uint32_t *)arrays->extra[PERSON_RECORD])[place];
}

static inline uint32_t record_of(const drove_sim *sim, const Person *person) {
    return (uint32_t)(person - people_of(sim));
}

static inline uint32_t *alerts_in(const drove_arrays *arrays) {
    return arrays->extra[PERSON_ALERTS];
}

static inline float *walked_in(const drove_arrays *arrays) { return arrays->extra[PERSON_WALKED]; }

static inline Destination destination_of(const drove_sim *sim, const Trip *trip) {
    return trip->goal == DROVE_OWN_GOAL ? (Destination){trip->own_goal, NULL}
                                        : sim->router.goals[trip->goal].destination;
}

/* One person and their body, in the middle of a loop over many. */
typedef struct Walker {
    const drove_sim *sim;
    const drove_arrays *arrays;
    uint32_t place;
    Person *person;
    uint32_t worker;
} Walker;

static inline Walker walker_at(const drove_sim *sim, const drove_arrays *arrays, uint32_t place,
                               uint32_t worker) {
    return (Walker){sim, arrays, place, person_at(sim, arrays, place), worker};
}

static inline Vec where_is(const Walker *walker) {
    return (Vec){walker->arrays->x[walker->place], walker->arrays->y[walker->place]};
}

static inline Vec velocity_of_walker(const Walker *walker) {
    return (Vec){walker->arrays->vx[walker->place], walker->arrays->vy[walker->place]};
}

static inline Vec wanted_by(const Walker *walker) {
    return (Vec){walker->arrays->wanted_x[walker->place], walker->arrays->wanted_y[walker->place]};
}

static inline void set_wanted(const Walker *walker, Vec wanted) {
    walker->arrays->wanted_x[walker->place] = wanted.x;
    walker->arrays->wanted_y[walker->place] = wanted.y;
}

static inline float radius_of(const Walker *walker) {
    return walker->arrays->radius[walker->place];
}

static inline Journey journey_of(const Walker *walker) {
    const drove_router *router = &walker->sim->router;
    const Person *person = walker->person;
    return (Journey){router, &router->targets.all[person->trip.target],
                     &router->desks[walker->worker], person->id, person->trip.or_nearest};
}

/* With no kinds, it only has the end of the step look at them. */
static inline void note_events(const Walker *walker, uint32_t kinds) {
    const drove_sim *sim = walker->sim;
    walker->person->events |= (uint8_t)kinds;
    sim->people.is_marked[record_of(sim, walker->person)] = 1;
    sim->crowd->changes[walker->worker].has_marked = true;
}

/* In measure/times.c. Safe from many threads. */
void drove_measure_arrival(const Walker *walker);

static inline void set_activity(const Walker *walker, Activity activity) {
    const drove_sim *sim = walker->sim;
    Person *person = walker->person;
    const Activity old = activity_of(sim, person);
    if (activity == old && activity == person->activity) return;
    sim->crowd->changes[walker->worker].by[counted_as(person, old)]--;
    sim->crowd->changes[walker->worker].by[counted_as(person, activity)]++;
    count_at_goal(sim, person, old, -1);
    count_at_goal(sim, person, activity, 1);
    if (activity == CROSSING) note_events(walker, DROVE_HAS_TAKEN_LINK);
    if (activity == STRANDED && !person->trip.is_idle) note_events(walker, DROVE_HAS_LOST_ROUTE);
    const uint32_t arrival = person->trip.goes_on ? DROVE_HAS_REACHED_STAGE : DROVE_HAS_ARRIVED;
    if (has_arrived(activity) && !person->trip.is_idle) {
        note_events(walker, has_arrived(old) ? 0 : arrival);
        if (sim->measures && !has_arrived(old)) drove_measure_arrival(walker);
    }
    if (activity == WAITING && person->trip.goes_on) note_events(walker, 0);
    person->activity = (uint8_t)activity;
    person->goal_mark = mark_of_goal(&sim->router, person->trip.goal);
}

static inline float seconds_between_decisions(const drove_sim *sim) {
    return (float)sim->router.period * sim->dt;
}

/* ---- The rest ---- */

#define NEAR_POINT 0.5f /* m: near enough for one who leaves there */

static inline uint32_t decisions_in(const drove_sim *sim, float seconds) {
    return 1 + (uint32_t)(seconds / seconds_between_decisions(sim));
}

static inline bool has_stalled_for(const drove_sim *sim, const Person *person, float seconds) {
    return (float)person->stalls * seconds_between_decisions(sim) >= seconds;
}

static inline bool has_idled_for(const drove_sim *sim, const Person *person, float seconds) {
    return (float)person->idle * seconds_between_decisions(sim) >= seconds;
}

/* They have stood for a moment, or have moved for a while and come no nearer. */
static inline bool is_held_up(const drove_sim *sim, const Person *person) {
    return has_stalled_for(sim, person, 0.5f) || has_idled_for(sim, person, 3);
}

static inline bool is_stuck(const drove_sim *sim, const Person *person) {
    return has_idled_for(sim, person, DROVE_STUCK_SECONDS) && !person->trip.is_idle;
}

static inline bool shares_goal(const Person *a, const Person *b) {
    return a->trip.goal == b->trip.goal &&
           (a->trip.goal != DROVE_OWN_GOAL ||
            distance(a->trip.own_goal, b->trip.own_goal) < a->radius + b->radius);
}

/* Their goal is a point that is theirs alone, so they stand right on it. */
static inline bool has_post(const drove_sim *sim, const Person *person) {
    return person->trip.goal == DROVE_OWN_GOAL && !means_to_leave(person) &&
           sim->router.targets.all[person->trip.target].users == 1;
}

#define GIANT_RADIUS 1.0f /* m: any who are wider are too far off for others to see in time */

static inline bool is_giant(const Person *person) { return person->radius > GIANT_RADIUS; }

/* The alerts that follow from their record. */
static inline uint32_t alerts_for(const drove_sim *sim, const Person *person) {
    const bool keeps_post = person->activity == RESTING && has_post(sim, person);
    const bool looks_round = person->turn.ticket || person->turn.claim ||
                             person->activity == WAITING || person->is_watchful ||
                             is_giant(person) || person->trip.priority;
    const bool moves_itself =
        person->goes_straight || person->is_thrown || person->trip.turn_degrees > 0;
    return looks_round * LOOKS_ROUND | moves_itself * MOVES_ITSELF | keeps_post * KEEPS_POST;
}

/* After a change to them between steps. */
static inline void add_alerts(const Walker *walker) {
    alerts_in(walker->arrays)[walker->place] |= alerts_for(walker->sim, walker->person);
}

/* Sets their activity and wanted velocity. */
void drove_decide_person(const Walker *walker);

/* Newcomers, checked and in the simulation's own terms. */
typedef struct Entrants {
    size_t count;
    Trip *trips; /* the caller's to free, with the radii */
    float *radii;
    Vec *positions;
    uint32_t events;       /* that each begins with */
    drove_values journeys; /* may be absent */
} Entrants;

/* Makes room for their trips and radii. */
drove_status drove_make_entrants(drove_sim *sim, Entrants *entrants, drove_error *error);

/* Of `given`, it reads the velocity and writes the id. */
drove_status drove_admit(drove_sim *sim, const Entrants *entrants, const drove_people *given,
                         drove_error *error);

/* Those of the timetable who are due, and for whom there is room. */
drove_status drove_let_in_entrants(drove_sim *sim, drove_error *error);

/* What a call may spend on the routes of those whom it adds or sends. The rest get theirs over the
 * next steps. It has begun on any new fields. */
Work drove_work_for_orders(drove_sim *sim);

/* Starts them afresh towards their goal, outside a step. They may be LEAVING afterwards. */
void drove_set_off(drove_sim *sim, const Walker *walker, bool is_new, Work *work);

/* Takes one who is on a link off it, where they are. */
void drove_leave_link(const Walker *walker);

/* For one who is driven: wants their velocity, as far as the ground allows. */
void drove_obey_driver(const Walker *walker);

/* After the kernel's move and before the walls have their say: pushes, going straight, and turning.
 */
void drove_move_themselves(const drove_sim *sim, const drove_arrays *arrays, Range places);

/* They have reached their goal. They leave, or stop, or find a spot in it to stop at. */
void drove_arrive(const Walker *walker);

/* For one who is walking on to that spot. */
void drove_settle(const Walker *walker);

/* For one who had arrived. `reach` is how near to an area counts, in m. Round a point
 * they have room to make way. */
bool drove_is_still_there(const Walker *walker, float reach);

/* Whether a door or a bend lies between them and their goal, or both are close by walls. */
bool drove_is_shut_out(const Walker *walker);

/* Whether those who are there could make room: at a point in the open, or in an area that has few
 * for its size. */
bool drove_may_be_cleared(const drove_sim *sim, const Person *person);

/* Whether one who is held up may find their goal full. */
static inline bool may_wait(const drove_sim *sim, const Person *person) {
    const int64_t *doing = sim->crowd->doing;
    return doing[RESTING] + doing[WAITING] + doing[PAUSED] && !means_to_leave(person);
}

/* For one who is held up, or waiting. The flock must be binned. */
bool drove_finds_goal_full(const Walker *walker);

static inline bool has_animals(const drove_sim *sim) {
    return sim->sheep.count || sim->threat_count;
}

/* The flock's confinement: keeps them out of walls and animals. Its context is the simulation. */
void drove_confine_people(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                          uint32_t worker);
void drove_confine_pushed_person(void *context, const drove_arrays *arrays, uint32_t place,
                                 uint32_t end, uint32_t worker);

void drove_step_people(drove_sim *sim);

/* ---- events.c ---- */

/* False if there is no memory. */
bool drove_reserve_events(drove_sim *sim, uint32_t more);

/* The first thing in a call that steps. */
void drove_begin_events(drove_sim *sim);

/* Near the end of their step. It removes those who are leaving. */
void drove_list_events(drove_sim *sim);

#endif
