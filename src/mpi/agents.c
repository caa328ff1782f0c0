/* The host's agents, going in and out. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "base/views.h"
#include "create.h"
#include "ids.h"
#include "origin.h"
#include "records.h"
#include "regions.h"

static drove_status take_agents(drove_agents *own, const drove_agents *hosts, drove_error *error) {
    drove_agents_init(own, sizeof *own);
    if (!hosts) return drove_fail_null(error, "agents");
    drove_status status = drove_import_sized(own, SIZED(drove_agents), hosts, hosts->size, error);
    own->size = sizeof *own;
    if (status != DROVE_OK) return status;
    if (own->handle.data)
        return drove_fail(error, DROVE_UNSUPPORTED, "across ranks, agents have ids and no handles");
    ViewCheck check = {own->count, error, DROVE_OK};
    drove_check_vectors3(&check, "position", &own->position);
    drove_check_values(&check, "id", &own->id, sizeof(uint32_t));
    return check.status;
}

/* A plain flock checks them, and then holds them as the whole would. */
static drove_flock *check_in_a_flock(Part *part, const drove_agents *agents) {
    drove_flock *flock = NULL;
    drove_error error;
    drove_options options = part->options;
    options.capacity = 0;
    if (agents->count && !agents->id.data)
        drove_note_failure(part, DROVE_BAD_INPUT, "across ranks, every agent needs an id");
    if (is_valid(part) &&
        drove_note_status(part, drove_flock_create(&options, &flock, &error), &error) &&
        drove_note_status(
            part, drove_flock_set_profiles(flock, part->profiles, part->profile_count, &error),
            &error))
        drove_note_status(part, drove_flock_add(flock, agents, &error), &error);
    return flock;
}

static void pool_figures(Part *part, const drove_agents *agents, const drove_arrays *arrays) {
    part->agents = agents->count;
    part->fields =
        drove_fields_of(agents->count ? agents : &(drove_agents){0}, part->division.dimensions);
    part->max_radius = 0;
    for (size_t i = 0; arrays->radius && i < arrays->count; i++)
        part->max_radius = fmaxf(part->max_radius, arrays->radius[i]);
    drove_reduce(part, &part->agents, 1, MPI_UINT64_T, MPI_SUM);
    if (agents->count && !arrays->wanted_x) part->fields |= 1u << FIELD_HAS_WANTED;
    drove_reduce(part, &part->fields, 1, MPI_UINT32_T, MPI_BOR);
    if (!(part->fields >> FIELD_WANTED_X & 1)) part->fields &= ~(1u << FIELD_HAS_WANTED);
    drove_reduce(part, &part->max_radius, 1, MPI_FLOAT, MPI_MAX);
}

/* That flock chose an origin by this rank's agents alone, so they are measured again. */
static void measure_from_origin(const Part *part, const drove_agents *agents,
                                const drove_arrays *arrays) {
    const double origin[AXES] = {part->origin.x, part->origin.y, part->origin.z};
    float *const columns[AXES] = {arrays->x, arrays->y, arrays->z};
    for (size_t i = 0; i < arrays->count; i++) {
        Point3 at = read_point(&agents->position, i);
        for (uint32_t axis = 0; axis < AXES; axis++)
            if (columns[axis] && part->division.period[axis] == 0)
                columns[axis][i] = (float)(part_of(at, axis) - origin[axis]);
    }
}

drove_status drove_mpi_add(drove_mpi_flock *flock, const drove_agents *agents, drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    FloatMode mode = drove_float_mode_enter();
    drove_agents own;
    drove_error why;
    drove_expect_empty(flock);
    drove_note_status(flock, take_agents(&own, agents, &why), &why);
    drove_flock *checked = check_in_a_flock(flock, &own);
    Words records = {0};
    bool are_sound = drove_agree(flock, 0) == 0 && drove_ids_differ(flock, &own);
    if (are_sound) {
        const drove_arrays arrays = arrays_of(checked);
        pool_figures(flock, &own, &arrays);
        drove_choose_origin(flock, &own);
        measure_from_origin(flock, &own, &arrays);
        drove_pack(flock, &arrays, NULL, (uint32_t)arrays.count, &records);
    }
    drove_flock_destroy(checked);
    if (are_sound) drove_settle_in(flock, &records);
    drove_heap_free(&flock->heap, records.at);
    drove_float_mode_leave(mode);
    return drove_take_status(flock, error);
}

size_t drove_mpi_count(const drove_mpi_flock *flock) { return drove_flock_count(flock->own); }

drove_status drove_mpi_read(drove_mpi_flock *flock, const drove_agents *agents,
                            drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    drove_agents own;
    drove_status status = take_agents(&own, agents, error);
    if (status == DROVE_OK) status = drove_flock_read(flock->own, NULL, &own, error);
    const drove_vectors positions = own.position;
    const Point3 origin = {flock->origin.x, flock->origin.y, flock->origin.z};
    FloatMode mode = drove_float_mode_enter();
    for (size_t n = 0; status == DROVE_OK && positions.x && n < own.count; n++)
        write_point(&positions, n, point_sum(origin, read_point(&positions, n)));
    drove_float_mode_leave(mode);
    return status;
}

drove_status drove_mpi_write(drove_mpi_flock *flock, const drove_agents *agents,
                             drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    drove_agents own;
    drove_status status = take_agents(&own, agents, error);
    if (status != DROVE_OK) return status;
    if (own.position.x || own.id.data || own.radius.data)
        return drove_fail(error, DROVE_UNSUPPORTED,
                          "across ranks, a position, id or radius cannot be changed");
    if (own.count && drove_fields_of(&own, flock->division.dimensions) & ~flock->fields)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "a field can be changed only if drove_mpi_add was given it");
    return drove_flock_write(flock->own, NULL, &own, error);
}

void drove_mpi_measure(const drove_mpi_flock *flock, drove_mpi_stats *stats, size_t size) {
    drove_stats kernel;
    drove_flock_stats(flock->own, &kernel, sizeof kernel);
    drove_mpi_stats own = flock->stats;
    own.size = size;
    own.agents = flock->agents;
    own.steps = flock->steps;
    own.origin_x = flock->origin.x;
    own.origin_y = flock->origin.y;
    own.origin_z = flock->origin.z;
    own.ranks = flock->division.ranks;
    own.neighbours = flock->ghosts.peer_count;
    own.threads = kernel.threads;
    own.workers = kernel.workers;
    const double origin[AXES] = {own.origin_x, own.origin_y, own.origin_z};
    const Region region = drove_region_of(&flock->division, flock->rank);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        own.min[axis] = origin[axis] + region.low[axis];
        own.max[axis] = origin[axis] + region.high[axis];
    }
    drove_export_sized(stats, size, &own, sizeof own);
}
