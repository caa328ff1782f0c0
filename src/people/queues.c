/* Keeps each gate's list in order, and lets its first through. */
#include "people/queues.h"

#include "ground/passing.h"

#include <stdlib.h>

/* ---- Lists ---- */

static void insert_before(Queues *queues, uint32_t gate, uint32_t record, uint32_t next) {
    Queue *queue = &queues->gates[gate];
    Queuer *all = queues->queuers;
    uint32_t *from_behind = next == NO_QUEUER ? &queue->last : &all[next].previous;
    all[record].queue = gate;
    all[record].next = next;
    all[record].previous = *from_behind;
    *(*from_behind == NO_QUEUER ? &queue->first : &all[*from_behind].next) = record;
    *from_behind = record;
    queue->count++;
}

static void take_out(Queues *queues, uint32_t record) {
    Queuer *all = queues->queuers;
    Queuer *one = &all[record];
    if (one->queue == NO_QUEUE) return;
    Queue *queue = &queues->gates[one->queue];
    *(one->previous == NO_QUEUER ? &queue->first : &all[one->previous].next) = one->next;
    *(one->next == NO_QUEUER ? &queue->last : &all[one->next].previous) = one->previous;
    queue->count--;
    one->queue = NO_QUEUE;
}

void drove_list_queuer(const drove_sim *sim, const Person *person) {
    Queuer *queuer = queuer_of(sim, person);
    queuer->is_new = false;
    insert_before(sim->crowd->queues, gate_of(sim, queuer->approach), record_of(sim, person),
                  NO_QUEUER);
}

void drove_unlist_queuer(const drove_sim *sim, const Person *person) {
    take_out(sim->crowd->queues, record_of(sim, person));
}

/* ---- Letting through ---- */

/* Of those who stand abreast in a wide gate, nobody waits for one who is not yet at its line. */
static void bring_forward(const drove_sim *sim, uint32_t gate) {
    Queues *queues = sim->crowd->queues;
    const uint32_t first = queues->gates[gate].first;
    for (uint32_t one = first; one != NO_QUEUER; one = queues->queuers[one].next) {
        if (!keeps_place(sim, one)) continue;
        if (queues->queuers[one].hold > 0) return;
        if (queues->queuers[one].gap >= AT_THE_LINE) continue;
        if (one == first) return;
        take_out(queues, one);
        insert_before(queues, gate, one, first);
        return;
    }
}

void drove_admit_at_gates(const drove_sim *sim, double seconds) {
    Queues *queues = sim->crowd->queues;
    for (uint32_t gate = 0; gate < sim->ground->gate_count; gate++) {
        Queue *queue = &queues->gates[gate];
        while (queue->count && !keeps_place(sim, queue->first)) take_out(queues, queue->first);
        if (!queue->count || seconds < time_to_cross(queue, &queues->queuers[queue->first]))
            continue;
        if (queue->max_flow > 0) bring_forward(sim, gate);
        queue->admitted = people_of(sim)[queue->first].id;
    }
}

/* One who is a little late does not put off the rest, or the gate would never reach its flow. */
void drove_count_at_gates(const drove_sim *sim, double seconds) {
    const double rounding = 1 + 1e-9;
    Queues *queues = sim->crowd->queues;
    for (Queue *queue = queues->gates; queue < queues->gates + sim->ground->gate_count; queue++) {
        queue->admitted = NO_QUEUER;
        if (!queue->is_crossed) continue;
        Person *person = people_of(sim) + queue->first;
        const double due = time_to_cross(queue, queuer_of(sim, person));
        const double leeway = queue->max_flow > 0 ? 1 : 0.25; /* s */
        const bool is_on_time = queue->passed && seconds - due <= leeway;
        queue->free_at = (is_on_time ? due : seconds) + interval_of(queue) * rounding;
        queue->passed++;
        queue->is_crossed = false;
        queue->has_changed = true;
        person->is_in_line = false;
        person->until_gate = JUST_PASSED;
        person->bearing = way_through(sim, queuer_of(sim, person)->approach);
        take_out(queues, queue->first);
    }
}

/* ---- Choosing a gate ---- */

/* s until they would be through. Of two with the same wait, the nearer is better. */
static float time_by(const drove_sim *sim, const Person *person, const Wall *wall, Vec at) {
    const float walk = gap_to_gate(sim, wall, at) / greatest(person->trip.speed, 0.1f);
    return greatest(walk, wait_in(sim, &sim->crowd->queues->gates[wall->gate_slot - 1])) +
           0.5f * walk;
}

static bool lets_through(const drove_sim *sim, Approach approach, float radius) {
    const Vec middle = middle_of_wall(wall_of(sim, approach));
    const Vec way = times(way_through(sim, approach), radius + 0.1f);
    return drove_can_pass(barriers_of(sim), radius, minus(middle, way), plus(middle, way)) &&
           drove_line_of_sight(barriers_of(sim), minus(middle, way), plus(middle, way));
}

/* For one who is on no list: the gate of their row that is quicker by `gain`, or their own. */
static Approach best_in_row(const drove_sim *sim, const Person *person, Vec at, float gain) {
    const Queue *gates = sim->crowd->queues->gates;
    const Approach own = queuer_of(sim, person)->approach;
    Approach best = own;
    float least_time = time_by(sim, person, wall_of(sim, own), at) - gain;
    for (uint32_t gate = gates[gate_of(sim, own)].row; gate != NO_QUEUE;
         gate = gates[gate].next_in_row) {
        Approach other = {gates[gate].wall, 1};
        other.side = copysignf(1, inner(way_through(sim, other), way_through(sim, own)));
        const float time = time_by(sim, person, wall_of(sim, other), at);
        if (gate == gate_of(sim, own) || time >= least_time ||
            !lets_through(sim, other, person->radius))
            continue;
        best = other;
        least_time = time;
    }
    return best;
}

/* One who has no choice is in the gate's mouth already, and nobody behind them could get by. */
static void move_over(const drove_sim *sim, const Person *person, Approach approach) {
    Queues *queues = sim->crowd->queues;
    Queuer *queuer = queuer_of(sim, person);
    Queue *queue = &queues->gates[gate_of(sim, approach)];
    if (approach.wall != queuer->approach.wall) drove_approach_gate(sim, queuer, approach);
    const float gap = gap_to_gate(sim, wall_of(sim, approach), queuer->at);
    uint32_t next = queuer->may_choose || person->activity == DRIVEN ? NO_QUEUER : queue->first;
    while (next != NO_QUEUER && queues->queuers[next].gap <= gap) next = queues->queuers[next].next;
    measure_gap(sim, queuer);
    queuer->is_new = false;
    insert_before(queues, gate_of(sim, approach), record_of(sim, person), next);
    queue->has_changed = true;
}

/* The last of a queue goes over to one that is clearly quicker. */
static void think_again(const drove_sim *sim, const Queue *queue) {
    const float least_gain = 1; /* s */
    const Person *person = people_of(sim) + queue->last;
    const Queuer *queuer = queuer_of(sim, person);
    if (queue->count < 2 || !queuer->may_choose) return;
    drove_unlist_queuer(sim, person);
    Queuer moved = *queuer;
    moved.hold = LONGEST_FILE;
    drove_approach_gate(
        sim, &moved, best_in_row(sim, person, queuer->at, least_gain + (float)interval_of(queue)));
    if (moved.approach.wall != queuer->approach.wall &&
        drove_find_way_to_place(sim, &moved, person->radius, &(Vec){0, 0}))
        move_over(sim, person, moved.approach);
    else
        drove_list_queuer(sim, person);
}

void drove_note_queuer(const drove_sim *sim, const Person *person) {
    Queues *queues = sim->crowd->queues;
    const Queuer *queuer = queuer_of(sim, person);
    if (person->is_in_line && !queuer->is_new) return;
    drove_unlist_queuer(sim, person);
    if (person->is_in_line)
        queues->joiners[queues->joiner_count++] =
            (Joiner){queuer->gap, person->id, record_of(sim, person)};
}

static int nearest_first(const void *first, const void *second) {
    const Joiner *a = first;
    const Joiner *b = second;
    if (a->gap != b->gap) return a->gap < b->gap ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static void list_joiners(const drove_sim *sim) {
    Queues *queues = sim->crowd->queues;
    if (!queues->joiner_count) return;
    qsort(queues->joiners, queues->joiner_count, sizeof(Joiner), nearest_first);
    for (uint32_t n = 0; n < queues->joiner_count; n++) {
        const Person *person = people_of(sim) + queues->joiners[n].record;
        const Queuer *queuer = queuer_of(sim, person);
        move_over(sim, person,
                  queuer->may_choose ? best_in_row(sim, person, queuer->at, 0) : queuer->approach);
    }
    queues->joiner_count = 0;
}

/* ---- Ranking ---- */

static bool go_one_way(const drove_sim *sim, const Queuer *a, const Queuer *b) {
    return a->approach.wall == b->approach.wall
               ? a->approach.side == b->approach.side
               : inner(way_through(sim, a->approach), way_through(sim, b->approach)) > -0.5f;
}

/* One who cannot keep their place loses it to one who is clearly ahead of them. */
static void let_overtake(const drove_sim *sim, uint32_t gate) {
    const float clearly = 0.25f; /* m */
    Queues *queues = sim->crowd->queues;
    const Queuer *all = queues->queuers;
    for (uint32_t one = queues->gates[gate].first; one != NO_QUEUER;) {
        const uint32_t next = all[one].next;
        if (next != NO_QUEUER && all[one].gap > all[one].hold + clearly &&
            all[next].gap < all[one].gap - clearly && go_one_way(sim, &all[one], &all[next])) {
            take_out(queues, next);
            insert_before(queues, gate, next, one);
        } else {
            one = next;
        }
    }
}

/* A first who does not get there must not stop everyone, and may be blocked by one who has. */
static void pass_over_first(const drove_sim *sim, uint32_t gate) {
    const float patience = 0.7f; /* s */
    Queues *queues = sim->crowd->queues;
    const uint32_t first = queues->gates[gate].first;
    const Queuer *all = queues->queuers;
    const Person *person = people_of(sim) + first;
    const bool is_held = has_idled_for(sim, person, patience) || person->trip.speed == 0;
    uint32_t nearest = first;
    /* One who is right in front of them may as well go first. */
    float least_gap = is_held ? all[first].gap
                              : least(all[first].gap - 1.5f * person->radius, 3 * person->radius);
    if (has_idled_for(sim, person, 2 * patience)) least_gap = INFINITY;
    if (least_gap <= 0) return;
    for (uint32_t one = all[first].next; one != NO_QUEUER; one = all[one].next) {
        const float gap = gap_to_gate(sim, wall_of(sim, all[one].approach), all[one].at);
        if (gap < least_gap) nearest = one;
        least_gap = least(least_gap, gap);
    }
    if (nearest == first) return;
    take_out(queues, nearest);
    insert_before(queues, gate, nearest, first);
}

/* m. It is a file near the gate, and behind that the whole row's crowd stands at its ease. */
static float hold_for(uint32_t rank, uint32_t abreast, uint32_t row_size, float radius) {
    const float spacing = 2.5f * radius;
    const uint32_t rows_ahead = rank / abreast;
    return least(spacing * (float)rows_ahead,
                 LONGEST_FILE + spacing * sqrtf(2 * (float)rank * (float)row_size));
}

static void rank_queue(const drove_sim *sim, uint32_t gate) {
    const float room_to_pass = 2.5f; /* m, for those who come the other way first */
    Queues *queues = sim->crowd->queues;
    Queue *queue = &queues->gates[gate];
    queue->tail = 0;
    if (!queue->count) return;
    let_overtake(sim, gate);
    pass_over_first(sim, gate);
    const Queuer *first = &queues->queuers[queue->first];
    const Wall *wall = wall_of(sim, first->approach);
    const float radius = people_of(sim)[queue->first].radius;
    /* No more than the flow needs, since a single file keeps its order best. */
    const float lanes =
        least(distance(wall->from, wall->to) / (2.4f * radius), 1 + 1.5f * (float)queue->max_flow);
    const uint32_t abreast = (uint32_t)clamped(lanes, 1, 1000);
    const uint32_t row_size = queue->row == NO_QUEUE ? 1 : queues->gates[queue->row].row_size;
    uint32_t ranks[2] = {0};
    for (uint32_t record = queue->first; record != NO_QUEUER;) {
        Queuer *one = &queues->queuers[record];
        const bool side = go_one_way(sim, first, one);
        one->hold =
            hold_for(ranks[side]++, abreast, row_size, radius) + (ranks[!side] ? room_to_pass : 0);
        one->faces_others = ranks[!side] > 0;
        one->is_last = one->next == NO_QUEUER;
        queue->tail = one->hold + 2.5f * radius;
        record = one->next;
    }
}

/* What routes allow for a gate is the least wait in its row. */
static void post_waits(drove_sim *sim, uint32_t row) {
    const Queue *gates = sim->crowd->queues->gates;
    const Site *site = &sim->router.site;
    float shortest = INFINITY;
    for (uint32_t gate = row; gate != NO_QUEUE; gate = gates[gate].next_in_row)
        if (site->gates[gate + 1] != GATE_SHUT &&
            same_point(site->ground.gate_ways[gate + 1], site->ground.gate_ways[row + 1]))
            shortest = least(shortest, wait_in(sim, &gates[gate]));
    for (uint32_t gate = row; gate != NO_QUEUE; gate = gates[gate].next_in_row) {
        const bool is_like_first =
            same_point(site->ground.gate_ways[gate + 1], site->ground.gate_ways[row + 1]);
        site->queue_seconds[gate + 1] =
            least(is_like_first ? shortest : INFINITY, wait_in(sim, &gates[gate]));
    }
}

void drove_order_queues(drove_sim *sim) {
    Queues *queues = sim->crowd->queues;
    const uint32_t gates = sim->ground->gate_count;
    list_joiners(sim);
    for (uint32_t gate = 0; gate < gates; gate++) {
        Queue *queue = &queues->gates[gate];
        if (turn_of(gate, sim->router.period) != turn_now(&sim->router)) continue;
        queue->has_changed = true;
        if (queue->count) think_again(sim, queue);
    }
    queues->longest = 0;

    for (uint32_t gate = 0; gate < gates; gate++) {
        Queue *queue = &queues->gates[gate];
        if (queue->has_changed) rank_queue(sim, gate);
        queue->has_changed = false;
        queues->longest = greatest(queues->longest, queue->tail);
        if (queue->row == gate) post_waits(sim, gate);
    }
    Site *site = &sim->router.site;
    site->longest_queue = 0;
    for (uint32_t gate = 0; gate < gates; gate++)
        site->longest_queue = greatest(site->longest_queue, site->queue_seconds[gate + 1]);
}
