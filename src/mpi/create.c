/* Making a flock, and ending it. */
#include "create.h"

#include "balance.h"
#include "bands.h"
#include "base/errors.h"
#include "base/sized.h"
#include "exchange.h"
#include "processors.h"
#include "records.h"

#include <string.h>

static void take_options(Part *part, const drove_options *hosts) {
    drove_options *options = &part->options;
    drove_error error;
    drove_options_init(options, sizeof *options);
    if (hosts &&
        !drove_note_status(
            part, drove_import_sized(options, SIZED(drove_options), hosts, hosts->size, &error),
            &error))
        return;
    options->size = sizeof *options;
    options->fixed_grid = 1;
    bool has_walls = isfinite(options->min_x) || isfinite(options->max_x) ||
                     isfinite(options->min_y) || isfinite(options->max_y) ||
                     isfinite(options->min_z) || isfinite(options->max_z);
    if (has_walls && !options->fixed_origin)
        drove_note_failure(part, DROVE_UNSUPPORTED, "across ranks, walls need fixed_origin");
    if (options->extra_columns || options->skin != 0)
        drove_note_failure(
            part, DROVE_UNSUPPORTED,
            "across ranks, a flock has no arrays to show, so no extra columns or skin");
    if (options->device)
        drove_note_failure(part, DROVE_UNSUPPORTED, "across ranks, a flock cannot be on a device");
    if (!options->allocate == !options->release)
        part->heap =
            (Heap){options->allocate, options->release, options->allocator_context, 0, NULL};
}

static void take_profiles(Part *part, const drove_profile *hosts, size_t count) {
    drove_error error;
    if (hosts &&
        !drove_note_status(part, drove_flock_set_profiles(part->own, hosts, count, &error), &error))
        return;
    part->profile_count = hosts ? (uint32_t)count : 1;
    part->profiles = drove_heap_allocate(&part->heap, part->profile_count * sizeof *hosts);
    if (!part->profiles)
        drove_note_failure(part, DROVE_OUT_OF_MEMORY, "no memory for the profiles");
    for (size_t p = 0; part->profiles && p < part->profile_count; p++) {
        drove_profile_init(&part->profiles[p], sizeof *hosts);
        if (hosts)
            drove_import_sized(&part->profiles[p], SIZED(drove_profile),
                               (const char *)hosts + p * hosts->size, hosts->size, NULL);
        part->profiles[p].size = sizeof *hosts;
    }
    if (is_valid(part))
        drove_note_status(
            part,
            drove_flock_set_profiles(part->border, part->profiles, part->profile_count, &error),
            &error);
}

static void make_flocks(Part *part, uint32_t processors) {
    drove_options options = part->options;
    drove_error error;
    options.capacity = 0;
    /* A whole flock judges the options, and says how many threads it would take. */
    drove_flock *whole;
    if (!drove_note_status(part, drove_flock_create(&options, &whole, &error), &error)) return;
    drove_stats stats;
    drove_flock_stats(whole, &stats, sizeof stats);
    drove_flock_destroy(whole);
    if (!options.threads) options.threads = min_u32(stats.threads, processors);
    options.fixed_origin = 1;
    drove_note_status(part, drove_flock_create(&options, &part->border, &error), &error);
    options.capacity = part->options.capacity;
    drove_note_status(part, drove_flock_create(&options, &part->own, &error), &error);
}

/* A checkpoint holds it, so a later field may count only where it is not at its default. */
static uint64_t digest_of(const Part *part, bool is_of_first_release) {
    const float first_time_gap = 0.1f; /* s: the default then */
    drove_profile usual;
    drove_profile_init(&usual, sizeof usual);
    const drove_options *o = &part->options;
    const double world[] = {o->dimensions,
                            o->budget,
                            (double)o->fixed_origin,
                            (double)o->contact_passes,
                            o->min_x,
                            o->min_y,
                            o->min_z,
                            o->max_x,
                            o->max_y,
                            o->max_z,
                            o->wrap_x,
                            o->wrap_y,
                            o->wrap_z};
    uint64_t digest = 0;
    for (size_t n = 0; n < sizeof world / sizeof *world; n++)
        digest = splitmix64(digest ^ bits_of_double(world[n]));
    for (const drove_profile *p = part->profiles; p < part->profiles + part->profile_count; p++) {
        const float time_gap =
            is_of_first_release && p->time_gap == usual.time_gap ? first_time_gap : p->time_gap;
        const float values[] = {
            p->sight,         p->space,      p->view_degrees,   p->cohesion,
            p->alignment,     p->separation, p->max_speed,      p->max_acceleration,
            (float)p->driven, p->min_speed,  p->responsiveness, p->look_ahead,
            time_gap,         p->crowding,   p->keep_right};
        for (size_t n = 0; n < sizeof values / sizeof *values; n++)
            digest = splitmix64(digest ^ bits_of_float(values[n]));
    }
    return digest;
}

static void make_lists(Part *part) {
    const drove_options *options = &part->options;
    size_t ranks = part->division.ranks;
    part->division = (Division){part->division.ranks,
                                options->dimensions,
                                {(float)options->wrap_x, (float)options->wrap_y,
                                 options->dimensions == 3 ? (float)options->wrap_z : 0},
                                drove_heap_allocate(&part->heap, ranks * sizeof(Cut))};
    part->weights = drove_heap_allocate(&part->heap, 3 * ranks * AXES * sizeof(double));
    if (!part->division.cuts || !part->weights)
        drove_note_failure(part, DROVE_OUT_OF_MEMORY, "no memory for a list of the ranks");
    else
        memset(part->division.cuts, 0, ranks * sizeof(Cut));
    drove_make_traffic(part, &part->ghosts);
    drove_make_traffic(part, &part->movers);
}

static void free_contents(Part *part) {
    Bands *bands = &part->bands;
    void *blocks[] = {part->profiles,   part->division.cuts,     part->weights,
                      part->handles.at, part->border_handles.at, part->places.at,
                      part->samples.at, bands->spans.at,         bands->sent.at,
                      bands->facing.at, bands->behind.at};
    for (size_t b = 0; b < sizeof blocks / sizeof *blocks; b++)
        drove_heap_free(&part->heap, blocks[b]);
    drove_free_traffic(part, &part->ghosts);
    drove_free_traffic(part, &part->movers);
    drove_flock_destroy(part->own);
    drove_flock_destroy(part->border);
    MPI_Comm_free(&part->communicator);
}

static void expect_equal_settings(Part *part) {
    part->digest = digest_of(part, false);
    part->first_digest = digest_of(part, true);
    uint64_t greatest[2] = {part->digest, ~part->digest};
    drove_reduce(part, greatest, 2, MPI_UINT64_T, MPI_BOR);
    if (greatest[0] != ~greatest[1])
        drove_note_failure(part, DROVE_BAD_INPUT,
                           "the ranks were given different profiles or options");
}

drove_status drove_mpi_create(MPI_Comm communicator, const drove_options *options,
                              const drove_profile *profiles, size_t profile_count,
                              drove_mpi_flock **flock, drove_error *error) {
    int is_started, is_ended, rank, ranks;
    if (flock) *flock = NULL;
    MPI_Initialized(&is_started);
    MPI_Finalized(&is_ended);
    if (!is_started || is_ended)
        return drove_fail(error, DROVE_BAD_INPUT, "MPI is not running: call MPI_Init_thread first");
    if (communicator == MPI_COMM_NULL) return drove_fail_null(error, "the communicator");
    Part part = {0};
    MPI_Comm_dup(communicator, &part.communicator);
    /* There is no way on from a message that was lost. */
    MPI_Comm_set_errhandler(part.communicator, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(part.communicator, &rank);
    MPI_Comm_size(part.communicator, &ranks);
    part.rank = (uint32_t)rank;
    part.division.ranks = (uint32_t)ranks;
    uint32_t processors = drove_share_of_processors(part.communicator);
    if (!flock) drove_note_failure(&part, DROVE_BAD_INPUT, "flock is NULL");
    take_options(&part, options);
    if (is_valid(&part)) make_flocks(&part, processors);
    if (is_valid(&part)) take_profiles(&part, profiles, profile_count);
    if (is_valid(&part)) make_lists(&part);
    Part *made = drove_heap_allocate(&part.heap, sizeof *made);
    if (!made) drove_note_failure(&part, DROVE_OUT_OF_MEMORY, "no memory for the flock");
    if (drove_agree(&part, 0) == 0) expect_equal_settings(&part);
    if (is_valid(&part) && made && flock) {
        *made = part;
        *flock = made;
        return DROVE_OK;
    }
    drove_heap_free(&part.heap, made);
    free_contents(&part);
    return drove_take_status(&part, error);
}

void drove_mpi_destroy(drove_mpi_flock *flock) {
    if (!flock) return;
    free_contents(flock);
    Heap heap = flock->heap;
    drove_heap_free(&heap, flock);
}

/* ---- Filling it ---- */

void drove_expect_empty(Part *part) {
    if (part->agents) drove_note_failure(part, DROVE_BAD_INPUT, "the flock has its agents already");
}

/* The grid follows the largest body that a flock has ever held, and must be the same in all. */
static void widen_grid(Part *part) {
    const float zero = 0;
    const uint32_t id = 0;
    drove_handle handle;
    drove_agents body = {
        .size = sizeof body,
        .count = 1,
        .position = drove_floats3(&zero, &zero, part->division.dimensions == 3 ? &zero : NULL, 0),
        .id = drove_strided(&id, 0),
        .radius = drove_strided(&part->max_radius, 0),
        .handle = drove_strided(&handle, 0)};
    drove_error error;
    if (drove_note_status(part, drove_flock_add(part->own, &body, &error), &error))
        drove_note_status(part, drove_flock_remove(part->own, &handle, 1, &error), &error);
}

/* The flock must be binned. docs/rules.md says how far a part must see. */
static void choose_range(Part *part) {
    const double rounding = 1.001;
    const double drift_share = 0.4; /* of the range: more means fewer handovers, but more ghosts */
    const double *period = part->division.period;
    double reach = 3.0 * part->max_radius;
    for (uint32_t p = 0; p < part->profile_count; p++)
        reach = fmax(reach, fmaxf(part->profiles[p].sight, part->profiles[p].space));
    if (part->options.budget) {
        drove_stats grid;
        drove_flock_stats(part->own, &grid, sizeof grid);
        reach =
            4 * fmax(fmax(reach, 4.0 * grid.cell_width), fmax(grid.cell_height, grid.cell_depth));
    }
    part->range = rounding * reach + 0x1p-21 * fmax(fmax(period[0], period[1]), period[2]);
    part->drift = drift_share * reach;
}

void drove_settle_in(Part *part, const Words *records) {
    if (is_valid(part) && part->max_radius > 0) widen_grid(part);
    drove_unpack(part, part->own, records->at, records->count / words_in_record(part->fields),
                 UINT32_MAX, &part->handles);
    drove_flock_bin(part->own);
    choose_range(part);
    if (drove_agree(part, 0) == 0) drove_move_borders(part, true);
    if (drove_agree(part, 0) == 0) drove_hand_over(part);
    /* One rank may have held them all. */
    drove_heap_free(&part->heap, part->movers.out.at);
    part->movers.out = (Words){0};
    if (is_valid(part)) return;
    drove_flock_remove(part->own, handles_in(&part->handles), part->handles.count / 2, NULL);
    part->handles.count = 0;
    part->agents = part->steps = 0;
}
