/* Makes and destroys a simulation. */
#include "api/create.h"

#include "api/changes.h"
#include "api/timetable.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "dog/dog.h"
#include "isa/kernels.h"
#include "people/measure/measures.h"
#include "sheep/add.h"
#include "sheep/breed.h"
#include "sheep/step.h"

drove_status drove_sim_options_init(drove_sim_options *options, size_t size) {
    drove_sim_options defaults = {
        .size = size, .seed = 1, .step_seconds = 1.0 / 30, .max_substeps = 8};
    return drove_export_sized(options, size, &defaults, sizeof defaults);
}

drove_status drove_take_sim_options(drove_sim_options *options, const drove_sim_options *hosts,
                                    drove_error *error) {
    drove_sim_options_init(options, sizeof *options);
    drove_status status =
        hosts ? drove_import_sized(options, SIZED(drove_sim_options), hosts, hosts->size, error)
              : DROVE_OK;
    options->size = sizeof *options;
    return status;
}

static drove_status check_options(const drove_sim_options *options, drove_error *error) {
    if (!(options->step_seconds >= 0.001 && options->step_seconds <= 0.25))
        return drove_fail(error, DROVE_BAD_INPUT, "the step is %g s; it must be from 0.001 to 0.25",
                          options->step_seconds);
    if (options->ignores_crowd > 1)
        return drove_fail(error, DROVE_BAD_INPUT, "ignores_crowd is %u; it must be 0 or 1",
                          options->ignores_crowd);
    if (options->max_substeps == 0)
        return drove_fail(error, DROVE_BAD_INPUT, "max_substeps must be at least 1");
    if (!(options->grass_span >= 0 && options->grass_span <= WIDEST_GRASS))
        return drove_fail(error, DROVE_BAD_INPUT, "grass_span is %g; it must be from 0 to %g",
                          options->grass_span, WIDEST_GRASS);
    return DROVE_OK;
}

/* Those that would change what a simulation does, and that it cannot honour. */
static drove_status refuse_unused(const drove_options *given, drove_error *error) {
    const struct {
        const char *name;
        bool is_set;
    } fields[] = {
        {"device", given->device != NULL},
        {"budget", given->budget != 0},
        {"dimensions", given->dimensions != 2},
        {"wrap_x", given->wrap_x != 0},
        {"wrap_y", given->wrap_y != 0},
        {"wrap_z", given->wrap_z != 0},
        {"min_x", given->min_x != -INFINITY},
        {"min_y", given->min_y != -INFINITY},
        {"min_z", given->min_z != -INFINITY},
        {"max_x", given->max_x != INFINITY},
        {"max_y", given->max_y != INFINITY},
        {"max_z", given->max_z != INFINITY},
        {"extra_columns", given->extra_columns != 0},
        {"image_columns", given->image_columns != 0},
        {"contact_passes", given->contact_passes != 0},
        {"skin", given->skin != 0},
    };
    for (size_t f = 0; f < sizeof fields / sizeof fields[0]; f++)
        if (fields[f].is_set)
            return drove_fail(error, DROVE_BAD_INPUT,
                              "a simulation cannot use the kernel's option %s, so leave it at its "
                              "default; it takes isa, threads, capacity, an executor and an "
                              "allocator, and its ground gives its walls",
                              fields[f].name);
    return DROVE_OK;
}

static drove_status take_kernel_options(drove_options *kernel, const drove_options *hosts,
                                        drove_error *error) {
    drove_options_init(kernel, sizeof *kernel);
    drove_options given = *kernel;
    drove_status status =
        hosts ? drove_import_sized(&given, SIZED(drove_options), hosts, hosts->size, error)
              : DROVE_OK;
    kernel->isa = given.isa;
    kernel->threads = given.threads;
    kernel->capacity = given.capacity;
    kernel->executor = given.executor;
    kernel->executor_context = given.executor_context;
    kernel->allocate = given.allocate;
    kernel->release = given.release;
    kernel->allocator_context = given.allocator_context;
    kernel->fixed_origin = 1;
    kernel->skin = SKIN;
    kernel->contact_passes = 32; /* for a flock that dogs press into a corner */
    return status == DROVE_OK ? refuse_unused(&given, error) : status;
}

static drove_status make_open_plane(drove_sim *sim, drove_error *error) {
    drove_ground_plan plan;
    drove_ground_plan_init(&plan, sizeof plan);
    plan.allocate = sim->heap.allocate;
    plan.release = sim->heap.release;
    plan.allocator_context = sim->heap.context;
    drove_status status = drove_ground_create(&plan, &sim->own_ground, error);
    sim->ground = sim->own_ground;
    return status;
}

static drove_status allocate_parts(drove_sim *sim, const drove_sim_options *options,
                                   size_t capacity, drove_error *error) {
    drove_status status = sim->ground ? DROVE_OK : make_open_plane(sim, error);
    if (status != DROVE_OK) return status;
    drove_stats stats;
    drove_flock_stats(sim->sheep.flock, &stats, sizeof stats);
    sim->kernels = drove_sim_kernels_for(stats.isa);
    sim->find_surfaces = sim->kernels->find_surfaces;
    sim->list_moves_near_walls = sim->kernels->list_moves_near_walls;
    drove_flock_confine(sim->sheep.flock, drove_move_sheep, drove_confine_pushed_sheep);
    sim->threads = stats.threads;
    sim->dt = (float)sim->step_seconds;
    sim->counters = drove_heap_allocate(&sim->heap, sim->threads * sizeof(WorkerCounters));
    sim->pack = drove_heap_allocate(&sim->heap, sizeof *sim->pack);
    if (sim->pack) *sim->pack = (Pack){0};
    bool has_router = drove_start_router(&sim->router, sim->heap, sim->ground, sim->step_seconds);
    sim->router.owner = &drove_simulation_as_owner;
    sim->router.sim = sim;
    sim->router.ignores_crowd = options->ignores_crowd;
    sim->ground = &sim->router.site.ground;
    if (!sim->counters || !sim->pack || !has_router ||
        !drove_reserve_members(&sim->heap, &sim->sheep, (uint32_t)capacity) ||
        !drove_grass_create(&sim->grass, &sim->heap, sim->ground, options->grass_span))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the simulation");
    memset(sim->counters, 0, sim->threads * sizeof(WorkerCounters));
    Breed breed;
    drove_default_breed(&breed);
    return drove_apply_breed(sim, &breed, error);
}

drove_status drove_sim_create(const drove_sim_options *options, drove_sim **sim,
                              drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    *sim = NULL;
    drove_sim_options own;
    drove_options kernel;
    Population sheep = {.kind = &drove_sheep_kind};
    drove_status status = drove_take_sim_options(&own, options, error);
    if (status == DROVE_OK) status = check_options(&own, error);
    if (status == DROVE_OK) status = take_kernel_options(&kernel, own.kernel, error);
    if (status == DROVE_OK) status = drove_make_flock(&sheep, kernel, own.ground, error);
    if (status != DROVE_OK) return status;

    Heap heap = {kernel.allocate, kernel.release, kernel.allocator_context, 0, NULL};
    drove_sim *made = drove_heap_allocate(&heap, sizeof *made);
    if (!made) {
        drove_flock_destroy(sheep.flock);
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the simulation");
    }
    *made = (drove_sim){.heap = heap,
                        .kernel_options = kernel,
                        .sheep = sheep,
                        .dogs.kind = &drove_dog_kind,
                        .people.kind = &drove_person_kind,
                        .ground = own.ground,
                        .seed = own.seed,
                        .step_seconds = own.step_seconds,
                        .max_substeps = own.max_substeps};
    made->heap.ledger = &made->ledger;
    FloatMode mode = drove_float_mode_enter();
    status = allocate_parts(made, &own, kernel.capacity, error);
    drove_float_mode_leave(mode);
    if (status == DROVE_OK)
        *sim = made;
    else
        drove_sim_destroy(made);
    return status;
}

void drove_sim_destroy(drove_sim *sim) {
    if (!sim) return;
    drove_free_measures(sim);
    drove_free_timetable(sim);
    drove_free_crowd(sim);
    drove_free_pack(sim);
    drove_stop_router(&sim->router);
    Heap heap = sim->heap;
    drove_free_population(&heap, &sim->sheep);
    drove_free_population(&heap, &sim->dogs);
    drove_free_population(&heap, &sim->people);
    drove_areas_free(&sim->pen, &heap);
    void *blocks[] = {sim->grass.full_at, sim->counters, sim->pen_outline.corners,
                      sim->waypoints.corners};
    for (size_t b = 0; b < sizeof blocks / sizeof blocks[0]; b++) drove_heap_free(&heap, blocks[b]);
    drove_ground_destroy(sim->own_ground);
    drove_heap_free(&heap, sim);
}
