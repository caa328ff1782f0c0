/* Gives gates their capacity, and finds which of them stand in a row. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "ground/passing.h"
#include "people/queues.h"

static bool make_room(drove_sim *sim, Queues *queues, uint32_t more) {
    const uint32_t needed = max_u32(sim->people.records_used, sim->people.count + more);
    if (needed <= queues->room) return true;
    const uint32_t room = max_u32(needed, queues->room + queues->room / 2);
    Queuer *queuers =
        drove_heap_allocate(&sim->heap, room * (uint64_t)(sizeof(Queuer) + sizeof(Joiner)));
    if (!queuers) return false;
    for (uint32_t n = 0; n < room; n++)
        queuers[n] = n < queues->room ? queues->queuers[n] : (Queuer){.queue = NO_QUEUE};
    drove_heap_free(&sim->heap, queues->queuers);
    queues->queuers = queuers;
    queues->joiners = (Joiner *)(queuers + room);
    queues->room = room;
    return true;
}

bool drove_reserve_queuers(drove_sim *sim, uint32_t more) {
    return !sim->crowd->queues || make_room(sim, sim->crowd->queues, more);
}

void drove_free_queues(drove_sim *sim) {
    Queues *queues = sim->crowd->queues;
    if (queues) drove_heap_free(&sim->heap, queues->queuers);
    drove_heap_free(&sim->heap, queues);
    sim->crowd->queues = NULL;
}

static bool start_queues(drove_sim *sim) {
    const uint32_t gates = sim->ground->gate_count;
    if (sim->crowd->queues) return true;
    Queues *queues = sim->crowd->queues =
        drove_heap_allocate(&sim->heap, sizeof(Queues) + gates * (uint64_t)sizeof(Queue));
    if (!queues) return false;
    memset(queues, 0, sizeof *queues);
    for (uint32_t gate = 0; gate < gates; gate++)
        queues->gates[gate] = (Queue){.first = NO_QUEUER, .last = NO_QUEUER, .admitted = NO_QUEUER};
    if (!make_room(sim, queues, 0)) drove_free_queues(sim);
    return sim->crowd->queues != NULL;
}

/* ---- Rows. Only the ground's own walls count, so that they never change. ---- */

/* m. A copy of it across a portal counts for little. */
static float worth_of(const drove_ground *ground, const Wall *wall) {
    const Vec middle = middle_of_wall(wall);
    return distance(wall->from, wall->to) *
           (same_point(at_home(ground, middle), middle) ? 1 : 1e-3f);
}

static bool are_joined_on_side(Barriers barriers, Vec a, Vec b, Vec out) {
    static const float depths[] = {0.5f, 1, 2, LONGEST_FILE};
    for (size_t n = 0; n < sizeof depths / sizeof depths[0]; n++) {
        const Vec before_a = along(a, out, depths[n]);
        const Vec before_b = along(b, out, depths[n]);
        if (drove_line_of_sight(barriers, along(a, out, 0.05f), before_a) &&
            drove_line_of_sight(barriers, along(b, out, 0.05f), before_b) &&
            drove_can_pass(barriers, DROVE_WALKER_RADIUS, before_a, before_b))
            return true;
    }
    return false;
}

static bool are_side_by_side(const drove_ground *ground, const Wall *a, const Wall *b) {
    const float farthest = 5; /* m */
    const Barriers all_shut = {ground, NULL};
    const Vec from = middle_of_wall(a);
    const Vec to = middle_of_wall(b);
    if (norm(offset_from(a, to)) > farthest && norm(offset_from(b, from)) > farthest) return false;
    const Vec out = unit(left_of(minus(a->to, a->from)));
    return fabsf(cross(out, unit(minus(b->to, b->from)))) > 0.9f &&
           are_joined_on_side(all_shut, from, to, out) &&
           are_joined_on_side(all_shut, from, to, times(out, -1));
}

static void find_walls(const drove_ground *ground, Queue *gates) {
    for (uint32_t gate = 0; gate < ground->gate_count; gate++) {
        gates[gate].wall = UINT32_MAX;
        gates[gate].row = gates[gate].next_in_row = NO_QUEUE;
    }
    for (uint32_t w = 0; w < ground->wall_count; w++) {
        const Wall *wall = &ground->walls[w];
        if (!wall->gate_slot) continue;
        uint32_t *best = &gates[wall->gate_slot - 1].wall;
        if (*best == UINT32_MAX || worth_of(ground, wall) > worth_of(ground, &ground->walls[*best]))
            *best = w;
    }
}

static bool is_unplaced(const Queue *gate) {
    return gate->row == NO_QUEUE && gate->wall != UINT32_MAX && interval_of(gate) > 0;
}

static void gather_row(const drove_ground *ground, Queue *gates, uint32_t first) {
    uint32_t last = gates[first].row = first;
    gates[first].row_size = 1;
    for (uint32_t one = first; one != NO_QUEUE; one = gates[one].next_in_row)
        for (uint32_t other = first + 1; other < ground->gate_count; other++) {
            if (!is_unplaced(&gates[other]) ||
                !are_side_by_side(ground, &ground->walls[gates[one].wall],
                                  &ground->walls[gates[other].wall]))
                continue;
            gates[other].row = first;
            last = gates[last].next_in_row = other;
            gates[first].row_size++;
        }
    Vec ends[2] = {ground->walls[gates[first].wall].from, ground->walls[gates[first].wall].to};
    const Vec across = minus(ends[1], ends[0]);
    for (uint32_t one = first; one != NO_QUEUE; one = gates[one].next_in_row) {
        const Vec middle = middle_of_wall(&ground->walls[gates[one].wall]);
        if (inner(minus(middle, ends[0]), across) < 0) ends[0] = middle;
        if (inner(minus(middle, ends[1]), across) > 0) ends[1] = middle;
    }
    gates[first].row_span = wall_between(ends[0], ends[1], 0, 0);
}

void drove_find_rows(const drove_sim *sim) {
    const drove_ground *ground = sim->router.site.base;
    Queues *queues = sim->crowd->queues;
    if (queues->has_rows) return;
    queues->has_rows = true;
    find_walls(ground, queues->gates);
    for (uint32_t gate = 0; gate < ground->gate_count; gate++)
        if (is_unplaced(&queues->gates[gate])) gather_row(ground, queues->gates, gate);
}

/* ---- The host's calls ---- */

static drove_status check_capacity(const drove_sim *sim, uint32_t gate, double service_seconds,
                                   double max_flow, drove_error *error) {
    const double longest = 1e6; /* s */
    if (gate >= sim->ground->gate_count)
        return drove_fail(error, DROVE_BAD_INPUT, "there is no gate %u; there are only %u", gate,
                          sim->ground->gate_count);
    if (service_seconds != 0 && max_flow != 0)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "a gate has a service time or a highest flow, and not both");
    if (service_seconds != 0 &&
        !(service_seconds >= 1 / DROVE_MAX_GATE_FLOW && service_seconds <= longest))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the service time is %g s; it must be from %g to %g", service_seconds,
                          1 / DROVE_MAX_GATE_FLOW, longest);
    if (max_flow != 0 && !(max_flow >= 1 / longest && max_flow <= DROVE_MAX_GATE_FLOW))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the highest flow is %g a second; it must be from %g to %g", max_flow,
                          1 / longest, DROVE_MAX_GATE_FLOW);
    return DROVE_OK;
}

static void disband(drove_sim *sim, uint32_t gate) {
    for (uint32_t n = 0; n < sim->people.listed; n++) {
        if (sim->people.members[n].record == REMOVED) continue;
        Person *person = people_of(sim) + sim->people.members[n].record;
        const Queuer *queuer = queuer_of(sim, person);
        if (queuer->queue == gate) drove_unlist_queuer(sim, person);
        if (person->is_in_line && gate_of(sim, queuer->approach) == gate)
            person->is_in_line = false;
    }
    sim->router.site.queue_seconds[gate + 1] = 0;
    sim->crowd->queues->gates[gate].tail = 0;
}

drove_status drove_sim_set_gate_capacity(drove_sim *sim, uint32_t gate, double service_seconds,
                                         double max_flow, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_status status = check_capacity(sim, gate, service_seconds, max_flow, error);
    if (status == DROVE_OK) status = drove_start_crowd(sim, error);
    if (status != DROVE_OK) return status;
    const bool is_first = !sim->crowd->queues;
    if (!start_queues(sim)) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for queues");
    GateSetting setting = setting_of_gate(&sim->router, gate);
    setting.has_capacity = service_seconds > 0 || max_flow > 0;
    FloatMode mode = drove_float_mode_enter();
    status = drove_change_gate(&sim->router, gate, setting, error);
    drove_float_mode_leave(mode);
    if (status != DROVE_OK) {
        if (is_first) drove_free_queues(sim);
        return status;
    }
    Queue *queue = &sim->crowd->queues->gates[gate];
    queue->service_seconds = fabs(service_seconds);
    queue->max_flow = fabs(max_flow);
    queue->free_at = fmin(queue->free_at, simulated_seconds(sim) + interval_of(queue));
    sim->crowd->queues->has_rows = false;
    if (!setting.has_capacity) disband(sim, gate);
    return DROVE_OK;
}

int drove_sim_measure_gate(const drove_sim *sim, uint32_t gate, drove_gate_figures *figures,
                           size_t size) {
    if (gate >= sim->ground->gate_count) return 0;
    const Queue *queue =
        sim->crowd && sim->crowd->queues ? &sim->crowd->queues->gates[gate] : &(Queue){0};
    const drove_gate_figures own = {size, queue->service_seconds, queue->max_flow, queue->passed,
                                    queue->count};
    drove_export_sized(figures, size, &own, sizeof own);
    return 1;
}
