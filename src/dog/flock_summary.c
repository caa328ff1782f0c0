/* The flock as one body, and the waypoint to drive it to. */
#include "dog/dog.h"

/* Sums are of whole numbers, so that they do not depend on how the flock is divided. */
#define PARTS_PER_METRE 16384

typedef struct Summing {
    const drove_sim *sim;
    SheepColumns columns;
    PlanPoint centre;
} Summing;

static void add_positions(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const Summing *summing = context;
    int64_t x = 0;
    int64_t y = 0;
    for (uint32_t i = begin; i < end; i++) {
        PlanPoint at = in_plan(summing->sim->ground, position_of(&summing->columns, i));
        x += (int64_t)(at.x * PARTS_PER_METRE);
        y += (int64_t)(at.y * PARTS_PER_METRE);
    }
    summing->sim->counters[worker].sum_x += x;
    summing->sim->counters[worker].sum_y += y;
}

static uint64_t greater(uint64_t a, uint64_t b) { return a > b ? a : b; }

/* A squared distance above a place, in one number. */
static void find_farthest(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const Summing *summing = context;
    uint64_t farthest = summing->sim->counters[worker].farthest;
    for (uint32_t i = begin; i < end; i++) {
        Vec offset = plan_offset(summing->centre,
                                 in_plan(summing->sim->ground, position_of(&summing->columns, i)));
        farthest = greater(farthest, (uint64_t)bits_of_float(inner(offset, offset)) << 32 | i);
    }
    summing->sim->counters[worker].farthest = farthest;
}

void drove_summarise_flock(drove_sim *sim) {
    FlockSummary *summary = &sim->pack->summary;
    if (summary->known || !sim->sheep.count) return;
    Summing summing = {sim, drove_sheep_columns(sim), {0, 0}};
    WorkerCounters all = {0};
    WorkerCounters *end = sim->counters + sim->threads;
    for (WorkerCounters *own = sim->counters; own < end; own++) {
        own->sum_x = own->sum_y = 0;
        own->farthest = 0;
    }
    drove_flock_parallel_for(sim->sheep.flock, sim->sheep.count, 0, add_positions, &summing);
    for (const WorkerCounters *own = sim->counters; own < end; own++) {
        all.sum_x += own->sum_x;
        all.sum_y += own->sum_y;
    }
    double parts = (double)PARTS_PER_METRE * sim->sheep.count;
    summing.centre =
        (PlanPoint){(float)((double)all.sum_x / parts), (float)((double)all.sum_y / parts)};
    drove_flock_parallel_for(sim->sheep.flock, sim->sheep.count, 0, find_farthest, &summing);
    for (const WorkerCounters *own = sim->counters; own < end; own++)
        all.farthest = greater(all.farthest, own->farthest);
    Vec farthest = position_of(&summing.columns, (uint32_t)all.farthest);
    Vec centre = drove_lay_point(sim->ground, summing.centre,
                                 surface_at(&sim->ground->mesh, farthest).height);
    *summary = (FlockSummary){true, centre, in_layer_of(sim->ground, centre, farthest)};
}

static Vec waypoint_number(const drove_sim *sim, uint32_t number) {
    return number < sim->waypoints.count ? sim->waypoints.corners[number]
                                         : middle_of(sim->pen.bounds);
}

bool drove_next_waypoint(const drove_sim *sim, Dog *dog, Vec from, Vec *waypoint) {
    uint32_t count = sim->waypoints.count + has_areas(&sim->pen);
    uint32_t beyond = count;
    if (!count) return false;
    while (beyond &&
           !drove_has_straight_path(barriers_of(sim), from,
                                    beside(sim->ground, from, waypoint_number(sim, beyond - 1))))
        beyond--;
    dog->leg = beyond ? beyond - 1 : min_u32(dog->leg, count - 1);
    *waypoint = in_layer_of(sim->ground, from, waypoint_number(sim, dog->leg));
    return true;
}

Vec drove_spot_beyond(const drove_sim *sim, Vec from, Vec direction, float gap) {
    const float margin = 1.5f * DROVE_BODY_RADIUS;
    return along(
        from, direction,
        greatest(drove_raycast(barriers_of(sim), from, direction, gap + margin) - margin, 0));
}
