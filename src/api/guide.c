/* Routes for a batch of the host's agents. Each is a traveller, as a simulation's people are, and
 * between its decisions it gets the last answer again. */
#include "api/walkers.h"
#include "base/errors.h"
#include "base/float_mode.h"

typedef struct Frame {
    Batch batch;            /* first */
    bool is_prompt;         /* everyone is brought up to date in this frame */
    uint32_t has_newcomers; /* whose routes are plotted once their fields are known */
} Frame;

/* One agent of the batch. */
typedef struct Guest {
    uint32_t agent, slot, goal;
    Vec at;
} Guest;

static inline bool take_guest(const Batch *batch, uint32_t agent, Guest *guest) {
    const drove_walkers *walkers = &batch->walkers;
    const drove_ground *ground = &batch->router->site.ground;
    const Point point = read_vector(&walkers->position, agent);
    const uint32_t goal = word_at(&walkers->goal, agent, 0);
    if (UNLIKELY(!in_range(ground->origin, point) || goal >= batch->router->goal_count))
        return false;
    *guest = (Guest){agent, word_at(&walkers->slot, agent, agent),
                     word_at(&walkers->or_nearest, agent, 0) ? goal | OR_NEAREST : goal,
                     on_floor(ground, point, z_at(&walkers->position, agent, MAIN_FLOOR))};
    return true;
}

static Target *target_of(const drove_router *router, const Guest *guest) {
    return &router->targets.all[router->goals[guest->goal & ~OR_NEAREST].target];
}

static Journey journey_of(const drove_router *router, const Guest *guest, uint32_t worker) {
    return (Journey){router, target_of(router, guest), &router->desks[worker], guest->slot,
                     guest->goal & OR_NEAREST};
}

static uint32_t link_reached(const Journey *journey, const Traveller *traveller, Vec at) {
    const float reach = 0.5f + journey->target->roadmap->radius; /* m */
    bool is_there =
        traveller->ending == AT_A_LINK && traveller->count == 1 &&
        norm(offset_in_plan(&journey->router->site.ground, at, traveller->points[0])) < reach;
    return is_there ? traveller->link : DROVE_NO_LINK;
}

static inline void answer(const drove_walkers *walkers, uint32_t agent, Vec direction, float to_go,
                          uint32_t link) {
    const Vec wanted = times(direction, float_at(&walkers->speed, agent, 1));
    if (walkers->wanted.x) write_vector(&walkers->wanted, agent, (Point){wanted.x, wanted.y});
    give_word(&walkers->distance, agent, &to_go);
    give_word(&walkers->link, agent, &link);
}

static void renew_heading(const Batch *batch, const Journey *journey, const Guest *guest) {
    const float most_leeway = 0.4f; /* m */
    const drove_router *router = batch->router;
    const drove_ground *ground = &router->site.ground;
    Traveller *traveller = &router->hosted->travellers[guest->slot];
    Heading *heading = &router->hosted->headings[guest->slot];
    const InCell cell = find_map_cell(&router->map, guest->at);
    const float gap =
        traveller->count ? norm(offset_in_plan(ground, guest->at, traveller->aim)) : INFINITY;
    const bool is_there =
        is_in_destination(ground, destination_of_target(router, journey->target), guest->at);
    const uint32_t link = link_reached(journey, traveller, guest->at);
    Vec direction = is_there || link != DROVE_NO_LINK
                        ? (Vec){0, 0}
                        : drove_direction_of(journey, traveller, guest->at);
    if (gap > 1) direction = drove_mind_walls(journey, traveller, guest->at, direction);
    if (router->site.present[ZONE]) direction = times(direction, pace_at(ground, guest->at));
    const bool is_brief = is_there || link != DROVE_NO_LINK;
    *heading =
        (Heading){guest->at,
                  direction,
                  is_brief ? -1 : least(least(leeway_at(&router->map, cell), gap / 8), most_leeway),
                  is_there ? 0 : drove_effort_left(journey, traveller, guest->at),
                  guest->goal,
                  heading->frame};
    answer(&batch->walkers, guest->agent, direction, heading->distance, link);
}

static bool is_same_traveller(const drove_router *router, const Guest *guest) {
    const float longest_move = 3; /* m */
    const Heading *heading = &router->hosted->headings[guest->slot];
    Vec from = heading->at;
    Vec to = guest->at;
    if (heading->goal != guest->goal || !bring_together(&router->site.ground, &from, &to))
        return false;
    const float moved = distance(from, to);
    if (moved <= heading->leeway || moved == 0) return true;
    return moved < longest_move && !has_no_route(&router->hosted->travellers[guest->slot]) &&
           drove_line_of_sight(barriers_to_routes(&router->site), from, to);
}

static void tally(const Batch *batch, const Guest *guest) {
    const drove_walkers *walkers = &batch->walkers;
    const Vec wanted = times(batch->router->hosted->headings[guest->slot].direction,
                             float_at(&walkers->speed, guest->agent, 1));
    float pace = 1;
    if (walkers->velocity.x && inner(wanted, wanted) > 0)
        pace =
            inner(to_local((Point){0, 0}, read_vector(&walkers->velocity, guest->agent)), wanted) /
            inner(wanted, wanted);
    tally_walker(&batch->router->crowd, guest->at, pace);
}

static void guide_guest(Frame *frame, const Guest *guest, bool has_turn, uint32_t worker) {
    const drove_router *router = frame->batch.router;
    Heading *heading = &router->hosted->headings[guest->slot];
    Traveller *traveller = &router->hosted->travellers[guest->slot];
    if (!is_same_traveller(router, guest)) {
        heading->goal = NO_GOAL;
        if (!target_of(router, guest)->field) fetch_and_add(&target_of(router, guest)->users, 1);
        store_relaxed(&frame->has_newcomers, 1);
        return;
    }
    const Journey journey = journey_of(router, guest, worker);
    const float stride = norm(offset_in_plan(&router->site.ground, heading->at, guest->at));
    if (frame->is_prompt) drove_catch_up(&journey, traveller, guest->at);
    if (has_turn && !router->ignores_crowd) tally(&frame->batch, guest);
    (has_turn ? drove_guide : drove_keep_up)(&journey, traveller, guest->at, stride);
    renew_heading(&frame->batch, &journey, guest);
}

static void guide_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    Frame *frame = context;
    const Batch batch = {frame->batch.router, frame->batch.walkers, NONE_BAD};
    const Heading *headings = batch.router->hosted->headings;
    const uint32_t turn = turn_now(batch.router);
    const uint32_t period = batch.router->period;
    for (uint32_t agent = begin; agent < end; agent++) {
        Guest guest;
        if (!take_guest(&batch, agent, &guest)) {
            drove_note_bad(&frame->batch, agent);
            answer(&batch.walkers, agent, (Vec){0, 0}, INFINITY, DROVE_NO_LINK);
            continue;
        }
        const Heading *heading = &headings[guest.slot];
        const Vec moved = minus(guest.at, heading->at);
        const bool has_turn = turn_of(guest.slot, period) == turn;
        if (has_turn || frame->is_prompt || heading->goal != guest.goal ||
            !(inner(moved, moved) <= heading->leeway * fabsf(heading->leeway)))
            guide_guest(frame, &guest, has_turn, worker);
        else
            answer(&batch.walkers, agent, heading->direction,
                   heading->distance - inner(heading->direction, moved), DROVE_NO_LINK);
    }
}

static void start_newcomers(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const Batch *batch = context;
    const drove_router *router = batch->router;
    for (uint32_t agent = begin; agent < end; agent++) {
        Guest guest;
        if (!take_guest(batch, agent, &guest) ||
            router->hosted->headings[guest.slot].goal != NO_GOAL)
            continue;
        const Journey journey = journey_of(router, &guest, worker);
        Traveller *traveller = &router->hosted->travellers[guest.slot];
        *traveller = NEW_TRAVELLER;
        drove_plot_journey(&journey, traveller, guest.at, &(Work){0});
        if (traveller->count && router->site.conditional_gates)
            drove_look_ahead(&journey, traveller, guest.at);
        renew_heading(batch, &journey, &guest);
    }
}

/* A goal's users are those who have set off for it in this frame. Without memory for a field, each
 * searches alone. */
static void fill_new_fields(drove_router *router, drove_flock *flock) {
    bool has_new = false;
    for (uint32_t g = 0; g < router->goal_count; g++) {
        Target *target = &router->targets.all[router->goals[g].target];
        if (target->users > 1) drove_share_target(router, router->goals[g].target);
        target->users = 1;
        has_new |= target->field && !target->field->served.world;
    }
    if (has_new) drove_renew_fields(router, flock, NO_WORK_LIMIT);
}

static drove_status take_slots(drove_router *router, const drove_walkers *walkers,
                               drove_error *error) {
    uint32_t count = walkers->slot.data ? 0 : (uint32_t)walkers->count;
    for (uint32_t n = 0; walkers->slot.data && n < walkers->count; n++) {
        uint32_t slot = word_at(&walkers->slot, n, 0);
        if (slot >= DROVE_MAX_AGENTS)
            return blame(drove_refuse_item(error, "agent", n, " has slot %u; it must be under %u",
                                           slot, DROVE_MAX_AGENTS),
                         error, DROVE_FAULT_AGENT, n);
        count = max_u32(count, slot + 1);
    }
    if (!drove_reserve_slots(router, count))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the routes of %u agents",
                          count);
    const uint32_t call = router->hosted->calls++ % UINT32_MAX;
    for (uint32_t n = 0; walkers->slot.data && n < walkers->count; n++) {
        Heading *heading = &router->hosted->headings[word_at(&walkers->slot, n, 0)];
        if (heading->frame == call)
            return blame(drove_refuse_item(error, "agent", n,
                                           " has slot %u, as an earlier one does",
                                           word_at(&walkers->slot, n, 0)),
                         error, DROVE_FAULT_AGENT, n);
        heading->frame = call;
    }
    return DROVE_OK;
}

static bool are_fields_current(const drove_router *router) {
    for (uint32_t f = 0; f < router->fields.count; f++) {
        const Field *field = ((Field *const *)router->fields.items)[f];
        if (field->served.world != router->world ||
            field->served.goal_mark !=
                mark_of_goal(router, router->targets.all[field->target].goal))
            return false;
    }
    return true;
}

static void guide_all(drove_router *router, drove_flock *flock, Frame *frame) {
    enum { LEAST_WORK = 2000000 };
    Hosted *hosted = router->hosted;
    const uint32_t count = (uint32_t)frame->batch.walkers.count;
    Budget budget = drove_budget_for(router, count);
    if (budget.work[URGENT] < LEAST_WORK) budget.work[URGENT] = LEAST_WORK;
    if (hosted->is_never_behind) budget.work[URGENT] = NO_WORK_LIMIT;
    drove_begin_routing(router, flock, budget);
    hosted->has_news |= hosted->world != router->world;
    hosted->world = router->world;
    frame->is_prompt = hosted->has_news && (uint64_t)count * WORK_TO_PLOT <= budget.work[URGENT];
    hosted->has_news &= !are_fields_current(router);
    drove_run_batch(flock, guide_range, &frame->batch);
    if (frame->has_newcomers) {
        fill_new_fields(router, flock);
        drove_run_batch(flock, start_newcomers, &frame->batch);
    }
    drove_end_routing(router);
}

drove_status drove_router_route(drove_router *router, drove_flock *flock,
                                const drove_walkers *walkers, drove_error *error) {
    Frame frame = {0};
    const Batch *batch = &frame.batch;
    drove_stats stats = {.threads = 1};
    if (flock) drove_flock_stats(flock, &stats, sizeof stats);
    drove_status status = drove_open_batch(&frame.batch, router, walkers, error);
    if (status == DROVE_OK) status = take_slots(router, &batch->walkers, error);
    if (status == DROVE_OK && !drove_reserve_desks(router, stats.threads))
        status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %u workers", stats.threads);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    status = drove_work_obstacles(router, error);
    if (status == DROVE_OK) guide_all(router, flock, &frame);
    /* For the time that it now is, as a load would. What fails is reported by the next call. */
    drove_work_obstacles(router, NULL);
    if (batch->first_bad != NONE_BAD) {
        status = drove_explain_point(batch, &batch->walkers.position, error);
        if (status == DROVE_OK)
            status = drove_refuse_item(
                error, "agent", batch->first_bad, " has goal %u, but there are only %u",
                word_at(&batch->walkers.goal, batch->first_bad, 0), router->goal_count);
        status = blame(status, error, DROVE_FAULT_AGENT, batch->first_bad);
    }
    drove_float_mode_leave(mode);
    return status;
}
