/* Gates that have a capacity. Each keeps a list of those who queue for it, and only the first of
 * them may cross its line, when their time has come. Everyone else is held at the line. A place in
 * the list says how far back to wait, so that nobody presses on those in front. */
#ifndef DROVE_PEOPLE_QUEUES_H
#define DROVE_PEOPLE_QUEUES_H

#include "people/people.h"

#define NO_QUEUER UINT32_MAX
#define NO_QUEUE UINT32_MAX

#define LONGEST_FILE 3.0f /* m: behind that, a queue fans out */
#define AT_THE_LINE 0.1f  /* m */

/* Where someone means to cross a gate. */
typedef struct Approach {
    uint32_t wall;
    float side; /* 1 if they cross it to its left, and else -1 */
} Approach;

/* What one who is in line has besides their record. */
typedef struct Queuer {
    double held_since; /* s, or INFINITY if the gate has not held them up yet */
    Approach approach;
    Vec at;     /* at their last decision */
    float gap;  /* m from there to the gate, or to its row for one who is behind the file */
    float hold; /* m from the gate, at which they wait */
    float file; /* m of room straight in front of the gate, up to LONGEST_FILE */
    bool is_new, is_last;
    bool may_choose;         /* another gate of the row */
    bool faces_others;       /* someone who comes the other way goes first */
    uint32_t queue;          /* whose list they are on, or NO_QUEUE */
    uint32_t previous, next; /* records */
} Queuer;

typedef struct Queue {
    double service_seconds, max_flow;
    double free_at; /* s: before this, nobody crosses */
    uint64_t passed;
    float tail; /* m: where the next to come would wait */
    uint32_t first, last, count;
    /* A row is gates side by side that lead from one place to one other. */
    uint32_t wall;             /* its longest */
    uint32_t row, next_in_row; /* the first gate of it; and the next, or NO_QUEUE */
    uint32_t row_size;         /* these two are only in the first */
    Wall row_span;
    /* During a step: */
    uint32_t admitted; /* the id of the one who may cross, or NO_QUEUER */
    bool is_crossed, has_changed;
} Queue;

typedef struct Joiner {
    float gap;
    uint32_t id, record;
} Joiner;

typedef struct Queues {
    Queuer *queuers; /* by record */
    Joiner *joiners; /* at the end of a step */
    uint32_t room, joiner_count;
    float longest; /* m: of the tails */
    bool has_rows; /* they are found again after a change of capacity */
    Queue gates[];
} Queues;

static inline Queuer *queuer_of(const drove_sim *sim, const Person *person) {
    return sim->crowd->queues->queuers + record_of(sim, person);
}

/* A list may still hold some who have left it. */
static inline bool keeps_place(const drove_sim *sim, uint32_t record) {
    return people_of(sim)[record].is_in_line && !sim->crowd->queues->queuers[record].is_new;
}

static inline const Wall *wall_of(const drove_sim *sim, Approach approach) {
    return &sim->ground->walls[approach.wall];
}

static inline uint32_t gate_of(const drove_sim *sim, Approach approach) {
    return wall_of(sim, approach)->gate_slot - 1u;
}

/* The unit vector in which they cross. */
static inline Vec way_through(const drove_sim *sim, Approach approach) {
    const Wall *wall = wall_of(sim, approach);
    return times(unit(left_of(minus(wall->to, wall->from))), approach.side);
}

static inline Vec middle_of_wall(const Wall *wall) {
    return times(plus(wall->from, wall->to), 0.5f);
}

/* m, as seen from above. */
static inline float gap_to_gate(const drove_sim *sim, const Wall *wall, Vec at) {
    return norm(offset_from(wall, in_layer_of(sim->ground, wall->from, at)));
}

static inline void measure_gap(const drove_sim *sim, Queuer *queuer) {
    const Queue *gates = sim->crowd->queues->gates;
    const uint32_t row = gates[gate_of(sim, queuer->approach)].row;
    queuer->gap = gap_to_gate(sim, wall_of(sim, queuer->approach), queuer->at);
    if (queuer->hold > queuer->file && row != NO_QUEUE && gates[row].row_size > 1)
        queuer->gap = least(queuer->gap, gap_to_gate(sim, &gates[row].row_span, queuer->at));
}

/* s between two crossings. */
static inline double interval_of(const Queue *queue) {
    return queue->max_flow > 0 ? 1 / queue->max_flow : queue->service_seconds;
}

/* s. One who has waited in the queue is served from when the one before them went through. */
static inline double time_to_cross(const Queue *queue, const Queuer *first) {
    return queue->service_seconds > 0
               ? fmax(queue->free_at, first->held_since + queue->service_seconds)
               : queue->free_at;
}

/* s that one who came now would wait. */
static inline float wait_in(const drove_sim *sim, const Queue *queue) {
    return (float)(fmax(queue->free_at - simulated_seconds(sim), queue->service_seconds) +
                   queue->count * interval_of(queue));
}

/* ---- capacities.c ---- */

/* For when so many are about to be added. False if there is no memory. */
bool drove_reserve_queuers(drove_sim *sim, uint32_t more);
void drove_free_queues(drove_sim *sim);

/* Unless they are known. */
void drove_find_rows(const drove_sim *sim);

/* ---- queues.c: the lists, which only one thread changes ---- */

void drove_list_queuer(const drove_sim *sim, const Person *person);
void drove_unlist_queuer(const drove_sim *sim, const Person *person); /* if they are on one */

/* Before and after a substep, which ends at this time. */
void drove_admit_at_gates(const drove_sim *sim, double seconds);
void drove_count_at_gates(const drove_sim *sim, double seconds);

/* At the end of a step: first for each who is marked, and then once. */
void drove_note_queuer(const drove_sim *sim, const Person *person);
void drove_order_queues(drove_sim *sim);

/* ---- queueing.c: what each person does. Safe from many threads. ---- */

/* Where a move ends that would cross a gate out of turn; or else `to`. */
Vec drove_hold_at_gates(const Walker *walker, float radius, Vec from, Vec to);

/* Sets their approach, and the room for a file. */
void drove_approach_gate(const drove_sim *sim, Queuer *queuer, Approach approach);

/* A spot that they can walk straight to: their place, or else one behind it. False if there is
 * none. */
bool drove_find_way_to_place(const drove_sim *sim, const Queuer *queuer, float radius, Vec *move);

/* `until_gate` counts down from the first to the second while they walk clear of a gate. */
enum { JUST_PASSED = UINT8_MAX, CLEAR_OF_GATE = JUST_PASSED - 2 };

typedef enum GateNews {
    NO_GATE_NEAR,
    IN_LINE,
    WALKING_CLEAR,
    THROUGH_TO_GOAL /* which was drawn over the gate */
} GateNews;

/* At a decision of one who is on their way, or is driven: they join a queue, or leave one. */
GateNews drove_mind_gates(const Walker *walker);

/* For one who is in line: their direction, as long as the share of their speed that they want. */
Vec drove_move_up(const Walker *walker);

#endif
