/* Keeps fields up with goals, the site and the crowd, by a counted amount of work in each step. */
#include "nav/router.h"

enum { WORK_UNIT = 64 };

bool drove_reserve_field(drove_router *router, Field *field, uint32_t count) {
    const uint32_t had = field->search.capacity;
    return count <= had || (drove_reserve_labels(&router->heap, &field->labels, had, count) &&
                            drove_reserve_search(&router->heap, &field->search, count));
}

static DynamicArray *list_for(drove_router *router, uint32_t target) {
    return target == NO_TARGET ? &router->exact_fields : &router->fields;
}

Field *drove_new_field(drove_router *router, Roadmap *roadmap, uint32_t target) {
    DynamicArray *list = list_for(router, target);
    if (!drove_heap_reserve(&router->heap, &list->items, &list->capacity, list->count + 1,
                            sizeof(Field *)))
        return NULL;
    Field *field = drove_heap_allocate(&router->heap, sizeof *field);
    if (!field) return NULL;
    *field = (Field){.roadmap = roadmap, .target = target};
    ((Field **)list->items)[list->count++] = field;
    if (drove_reserve_field(router, field, max_u32(roadmap->labelled, 1))) return field;
    drove_free_field(router, field);
    return NULL;
}

void drove_free_field(drove_router *router, Field *field) {
    if (!field) return;
    DynamicArray *list = list_for(router, field->target);
    Field **fields = list->items;
    uint32_t at = --list->count;
    while (fields[at] != field) at--;
    memmove((void *)(fields + at), (void *)(fields + at + 1), (list->count - at) * sizeof(Field *));
    drove_free_search(&router->heap, &field->search);
    drove_heap_free(&router->heap, field->labels);
    drove_heap_free(&router->heap, field);
}

static void serve(Field *field) {
    Label *old = field->labels;
    field->labels = field->search.labels;
    field->search.labels = old;
    field->served = field->sought;
    field->sought.world = 0;
    field->work = 0;
}

void drove_fill_field(drove_router *router, Field *field, Destination destination) {
    const Outlook outlook = animals_outlook(field->roadmap);
    Work work = {0, NO_WORK_LIMIT};
    field->sought.world = router->world;
    drove_begin_search(&field->search, &outlook, destination, &work);
    drove_search_on(&field->search, &outlook, &work);
    serve(field);
}

static struct Edition edition_now(const drove_router *router, const Field *field) {
    const Target *target = &router->targets.all[field->target];
    bool sees_delays = outlook_towards(router, target).crowd || router->site.conditional_gates;
    return (struct Edition){router->world, mark_of_goal(router, target->goal),
                            (uint32_t)(router->steps / steps_per_round(router)), sees_delays};
}

static Request request_of(const drove_router *router, const Field *field) {
    const struct Edition now = edition_now(router, field);
    const struct Edition *had = &field->served;
    if (had->world != now.world || had->goal_mark != now.goal_mark) return URGENT;
    return field->sought.world || (had->round != now.round && (had->saw_delays || now.saw_delays))
               ? ROUTINE
               : NO_REQUEST;
}

static uint64_t work_to_fill(const Roadmap *roadmap) {
    enum { USUAL_LEGS = 14, TO_BEGIN = 5000 };
    return TO_BEGIN +
           (uint64_t)roadmap->live_count * (WORK_PER_WAYPOINT + USUAL_LEGS * WORK_PER_LEG);
}

enum { MAX_JOBS = 256 };

typedef struct Jobs {
    const drove_router *router;
    Field *fields[MAX_JOBS];
    uint64_t work[MAX_JOBS];
    uint32_t count;
} Jobs;

static void work_on_fields(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const Jobs *jobs = context;
    const drove_router *router = jobs->router;
    for (uint32_t j = begin; j < end; j++) {
        Field *field = jobs->fields[j];
        const Outlook outlook = outlook_towards(router, &router->targets.all[field->target]);
        Work work = {0, jobs->work[j]};
        if (!field->sought.world) {
            field->sought = edition_now(router, field);
            drove_begin_search(&field->search, &outlook,
                               destination_of_target(router, &router->targets.all[field->target]),
                               &work);
        }
        field->work += (uint32_t)(jobs->work[j] / WORK_UNIT);
        if (drove_search_on(&field->search, &outlook, &work)) serve(field);
    }
}

/* They take turns, and a large share is split so that several workers can take it. Returns how many
 * it worked on. */
static uint32_t work_on(drove_router *router, drove_flock *flock, Request request, uint64_t work) {
    enum { WORTH_A_WORKER = 200000, WORKERS = 8, SMALL = 50000 };
    Field *const *fields = router->fields.items;
    const uint32_t count = router->fields.count;
    uint32_t due = 0;
    for (uint32_t f = 0; f < count; f++) due += request_of(router, fields[f]) == request;
    if (!due) return 0;
    const uint64_t each = work / min_u32(due, WORKERS) + WORTH_A_WORKER;
    Jobs jobs;
    jobs.router = router;
    jobs.count = 0;
    const uint32_t first = (uint32_t)(splitmix64(router->steps / TALLIES_PER_MAP) % count);
    for (uint32_t n = 0; n < count && work && jobs.count < MAX_JOBS; n++) {
        Field *field = fields[(first + n) % count];
        if (request_of(router, field) != request) continue;
        const uint64_t all = work_to_fill(field->roadmap);
        const uint64_t done = (uint64_t)field->work * WORK_UNIT;
        const uint64_t left = done < all - all / 4 ? all - done : all / 4;
        uint64_t share = work < each ? work : each;
        /* A goal that keeps moving would take a whole search in every step. */
        if (field->served.world == router->world && work != NO_WORK_LIMIT &&
            share > all / 4 + SMALL)
            share = all / 4 + SMALL;
        jobs.fields[jobs.count] = field;
        jobs.work[jobs.count++] = share < 2 * left ? share : 2 * left;
        work -= share < left ? share : left;
    }
    if (flock && jobs.count > 1)
        drove_flock_parallel_for(flock, jobs.count, 1, work_on_fields, &jobs);
    else
        work_on_fields(&jobs, 0, jobs.count, 0);
    return jobs.count;
}

void drove_renew_fields(drove_router *router, drove_flock *flock, uint64_t work) {
    while (work_on(router, flock, URGENT, work) && work == NO_WORK_LIMIT) continue;
}

/* A small part of the step's own time. With few travellers and many fields it is more, since they
 * would otherwise make for a gate long after it had shut. */
Budget drove_budget_for(const drove_router *router, uint32_t travellers) {
    enum { LEAST_URGENT = 120000, URGENT_EACH = 10, LEAST_ROUTINE = 60000, ROUTINE_EACH = 1 };
    const double longest_wait = 5; /* s */
    double all = 0;
    for (uint32_t f = 0; f < router->fields.count; f++)
        all += (double)work_to_fill(((Field *const *)router->fields.items)[f]->roadmap);
    const double usual_steps = router->step_seconds * 30;
    Budget budget = {{0}};
    budget.work[ROUTINE] =
        (uint64_t)(usual_steps * fmax(LEAST_ROUTINE, ROUTINE_EACH * (double)travellers));
    budget.work[URGENT] =
        (uint64_t)fmax(usual_steps * fmax(LEAST_URGENT, URGENT_EACH * (double)travellers),
                       all * router->step_seconds / longest_wait);
    return budget;
}

void drove_begin_routing(drove_router *router, drove_flock *flock, Budget budget) {
    uint64_t *demand = router->demand[turn_now(router)];
    drove_renew_fields(router, flock, budget.work[URGENT]);
    work_on(router, flock, ROUTINE, budget.work[ROUTINE]);
    for (Request request = ROUTINE; request < REQUESTS; request++) {
        router->admitted[request] =
            demand[request] > budget.work[request]
                ? (float)((double)budget.work[request] / (double)demand[request])
                : 1;
        demand[request] = 0;
    }
}

/* The versions in the legs' memos would come round again after some days. */
static void forget_delays(drove_router *router) {
    for (uint32_t r = 0; r < router->roadmaps.count; r++) {
        const Roadmap *roadmap = ((Roadmap **)router->roadmaps.items)[r];
        for (uint32_t l = 0; l < roadmap->leg_count; l++) roadmap->legs[l].delay = 0;
    }
    router->crowd.version = 1;
}

void drove_end_routing(drove_router *router) {
    uint64_t *demand = router->demand[turn_now(router)];
    for (Desk *desk = router->desks; desk && desk < router->desks + router->desk_count; desk++) {
        for (Request request = ROUTINE; request < REQUESTS; request++) {
            demand[request] += desk->demand[request];
            desk->demand[request] = 0;
        }
    }
    drove_blend_congestion(&router->crowd, (uint32_t)(router->steps % steps_per_round(router)),
                           steps_per_round(router));
    if (router->crowd.version >> (32 - MEMO_BITS)) forget_delays(router);
    router->steps++;
}
