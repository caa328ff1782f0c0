#include "api/course.h"

#include "base/errors.h"
#include "base/float_mode.h"
#include "dog/dog.h"
#include "sheep/senses.h"

drove_status drove_sim_set_gate(drove_sim *sim, uint32_t gate, int open, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    return drove_router_set_gate(&sim->router, gate, open, error);
}

drove_router *drove_sim_router(drove_sim *sim) { return &sim->router; }

int drove_sim_gate_is_open(const drove_sim *sim, uint32_t gate) {
    return gate < sim->ground->gate_count && setting_of_gate(&sim->router, gate).is_open;
}

drove_status drove_apply_pen(drove_sim *sim, Outline outline, drove_error *error) {
    Areas pen;
    if (!drove_areas_fill(&pen, &sim->heap, &outline, outline.count > 0) ||
        !drove_renew_goal(sim, outline, sim->waypoints)) {
        drove_areas_free(&pen, &sim->heap);
        drove_heap_free(&sim->heap, outline.corners);
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the pen");
    }
    drove_areas_free(&sim->pen, &sim->heap);
    drove_heap_free(&sim->heap, sim->pen_outline.corners);
    sim->pen = pen;
    sim->pen_outline = outline;
    return DROVE_OK;
}

drove_status drove_sim_set_pen(drove_sim *sim, drove_vectors corners, size_t count,
                               drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    FloatMode mode = drove_float_mode_enter();
    drove_shape shape = {DROVE_FIELD, count, corners, "the pen"};
    Outline outline = {0};
    drove_status status =
        count ? drove_take_area(sim->ground, &sim->heap, &shape, &outline, error) : DROVE_OK;
    if (status == DROVE_OK) status = drove_apply_pen(sim, outline, error);
    drove_float_mode_leave(mode);
    return status;
}

static void count_penned(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const SheepStep *step = context;
    uint32_t count = 0;
    for (uint32_t i = begin; i < end; i++)
        count += is_penned(step->sim, position_of(&step->columns, i));
    step->sim->counters[worker].count += count;
}

size_t drove_sim_penned(drove_sim *sim) {
    if (!has_areas(&sim->pen)) return 0;
    for (uint32_t worker = 0; worker < sim->threads; worker++) sim->counters[worker].count = 0;
    drove_flock_parallel_for(sim->sheep.flock, sim->sheep.count, 0, count_penned,
                             &(SheepStep){.sim = sim, .columns = drove_sheep_columns(sim)});
    size_t count = 0;
    for (uint32_t worker = 0; worker < sim->threads; worker++) count += sim->counters[worker].count;
    return count;
}

drove_status drove_sim_set_waypoints(drove_sim *sim, drove_vectors points, size_t count,
                                     drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    FloatMode mode = drove_float_mode_enter();
    drove_shape shape = {DROVE_FENCE, count, points, "the waypoints"};
    Outline outline;
    drove_status status = drove_take_points(sim->ground, &sim->heap, &shape, &outline, error);
    if (status == DROVE_OK && !sim->pen_outline.count &&
        !drove_renew_goal(sim, sim->pen_outline, outline)) {
        drove_heap_free(&sim->heap, outline.corners);
        status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the waypoints");
    }
    drove_float_mode_leave(mode);
    if (status != DROVE_OK) return status;
    for (Dog *dog = sim->pack->dogs; dog && dog < sim->pack->dogs + sim->dogs.count; dog++)
        if (!dog->policy->needs_path) dog->leg = 0;
    drove_heap_free(&sim->heap, sim->waypoints.corners);
    sim->waypoints = outline;
    return DROVE_OK;
}

int drove_sim_pen_corner(const drove_sim *sim, size_t index, double *x, double *y, double *z) {
    return drove_give_corner(sim->ground, sim->pen_outline, index, x, y, z);
}

int drove_sim_waypoint(const drove_sim *sim, size_t index, double *x, double *y, double *z) {
    if (index >= sim->waypoints.count) return 0;
    return drove_give_corner(sim->ground, (Outline){sim->waypoints.corners + index, 1}, 0, x, y, z);
}
