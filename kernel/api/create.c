/* Creates and destroys flocks. */
#include "api/profiles.h"
#include "api/world.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "flock.h"

enum { DEFAULT_CONTACT_PASSES = 16 };

static const drove_options default_options = {
    .size = sizeof(drove_options),
    .min_x = -INFINITY,
    .min_y = -INFINITY,
    .max_x = INFINITY,
    .max_y = INFINITY,
    .dimensions = 2,
    .min_z = -INFINITY,
    .max_z = INFINITY,
};

const char *drove_version(void) { return DROVE_VERSION; }

drove_status drove_options_init(drove_options *options, size_t size) {
    drove_options defaults = default_options;
    defaults.size = size;
    return drove_export_sized(options, size, &defaults, sizeof defaults);
}

static drove_status check_options(const drove_options *options, drove_error *error) {
    const struct {
        const char *name;
        size_t value, most;
    } counts[] = {
        {"threads", options->threads, DROVE_MAX_THREADS},
        {"extra_columns", options->extra_columns, DROVE_MAX_EXTRA_COLUMNS},
        {"image_columns", (size_t)options->image_columns, options->extra_columns},
        {"capacity", options->capacity, DROVE_MAX_AGENTS},
        {"fixed_origin", (size_t)options->fixed_origin, 1},
        {"fixed_grid", options->fixed_grid, 1},
        {"contact_passes", (size_t)options->contact_passes, DROVE_MAX_CONTACT_PASSES},
    };
    for (size_t c = 0; c < sizeof counts / sizeof counts[0]; c++)
        if (counts[c].value > counts[c].most)
            return drove_fail(error, DROVE_BAD_INPUT, "%s is %zu; the limit is %zu", counts[c].name,
                              counts[c].value, counts[c].most);
    if (!(options->skin >= 0 && options->skin <= DROVE_MAX_MAGNITUDE))
        return drove_fail(error, DROVE_BAD_INPUT, "skin is %g; it must be from 0 to %g",
                          options->skin, DROVE_MAX_MAGNITUDE);
    bool wraps = options->wrap_x != 0 || options->wrap_y != 0 || options->wrap_z != 0;
    if (options->image_columns && (!options->fixed_grid || options->budget || wraps))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "image_columns needs fixed_grid, no budget and no wrapping");
    if (options->device && (options->budget || options->image_columns))
        return drove_fail(error, DROVE_UNSUPPORTED, "a flock on a device cannot have %s",
                          options->budget ? "a budget" : "image_columns");
    if (options->executor && !options->threads)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "an executor needs `threads`: how many jobs it can run at once");
    if (!options->allocate != !options->release)
        return drove_fail(error, DROVE_BAD_INPUT, "give both allocate and release, or neither");
    if (!drove_isa_name(options->isa))
        return drove_fail(error, DROVE_BAD_INPUT, "isa is %d, which is no drove_isa",
                          (int)options->isa);
    return DROVE_OK;
}

static bool allocate_parts(drove_flock *flock, const drove_options *options) {
    flock->storage.image_columns =
        (Range){options->extra_columns - (uint32_t)options->image_columns, options->extra_columns};
    Heap *heap = &flock->heap;
    uint64_t threads = flock->team.threads;
    ColumnSet columns = columns_in(flock, BASIC_COLUMNS) | (COLUMN_BIT(options->extra_columns) - 1)
                                                               << COLUMN_EXTRA;
    /* A host that states a capacity gets all that removing and adding within it can need. */
    uint32_t capacity = (uint32_t)options->capacity;
    if (capacity) columns |= HANDLE_TABLE;
    capacity += divide_up(capacity, COMPACT_AT_ONE_IN - 1);
    if (threads > 1 && !flock->team.executor) flock->team.process = drove_this_process();
    flock->team.queues = as_scratch(drove_heap_allocate(heap, threads * sizeof(Queue)));
    flock->storage.tallies = drove_heap_allocate(heap, threads * sizeof(Tally));
    flock->sort.first_key = drove_heap_allocate(heap, (threads + 1) * sizeof(uint64_t));
    flock->sort.offsets = drove_heap_allocate(
        heap, threads * offsets_row_length((uint32_t)threads) * sizeof(uint32_t));
    return flock->team.queues && flock->storage.tallies && flock->sort.first_key &&
           flock->sort.offsets && drove_storage_reserve(&flock->storage, heap, capacity, columns) &&
           drove_use_standard_profile(flock);
}

static drove_status create(const drove_options *options, drove_flock **made, drove_error *error) {
    World world;
    drove_status status = drove_world_from(options, &world, error);
    if (status != DROVE_OK) return status;
    drove_isa isa = options->isa;
    const IsaKernels *kernels = drove_kernels_for(&isa, world.dimensions);
    if (!kernels) {
        drove_isa best = DROVE_ISA_BEST;
        drove_kernels_for(&best, world.dimensions);
        return drove_fail(error, DROVE_UNSUPPORTED, "this machine cannot run %s; its best is %s",
                          drove_isa_name(isa), drove_isa_name(best));
    }
    Heap heap = {options->allocate, options->release, options->allocator_context, 0, NULL};
    drove_flock *flock = drove_heap_allocate(&heap, sizeof *flock);
    if (!flock) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for a flock");
    *flock = (drove_flock){
        .world = world,
        .has_fixed_grid = options->fixed_grid != 0,
        .budget = options->budget,
        .skin = world.wraps || options->budget ? 0 : (float)options->skin,
        .contact_passes =
            options->contact_passes ? (uint32_t)options->contact_passes : DEFAULT_CONTACT_PASSES,
        .storage = {.handles = drove_new_handle_table(flock), .team = &flock->team},
        .sort.buffers = &flock->storage.sort,
        .isa = isa,
        .kernels = kernels,
        .heap = heap,
        .team = {.threads = drove_team_size(options->threads, options->executor),
                 .executor = options->executor,
                 .executor_context = options->executor_context},
    };
    flock->heap.ledger = &flock->ledger;
    for (uint32_t axis = 0; axis < world.dimensions; axis++)
        flock->origin.follows[axis] = !options->fixed_origin && part_of(world.period, axis) == 0;
    if (!allocate_parts(flock, options))
        status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for a flock with capacity %zu",
                            options->capacity);
    if (status == DROVE_OK && options->device)
        status = ((const AnyDevice *)options->device)->calls->attach(flock, options->device, error);
    if (status == DROVE_OK)
        *made = flock;
    else
        drove_flock_destroy(flock);
    return status;
}

drove_status drove_flock_create(const drove_options *options, drove_flock **flock,
                                drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    *flock = NULL;
    drove_options own = default_options;
    FloatMode mode = drove_float_mode_enter();
    drove_status status = DROVE_OK;
    if (options)
        status = drove_import_sized(&own, SIZED(drove_options), options, options->size, error);
    if (status == DROVE_OK) status = check_options(&own, error);
    if (status == DROVE_OK) status = create(&own, flock, error);
    drove_float_mode_leave(mode);
    return status;
}

void drove_flock_destroy(drove_flock *flock) {
    if (!flock) return;
    if (flock->storage.mirror) flock->storage.mirror->calls->detach(flock);
    Heap heap = flock->heap;
    drove_heap_free(&heap, flock->table.params);
    drove_heap_free(&heap, flock->id_filter.words);
    drove_heap_free(&heap, flock->storage.block);
    drove_heap_free(&heap, flock->sort.offsets);
    drove_heap_free(&heap, flock->sort.first_key);
    drove_heap_free(&heap, flock->storage.tallies);
    drove_heap_free(&heap, flock->team.queues);
    drove_heap_free(&heap, flock);
}
