/* A step. While the ghosts travel, a rank steps all its own agents as if it were alone. Those who
 * face a border are then stepped again, from where they were, in a small flock with the ghosts.
 * Bodies push one another over any distance, so with them the ranks work in one flock each, and
 * trade after every pass. */
#include "balance.h"
#include "bands.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "exchange.h"
#include "origin.h"
#include "records.h"

#include <string.h>

enum { STEPS_BETWEEN_BALANCING = 32 };

static bool has_bodies(const Part *part) { return part->max_radius > 0; }

/* A flock that was filled from a checkpoint, or has been idle, must round as the whole does. */
static void keep_in_step(const Part *part, drove_flock *flock) {
    if (drove_flock_origin(flock).age != part->steps)
        drove_flock_set_origin(flock, (drove_origin){.age = part->steps}, NULL);
}

/* Its time is not the exchange's. The flock must be binned. */
static void step_own(Part *part, float dt) {
    drove_error error;
    double began = MPI_Wtime();
    double waited = part->stats.waiting_seconds;
    drove_note_status(part, drove_flock_step_with(part->own, dt, NULL, NULL, NULL, &error), &error);
    part->stats.exchange_seconds -= MPI_Wtime() - began - (part->stats.waiting_seconds - waited);
}

static void bin_own(Part *part) {
    double began = MPI_Wtime();
    drove_flock_bin(part->own);
    part->stats.exchange_seconds -= MPI_Wtime() - began;
}

/* Returns 0 once the ghosts are on their way, 1 if agents must be handed over first, or -1. */
static int send_ghosts(Part *part) {
    const drove_arrays arrays = arrays_of(part->own);
    const uint32_t width = words_in_record(part->fields);
    Traffic *ghosts = &part->ghosts;
    bool has_strayed = drove_find_bands(part, &arrays);
    ghosts->out.count = 0;
    drove_pack(part, &arrays, part->bands.sent.at, part->bands.sent.count, &ghosts->out);
    drove_trade_counts(part, ghosts, width);
    int verdict = drove_agree(part, has_strayed);
    if (verdict == 0) drove_begin_trade(part, ghosts, width);
    part->stats.ghosts = ghosts->in.count / width;
    return verdict;
}

static void remove_from(Part *part, drove_flock *flock, Words *handles, uint32_t kept) {
    drove_error error;
    if (handles->count == 2 * kept) return;
    drove_note_status(
        part,
        drove_flock_remove(flock, handles_in(handles) + kept, handles->count / 2 - kept, &error),
        &error);
    handles->count = 2 * kept;
}

/* ---- Points ---- */

static void take_results_from_border(Part *part) {
    const drove_arrays from = arrays_of(part->border);
    const drove_arrays to = arrays_of(part->own);
    const void *const results[] = {from.x, from.y, from.z, from.vx, from.vy, from.vz, from.seen};
    void *const columns[] = {to.x, to.y, to.z, to.vx, to.vy, to.vz, to.seen};
    const Words *facing = &part->bands.facing;
    for (size_t c = 0; c < sizeof columns / sizeof *columns; c++)
        for (uint32_t i = 0; columns[c] && i < from.count; i++)
            if (from.index[i] < facing->count)
                memcpy((uint32_t *)columns[c] + facing->at[from.index[i]],
                       (const uint32_t *)results[c] + i, sizeof(uint32_t));
}

static void step_points(Part *part, float dt) {
    const Bands *bands = &part->bands;
    const drove_arrays before = arrays_of(part->own);
    const uint32_t width = words_in_record(part->fields);
    const bool meets_others = part->ghosts.in.count && bands->facing.count;
    Words *records = &part->movers.out; /* idle until the next handing over */
    records->count = 0;
    if (meets_others) {
        drove_pack(part, &before, bands->facing.at, bands->facing.count, records);
        drove_pack(part, &before, bands->behind.at, bands->behind.count, records);
    }
    step_own(part, dt);
    drove_finish_trade(part, &part->ghosts);
    if (!meets_others) return;
    drove_unpack(part, part->border, records->at, records->count / width, bands->facing.count,
                 &part->border_handles);
    drove_unpack(part, part->border, part->ghosts.in.at, part->ghosts.in.count / width, 0,
                 &part->border_handles);
    keep_in_step(part, part->border);
    drove_error error;
    if (is_valid(part) &&
        drove_note_status(part, drove_flock_step(part->border, dt, &error), &error))
        take_results_from_border(part);
    remove_from(part, part->border, &part->border_handles, 0);
}

/* ---- Bodies ---- */

/* bands.sent holds indices by now, and the other ranks' bodies have the last of those. */
static int share_contacts(void *context, const drove_arrays *arrays, uint32_t *awake, int pushed) {
    Part *part = context;
    Traffic *ghosts = &part->ghosts;
    void *const columns[] = {awake, arrays->x, arrays->y, arrays->z};
    const uint32_t width = 1 + part->division.dimensions;
    const uint32_t *places = part->places.at;
    const size_t first_ghost = arrays->count - (size_t)part->stats.ghosts;
    for (size_t n = 0; n < part->bands.sent.count; n++)
        for (uint32_t c = 0; c < width; c++)
            memcpy(ghosts->out.at + n * width + c,
                   (uint32_t *)columns[c] + places[part->bands.sent.at[n]], sizeof(uint32_t));
    drove_begin_trade(part, ghosts, width);
    drove_reduce(part, &pushed, 1, MPI_INT, MPI_MAX);
    drove_finish_trade(part, ghosts);
    for (size_t n = 0; n < part->stats.ghosts; n++)
        for (uint32_t c = 0; c < width; c++)
            memcpy((uint32_t *)columns[c] + places[first_ghost + n], ghosts->in.at + n * width + c,
                   sizeof(uint32_t));
    return pushed;
}

static void step_bodies(Part *part, float dt) {
    drove_arrays arrays = arrays_of(part->own);
    const uint32_t own_count = (uint32_t)arrays.count;
    Words *sent = &part->bands.sent;
    for (uint32_t n = 0; n < sent->count; n++) sent->at[n] = arrays.index[sent->at[n]];
    drove_finish_trade(part, &part->ghosts);
    drove_unpack(part, part->own, part->ghosts.in.at, (uint32_t)part->stats.ghosts, UINT32_MAX,
                 &part->handles);
    drove_reserve_words(part, &part->places, own_count + part->stats.ghosts);
    if (drove_agree(part, 0) < 0) return;
    drove_flock_bin(part->own);
    arrays = arrays_of(part->own);
    for (uint32_t i = 0; i < arrays.count; i++) part->places.at[arrays.index[i]] = i;
    drove_flock_share_contacts(part->own, share_contacts, part);
    step_own(part, dt);
    drove_flock_share_contacts(part->own, NULL, NULL);
    remove_from(part, part->own, &part->handles, own_count);
}

static void step_together(Part *part, float dt, bool origin_moved) {
    bin_own(part);
    if ((origin_moved || part->steps % STEPS_BETWEEN_BALANCING == 1) &&
        drove_move_borders(part, origin_moved))
        drove_hand_over(part);
    if (!is_valid(part)) return;
    int verdict = send_ghosts(part);
    if (verdict > 0) {
        drove_hand_over(part);
        verdict = is_valid(part) ? send_ghosts(part) : -1;
    }
    if (verdict != 0) return;
    (has_bodies(part) ? step_bodies : step_points)(part, dt);
    drove_agree(part, 0);
}

static void step_alone(Part *part, float dt) {
    double began = MPI_Wtime();
    drove_flock_step(part->own, dt, NULL);
    part->stats.exchange_seconds -= MPI_Wtime() - began;
}

drove_status drove_mpi_step(drove_mpi_flock *flock, float dt, drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    double began = MPI_Wtime();
    FloatMode mode = drove_float_mode_enter();
    float range[2] = {dt, -dt};
    if (!(dt >= 0 && dt <= DROVE_MAX_DT)) range[0] = range[1] = INFINITY;
    drove_reduce(flock, range, 2, MPI_FLOAT, MPI_MAX);
    if (range[0] != -range[1])
        drove_note_failure(flock, DROVE_BAD_INPUT,
                           "dt must be the same on every rank, and from 0 to %g seconds",
                           DROVE_MAX_DT);
    bool origin_moved = is_valid(flock) && dt > 0 && drove_follow_with_origin(flock);
    if (is_valid(flock) && dt > 0) {
        keep_in_step(flock, flock->own);
        if (flock->division.ranks > 1)
            step_together(flock, dt, origin_moved);
        else
            step_alone(flock, dt);
        flock->origin.steps++;
        flock->steps++;
    }
    drove_float_mode_leave(mode);
    flock->stats.exchange_seconds += MPI_Wtime() - began;
    return drove_take_status(flock, error);
}
