/* Adds, writes and reads the agents of a resident flock. */
#include "api/batches.h"
#include "api/ids.h"
#include "api/inspect.h"
#include "api/profiles.h"
#include "api/remove.h"
#include "api/transfer.h"
#include "api/validate.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "step.h"

size_t drove_flock_count(const drove_flock *flock) {
    return flock->holds_host_copy ? 0 : flock->storage.count - flock->storage.removed;
}

static void find_places(void *context, Range range, uint32_t worker) {
    (void)worker;
    const Storage *storage = context;
    for (uint32_t i = range.begin; i < range.end; i++) storage->place[storage->front.index[i]] = i;
}

static void update_places(Storage *storage) {
    if (!storage->places_are_current) for_each_chunk(storage, storage->count, find_places, storage);
    storage->places_are_current = true;
}

drove_status drove_flock_locate(drove_flock *flock, const drove_handle *handles, size_t count,
                                uint32_t *places, drove_arrays *arrays, size_t size,
                                drove_error *error) {
    if (!flock || !arrays) return drove_fail_null(error, flock ? "arrays" : "flock");
    if (count && !(handles && places))
        return drove_fail_null(error, handles ? "places" : "handles");
    drove_status status = drove_check_handles(flock, handles, count, error);
    if (status != DROVE_OK) return status;
    Storage *storage = &flock->storage;
    will_change_columns(storage, agent_columns(storage));
    if (count) update_places(storage);
    for (size_t n = 0; n < count; n++) places[n] = storage->place[index_of(storage, handles[n])];
    drove_arrays own = drove_arrays_of(flock, flock->stage, storage);
    own.count += storage->removed;
    if (drove_export_sized(arrays, size, &own, sizeof own) == DROVE_OK) return DROVE_OK;
    return drove_fail(error, DROVE_UNSUPPORTED, "size is not that of this library's drove_arrays");
}

typedef enum Direction { INTO_FLOCK, BACK_INTO_FLOCK, OUT_OF_FLOCK } Direction;

typedef struct Transfer {
    const drove_flock *flock;
    const drove_agents *agents;
    const drove_handle *handles; /* or NULL for consecutive indices */
    uint32_t first_index;
    Direction direction;
} Transfer;

static void transfer_range(void *context, Range range, uint32_t worker) {
    const Transfer *transfer = context;
    const drove_flock *flock = transfer->flock;
    uint32_t entries[INDEX_MAP_LENGTH], places[INDEX_MAP_LENGTH];
    for (uint32_t first = range.begin; first < range.end; first += INDEX_MAP_LENGTH) {
        uint32_t count = min_u32(range.end - first, INDEX_MAP_LENGTH);
        for (uint32_t n = 0; transfer->handles && n < count; n++)
            places[n] =
                flock->storage.place[index_of(&flock->storage, transfer->handles[first + n])];
        IndexMap map = {counting_from(entries, first, count),
                        transfer->handles ? places
                                          : flock->storage.place + transfer->first_index + first,
                        count};
        if (transfer->direction == OUT_OF_FLOCK)
            drove_export(flock, transfer->agents, map);
        else if (drove_import(flock, transfer->agents, map,
                              transfer->direction == INTO_FLOCK ? KEEPING_HEADING : AS_STORED))
            flock->storage.tallies[worker].changed_an_id = true;
    }
}

static void run_transfer(drove_flock *flock, Transfer transfer) {
    uint32_t count = (uint32_t)transfer.agents->count;
    if (transfer.handles && transfer.direction == INTO_FLOCK)
        transfer_range(&transfer, (Range){0, count}, 0); /* in order: the last of a repeat wins */
    else
        for_each_chunk(&flock->storage, count, transfer_range, &transfer);
}

/* Those that a read or a write of this batch touches. */
static ColumnSet columns_behind(const drove_flock *flock, const drove_agents *agents) {
    ColumnSet columns = drove_columns_for(flock, agents);
    if (!agents->radius.data) columns &= ~COLUMN_BIT(COLUMN_RADIUS);
    if (gives_wanted(agents)) columns |= COLUMN_BIT(COLUMN_HAS_WANTED);
    if (agents->position.x) columns |= POSITION_COLUMNS;
    if (agents->velocity.x || agents->heading.x) columns |= VELOCITY_COLUMNS;
    return agents->seen.data ? columns | COLUMN_BIT(COLUMN_SEEN) : columns;
}

static void transfer_existing(drove_flock *flock, const drove_handle *handles,
                              const drove_agents *agents, Direction direction) {
    Storage *storage = &flock->storage;
    if (!handles) drove_compact(flock);
    if (storage->mirror && direction == OUT_OF_FLOCK)
        fetch_columns(storage, columns_behind(flock, agents));
    else if (storage->mirror)
        will_change_columns(storage, columns_behind(flock, agents));
    update_places(storage);
    drove_watch_ids(storage);
    run_transfer(flock, (Transfer){flock, agents, handles, 0, direction});
    if (drove_ids_changed(storage)) drove_storage_forget_cells(storage);
}

static drove_status check_selection(const drove_flock *flock, const drove_handle *handles,
                                    size_t count, drove_error *error) {
    if (handles) return drove_check_handles(flock, handles, count, error);
    if (count == drove_flock_count(flock)) return DROVE_OK;
    return drove_fail(error, DROVE_BAD_INPUT,
                      "count is %zu, but with no handles it must be the flock's size, %zu", count,
                      drove_flock_count(flock));
}

static drove_status append_agents(drove_flock *flock, const drove_agents *agents,
                                  Direction direction, drove_error *error) {
    Storage *storage = &flock->storage;
    uint32_t count = (uint32_t)agents->count;
    if (count == 0) return DROVE_OK;
    if (!agents->position.x)
        return drove_fail(error, DROVE_BAD_INPUT, "new agents need a position");
    if (drove_flock_count(flock) + count > DROVE_MAX_AGENTS)
        return drove_fail(error, DROVE_BAD_INPUT, "a flock holds at most %u agents",
                          DROVE_MAX_AGENTS);
    if (storage->front.id && !agents->id.data)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the flock has been given ids, so new agents need them too");
    float max_radius = flock->holds_host_copy ? 0 : flock->max_radius;
    drove_status status = drove_check_profiles_fit(flock, error);
    if (status == DROVE_OK) status = drove_validate(flock, agents, &max_radius, error);
    if (status != DROVE_OK) return status;
    if (flock->holds_host_copy || flock->storage.removed >= storage->count / COMPACT_AT_ONE_IN)
        drove_compact(flock);
    status = drove_check_new_ids(flock, agents, error);
    bool mixes_wanted =
        gives_wanted(agents) ? !flock->avoids && drove_flock_count(flock) : flock->avoids;
    if (status == DROVE_OK)
        status = drove_reserve_agents(flock, storage->count + count, agents, mixes_wanted, error);
    if (status != DROVE_OK) return status;

    if (direction == INTO_FLOCK)
        drove_centre_for_adding(&flock->origin, storage, &agents->position, &agents->id, count);
    Range added = {storage->count, storage->count + count};
    drove_storage_append(&flock->storage, count);
    if (storage->front.has_wanted)
        memset(storage->front.has_wanted + added.begin, 0, count * sizeof(uint32_t));
    drove_issue_handles(&flock->storage, added);
    run_transfer(flock, (Transfer){flock, agents, NULL, added.begin, direction});
    drove_agents new_handles = {.count = count, .handle = agents->handle};
    if (agents->handle.data)
        run_transfer(flock, (Transfer){flock, &new_handles, NULL, added.begin, OUT_OF_FLOCK});
    flock->origin.placed_since_check += count;
    flock->sizes.are_equal &= !agents->radius.data;
    flock->max_radius = max_radius;
    flock->avoids |= gives_wanted(agents);
    flock->stage = STAGE_CHANGED;
    return DROVE_OK;
}

static drove_status add_agents(drove_flock *flock, const drove_handle *handles,
                               const drove_agents *agents, drove_error *error) {
    (void)handles;
    return append_agents(flock, agents, INTO_FLOCK, error);
}

static drove_status check_stored(const drove_flock *flock, const drove_agents *agents,
                                 drove_error *error) {
    if (agents->heading.x)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "a stored velocity holds the heading, so leave that absent");
    for (size_t n = 0; flock->world.wraps && agents->position.x && n < agents->count; n++)
        for (uint32_t axis = 0; axis < AXES; axis++) {
            float at = (float)part_of(read_point(&agents->position, n), axis);
            float period = (float)part_of(flock->world.period, axis);
            if (period > 0 && !(at >= 0 && at <= period))
                return blame(
                    drove_refuse_item(error, "agent", n, " lies outside the wrapped world"), error,
                    DROVE_FAULT_AGENT, n);
        }
    return DROVE_OK;
}

static drove_status restore_agents(drove_flock *flock, const drove_handle *handles,
                                   const drove_agents *agents, drove_error *error) {
    (void)handles;
    drove_status status = check_stored(flock, agents, error);
    return status == DROVE_OK ? append_agents(flock, agents, BACK_INTO_FLOCK, error) : status;
}

static drove_status write_agents(drove_flock *flock, const drove_handle *handles,
                                 const drove_agents *agents, drove_error *error) {
    drove_status status = check_selection(flock, handles, agents->count, error);
    if (status != DROVE_OK || agents->count == 0) return status;
    float max_radius = flock->max_radius;
    status = drove_validate(flock, agents, &max_radius, error);
    if (status == DROVE_OK) status = drove_check_changed_ids(flock, handles, agents, error);
    bool mixes_wanted = gives_wanted(agents) && !flock->avoids && handles;
    if (status == DROVE_OK)
        status = drove_reserve_agents(flock, flock->storage.count, agents, mixes_wanted, error);
    if (status != DROVE_OK) return status;
    if (agents->position.x && agents->count > drove_flock_count(flock) / 2) {
        drove_move_origin(&flock->origin, &flock->storage,
                          drove_origin_for(&flock->origin, flock->origin.at, &agents->position,
                                           (uint32_t)agents->count));
        flock->storage.mostly_unsorted = true;
    }
    transfer_existing(flock, handles, agents, INTO_FLOCK);
    if (agents->position.x) flock->origin.placed_since_check += agents->count;
    bool grid_changes = agents->radius.data || (gives_wanted(agents) && !flock->avoids);
    bool keeps_order = !agents->position.x && !agents->id.data && !grid_changes;
    flock->sizes.are_equal &= !agents->radius.data;
    flock->max_radius = max_radius;
    flock->avoids |= gives_wanted(agents);
    flock->stage = is_binned(flock) && keeps_order ? STAGE_BINNED : STAGE_CHANGED;
    return DROVE_OK;
}

static drove_status read_agents(drove_flock *flock, const drove_handle *handles,
                                const drove_agents *agents, drove_error *error) {
    drove_status status = check_selection(flock, handles, agents->count, error);
    if (status == DROVE_OK && agents->count)
        transfer_existing(flock, handles, agents, OUT_OF_FLOCK);
    return status;
}

typedef drove_status (*BatchCall)(drove_flock *, const drove_handle *, const drove_agents *,
                                  drove_error *);

static drove_status call_on_batch(BatchCall call, drove_flock *flock, const drove_handle *handles,
                                  const drove_agents *given, drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    drove_agents agents;
    drove_status status =
        drove_import_agents_struct(&agents, given, flock->world.dimensions, error);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    status = call(flock, handles, &agents, error);
    drove_float_mode_leave(mode);
    return status == DROVE_OK ? device_status(&flock->storage, error) : status;
}

drove_status drove_flock_add(drove_flock *flock, const drove_agents *agents, drove_error *error) {
    return call_on_batch(add_agents, flock, NULL, agents, error);
}

drove_status drove_flock_restore(drove_flock *flock, const drove_agents *agents,
                                 drove_error *error) {
    return call_on_batch(restore_agents, flock, NULL, agents, error);
}

drove_status drove_flock_write(drove_flock *flock, const drove_handle *handles,
                               const drove_agents *agents, drove_error *error) {
    return call_on_batch(write_agents, flock, handles, agents, error);
}

drove_status drove_flock_read(drove_flock *flock, const drove_handle *handles,
                              const drove_agents *agents, drove_error *error) {
    return call_on_batch(read_agents, flock, handles, agents, error);
}
