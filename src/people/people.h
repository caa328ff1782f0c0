/* What a simulation holds of its people. They are a flock of their own, with bodies and a wanted
 * velocity and no flocking. */
#ifndef DROVE_PEOPLE_PEOPLE_H
#define DROVE_PEOPLE_PEOPLE_H

#include "base/point3.h"
#include "nav/router.h"
#include "state/sim.h"

typedef enum Activity {
    WALKING,
    SETTLING, /* has entered the goal's area, and is walking on to a spot in it */
    RESTING,
    STRANDED, /* has no route */
    LEAVING,  /* until the end of the step, or of the next if none is under way */
    ACTIVITIES
} Activity;

/* A person's status. The activity is lowest. Then come flags, the low bits of their id, which give
 * their turn to decide, and how many decisions in a row they have made no progress. */
enum {
    ACTIVITY_BITS = 7,
    LEAVES = 8,
    NEAR_ANIMAL = 16,
    SHARES_FIELD = 32,
    GIVING_WAY = 64,
    COUNTED = 128
};
enum { TURN_SHIFT = 8, MAX_TURN = 0xff, STALLED_SHIFT = 16 };
enum { JOINS_THE_ARRIVED = 0xffff, MAKES_WAY = 0xffff }; /* in place of that count */

/* Every column is sorted in every step, so only what most decisions need is in one. */
enum { PERSON_STATUS, PERSON_FIELD, PERSON_SPEED, PERSON_COLUMNS };

typedef struct Aim {
    uint32_t goal;
    Vec point;      /* for DROVE_OWN_GOAL */
    Vec spot;       /* at which they settle */
    uint32_t place; /* in the columns: room for a save to work in, since it may not allocate */
} Aim;

/* Every array of the people, in grid order but for the last two. */
typedef struct PeopleColumns {
    drove_arrays kernel;
    uint32_t count;
    uint32_t *status, *field;
    float *speed;
    uint32_t *ids;
    Aim *aims;
} PeopleColumns;

/* One worker's changes to the counts, on a cache line of their own. */
typedef struct ActivityChanges {
    _Alignas(CACHE_LINE) int64_t by[ACTIVITIES];
} ActivityChanges;

struct People {
    drove_flock *flock;
    Destination *goals;
    uint32_t goal_count, goal_capacity;
    /* By host order: */
    uint32_t count, id_capacity, handle_capacity, aim_capacity, next_id;
    uint32_t *ids;
    Aim *aims;
    drove_handle *handles;

    uint64_t left; /* how many have arrived and gone */
    int64_t doing[ACTIVITIES];
    ActivityChanges *changes;
    uint32_t decision_period; /* steps; a power of two */
    bool needs_images;        /* some are new */
    VectorColumns sheep;      /* their positions, during a step */
    Router router;
};

/* ---- people.c ---- */

/* Makes sim->people if there is none yet. */
drove_status drove_start_people(drove_sim *sim, drove_error *error);
void drove_free_people(drove_sim *sim);

/* Or a goal. A call that failed may have made sim->people without either. */
static inline bool has_had_people(const drove_sim *sim) {
    return sim->people && (sim->people->goal_count || sim->people->next_id);
}

/* Ask again after any call to the kernel. */
PeopleColumns drove_people_columns(const People *people);
PeopleColumns drove_people_columns_in(const People *people, const drove_arrays *arrays);

/* Adds up the workers' changes. */
void drove_count_activities(drove_sim *sim);

static inline Activity activity_of(const PeopleColumns *columns, uint32_t i) {
    return (Activity)(columns->status[i] & ACTIVITY_BITS);
}

static inline void set_activity(const PeopleColumns *columns, uint32_t i, Activity activity,
                                ActivityChanges *changes) {
    changes->by[activity_of(columns, i)]--;
    changes->by[activity]++;
    columns->status[i] = (columns->status[i] & ~(uint32_t)ACTIVITY_BITS) | activity;
}

static inline Vec person_at(const PeopleColumns *columns, uint32_t i) {
    return (Vec){columns->kernel.x[i], columns->kernel.y[i]};
}

static inline Aim *aim_of(const PeopleColumns *columns, uint32_t i) {
    return &columns->aims[columns->kernel.index[i]];
}

static inline uint32_t id_of(const PeopleColumns *columns, uint32_t i) {
    return columns->ids[columns->kernel.index[i]];
}

static inline uint32_t stalled_of(const PeopleColumns *columns, uint32_t i) {
    return columns->status[i] >> STALLED_SHIFT;
}

static inline void set_stalled(const PeopleColumns *columns, uint32_t i, uint32_t stalled) {
    columns->status[i] = (columns->status[i] & UINT16_MAX) | stalled << STALLED_SHIFT;
}

static inline Destination destination_of(const People *people, Aim aim) {
    return aim.goal == DROVE_OWN_GOAL ? (Destination){aim.point, NULL} : people->goals[aim.goal];
}

/* ---- The rest ---- */

#define NEAR_POINT 0.5f         /* m: near enough for one who leaves there */
#define DOOR_RADIUS 0.7f        /* m: a gap that so large a disc cannot pass counts as a door */
#define PATIENCE_NEAR_GOAL 2.0f /* s */

static inline bool has_stalled_for(const drove_sim *sim, uint32_t stalled, float seconds) {
    return (float)stalled * (float)sim->people->decision_period * sim->dt >= seconds;
}

/* One person, in the middle of a loop over many. */
typedef struct Person {
    const drove_sim *sim;
    const PeopleColumns *columns;
    uint32_t place;
    ActivityChanges *changes;
} Person;

/* Sets their activity and wanted velocity. The router must be up to date. `way` is their
 * brick's, if it is known to hold there, or else 0. */
void drove_decide_person(const Person *person, Vec way);

/* Starts them afresh towards their goal, outside a step. They may be LEAVING afterwards. */
void drove_set_off(const Person *person);

/* They have reached their goal. They leave, or stop, or with `may_walk_on` find a spot to stop at.
 */
void drove_arrive(const Person *person, bool may_walk_on);

/* For one who is walking on to that spot. */
void drove_settle(const Person *person);

/* Keeps each field's count of `stayers`. Uncount a person before their errand changes. */
void drove_count_stayer(People *people, const PeopleColumns *columns, uint32_t i);
void drove_uncount_stayer(People *people, const PeopleColumns *columns, uint32_t i);

/* Sees to those who are held up by others at rest. The flock must be binned. */
void drove_ease_full_goals(drove_sim *sim);

static inline bool has_animals(const drove_sim *sim) { return sim->count || sim->threat_count; }

/* The sheep must be binned. The first bends the wanted velocity round sheep and dogs, and notes
 * whether any is near. The second gives the nearest place that is clear of them. */
void drove_avoid_animals(const Person *person);
Vec drove_clear_of_animals(const drove_sim *sim, float radius, Vec at);

/* Removes those who are LEAVING. It allocates nothing. */
void drove_remove_leavers(drove_sim *sim);

/* The flock's confinement: keeps them out of walls and animals. Its context is the simulation. */
void drove_confine_people(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                          uint32_t worker);
void drove_confine_pushed_person(void *context, const drove_arrays *arrays, uint32_t place,
                                 uint32_t end, uint32_t worker);

/* One step's share of the work that follows when a gate has moved. */
void drove_refill_people_routes(drove_sim *sim);

void drove_step_people(drove_sim *sim);

#endif
