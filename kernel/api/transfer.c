#include "api/transfer.h"

#include "base/compiler.h"
#include "base/errors.h"
#include "base/views.h"
#include "flock.h"

#include <float.h>

ColumnSet drove_columns_for(const drove_flock *flock, const drove_agents *agents) {
    ColumnSet columns = agents->id.data ? COLUMN_BIT(COLUMN_ID) : 0;
#define NEED_VECTOR(NAME, name) columns |= agents->name.x ? VECTOR_COLUMNS(NAME) : 0;
#define NEED_VALUE(NAME, name, ...) columns |= agents->name.data ? COLUMN_BIT(COLUMN_##NAME) : 0;
    FOR_EACH_OPTIONAL_VECTOR(NEED_VECTOR)
    FOR_EACH_OPTIONAL_VALUE(NEED_VALUE)
    if (gives_wanted(agents)) columns |= WANTED_COLUMNS | COLUMN_BIT(COLUMN_RADIUS);
    return columns_in(flock, columns);
}

drove_status drove_reserve_agents(drove_flock *flock, uint32_t total, const drove_agents *agents,
                                  bool mixes_wanted, drove_error *error) {
    Storage *storage = &flock->storage;
    ColumnSet columns =
        drove_columns_for(flock, agents) | (mixes_wanted ? COLUMN_BIT(COLUMN_HAS_WANTED) : 0);
    drove_status status =
        storage->mirror ? storage->mirror->calls->reserve(storage, total, columns, false, error)
                        : DROVE_OK;
    if (status != DROVE_OK) return status;
    if (!drove_storage_reserve(storage, &flock->heap, total, columns))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %u agents", total);
    if (columns & COLUMN_BIT(COLUMN_HAS_WANTED) && !flock->avoids) {
        will_change_columns(storage, COLUMN_BIT(COLUMN_HAS_WANTED));
        memset(storage->front.has_wanted, 0, storage->count * sizeof(uint32_t));
    }
    return DROVE_OK;
}

static const Point3 zero = {0, 0, 0};

#define PARTS_OF(name) ((VectorColumns){columns->name##_x, columns->name##_y, columns->name##_z})

/* A little under STOPPED_SPEED, so that a velocity that a step left moving still is. */
static bool is_at_rest(Point3 velocity) {
    return squared_length(velocity) < (double)STOPPED_SPEED * STOPPED_SPEED / 2;
}

static Point3 with_length(Point3 a, double length) {
    double squared = squared_length(a);
    if (squared == 0) return zero;
    double scale = length / sqrt(squared);
    return (Point3){a.x * scale, a.y * scale, a.z * scale};
}

/* ---- In ---- */

static void import_positions(const drove_flock *flock, drove_vectors view, IndexMap map) {
    if (!view.x) return;
    const VectorColumns to = positions_in(&flock->storage.front);
    const Point3 origin = flock->origin.at;
    const World world = flock->world;
    for (uint32_t n = 0; n < map.count; n++) {
        Point3 at = wrapped_point(read_point(&view, map.entry[n]), &world);
        set_point(to, map.place[n], point_difference(at, origin));
    }
}

static void import_vectors(drove_vectors view, IndexMap map, VectorColumns to) {
    for (uint32_t n = 0; view.x && n < map.count; n++)
        set_point(to, map.place[n], read_point(&view, map.entry[n]));
}

/* Returns whether any has changed. */
static bool import_ids(drove_values view, IndexMap map, uint32_t *ids) {
    uint32_t changes = 0;
    for (uint32_t n = 0, id; view.data && n < map.count; n++) {
        memcpy(&id, value_at(&view, map.entry[n]), sizeof id);
        changes |= id ^ ids[map.place[n]];
        ids[map.place[n]] = id;
    }
    return changes;
}

static void import_values(drove_values view, IndexMap map, void *column) {
    if (!view.data) return;
    for (uint32_t n = 0; n < map.count; n++)
        memcpy((uint32_t *)column + map.place[n], value_at(&view, map.entry[n]), sizeof(uint32_t));
}

/* Giving a wanted velocity sets the flag, and clearing the flag takes that velocity away. */
static void settle_wanted(const Columns *columns, const drove_agents *agents, IndexMap map) {
    for (uint32_t n = 0; columns->has_wanted && gives_wanted(agents) && n < map.count; n++) {
        uint32_t has_one = word_at(&agents->has_wanted, map.entry[n], 1);
        columns->has_wanted[map.place[n]] = has_one;
        if (!has_one) set_point(wanted_in(columns), map.place[n], zero);
    }
}

/* The heading that an agent at rest is to keep, as a velocity. */
static Point3 kept_heading(const drove_agents *agents, uint32_t entry, Point3 tiny_velocity,
                           Point3 old) {
    if (agents->heading.x)
        return with_length(read_point(&agents->heading, entry), DROVE_REST_SPEED);
    if (squared_length(tiny_velocity) > 0) return with_length(tiny_velocity, DROVE_REST_SPEED);
    return is_at_rest(old) ? old : with_length(old, DROVE_REST_SPEED);
}

static void import_motion(VectorColumns velocities, const drove_agents *agents, IndexMap map,
                          bool keeps_heading) {
    const drove_vectors view = agents->velocity;
    if (!view.x && !agents->heading.x && keeps_heading) return;
    for (uint32_t n = 0; n < map.count; n++) {
        uint32_t entry = map.entry[n];
        Point3 old = keeps_heading ? point_in(velocities, map.place[n]) : zero;
        Point3 velocity = view.x ? read_point(&view, entry) : old;
        if (is_at_rest(velocity)) velocity = kept_heading(agents, entry, velocity, old);
        set_point(velocities, map.place[n], velocity);
    }
}

bool drove_import(const drove_flock *flock, const drove_agents *agents, IndexMap map, Import kind) {
    const Columns *columns = &flock->storage.front;
    if (kind == AS_STORED) {
        import_vectors(agents->position, map, positions_in(columns));
        import_vectors(agents->velocity, map, velocities_in(columns));
    } else {
        import_positions(flock, agents->position, map);
        import_motion(velocities_in(columns), agents, map, kind == KEEPING_HEADING);
    }
#define IMPORT_VECTOR(NAME, name) import_vectors(agents->name, map, PARTS_OF(name));
#define IMPORT_VALUE(NAME, name, ...) import_values(agents->name, map, columns->name);
    FOR_EACH_OPTIONAL_VECTOR(IMPORT_VECTOR)
    FOR_EACH_OPTIONAL_VALUE(IMPORT_VALUE)
    settle_wanted(columns, agents, map);
    return import_ids(agents->id, map, columns->id);
}

void drove_watch_ids(const Storage *storage) {
    for (uint32_t worker = 0; worker < workers_of(storage); worker++)
        storage->tallies[worker].changed_an_id = false;
}

bool drove_ids_changed(const Storage *storage) {
    bool changed = false;
    for (uint32_t worker = 0; worker < workers_of(storage); worker++)
        changed |= storage->tallies[worker].changed_an_id;
    return changed;
}

static void prefetch_entry(const drove_vectors *view, const uint32_t *index, uint32_t place,
                           uint32_t end) {
    enum { AHEAD = 96 };
    PREFETCH((const char *)view->x + index[min_u32(place + AHEAD, end - 1)] * view->stride);
}

static bool import_any_motion(const drove_flock *flock, const drove_agents *agents, Range places) {
    const drove_vectors positions = agents->position;
    const drove_vectors velocities = agents->velocity;
    const Columns *to = &flock->storage.back;
    const uint32_t *index = flock->storage.front.index;
    const Point3 origin = flock->origin.at;
    for (uint32_t i = places.begin; i < places.end; i++) {
        prefetch_entry(&positions, index, i, flock->storage.count);
        Point3 at = read_point(&positions, index[i]);
        Point3 going = read_point(&velocities, index[i]);
        /* Stricter than need be, which only sends a few more calls the long way. */
        if (!(fabs(at.x) + fabs(at.y) + fabs(at.z) <= DROVE_MAX_COORDINATE &&
              squared_length(going) <= DROVE_MAX_MAGNITUDE * DROVE_MAX_MAGNITUDE))
            return false;
        if (is_at_rest(going)) going = with_length(going, DROVE_REST_SPEED);
        set_point(positions_in(to), i, point_difference(wrapped_point(at, &flock->world), origin));
        set_point(velocities_in(to), i, going);
    }
    return true;
}

/* The same bits for floats on an open plane, in two loops of which compilers vectorise the second.
 * False if any agent is nearly at rest or nearly out of range, and so needs the care above. */
static bool import_float_motion(const drove_flock *flock, const drove_agents *agents,
                                Range places) {
    const drove_vectors positions = agents->position;
    const drove_vectors velocities = agents->velocity;
    const uint32_t *index = flock->storage.front.index;
    const uint32_t count = flock->storage.count;
    float *restrict x = flock->storage.back.x;
    float *restrict y = flock->storage.back.y;
    float *restrict vx = flock->storage.back.vx;
    float *restrict vy = flock->storage.back.vy;
    for (size_t i = places.begin; i < places.end; i++) {
        prefetch_entry(&positions, index, (uint32_t)i, count);
        size_t position = index[i] * positions.stride;
        size_t velocity = index[i] * velocities.stride;
        memcpy(x + i, (const char *)positions.x + position, sizeof *x);
        memcpy(y + i, (const char *)positions.y + position, sizeof *y);
        memcpy(vx + i, (const char *)velocities.x + velocity, sizeof *vx);
        memcpy(vy + i, (const char *)velocities.y + velocity, sizeof *vy);
    }
    /* An origin is a multiple of 64 m below 2^30 m, which a float holds exactly. */
    const float origin_x = (float)flock->origin.at.x;
    const float origin_y = (float)flock->origin.at.y;
    uint32_t plain = 1;
    for (size_t i = places.begin; i < places.end; i++) {
        float speed = fabsf(vx[i]) + fabsf(vy[i]);
        plain &= (uint32_t)(fabsf(x[i]) + fabsf(y[i]) < (float)DROVE_MAX_COORDINATE) &
                 (uint32_t)(speed < (float)DROVE_MAX_MAGNITUDE) &
                 (uint32_t)(speed > 2 * STOPPED_SPEED);
        x[i] -= origin_x;
        y[i] -= origin_y;
    }
    return plain;
}

bool drove_import_motion(const drove_flock *flock, const drove_agents *agents, Range places) {
    enum { PIECE = 128 }; /* agents, whose entries stay in the cache for a second try */
    bool are_floats = agents->position.precision == DROVE_FLOAT &&
                      agents->velocity.precision == DROVE_FLOAT && flock->world.dimensions == 2 &&
                      !flock->world.wraps;
    for (uint32_t first = places.begin; first < places.end; first += PIECE) {
        Range piece = {first, min_u32(first + PIECE, places.end)};
        /* Where one agent rests others do, so the rest of the chunk is not tried twice. */
        are_floats = are_floats && import_float_motion(flock, agents, piece);
        if (!are_floats && !import_any_motion(flock, agents, piece)) return false;
    }
    return true;
}

/* ---- Out ---- */

static void export_vectors(drove_vectors view, IndexMap map, Point3 origin, VectorColumns from) {
    if (!view.x) return;
    for (uint32_t n = 0; n < map.count; n++)
        write_point(&view, map.entry[n],
                    from.x ? point_sum(origin, point_in(from, map.place[n])) : origin);
}

static void export_values(drove_values view, IndexMap map, const void *column, const void *unset) {
    if (!view.data) return;
    for (uint32_t n = 0; n < map.count; n++)
        memcpy(value_at(&view, map.entry[n]),
               column ? (const uint32_t *)column + map.place[n] : unset, sizeof(uint32_t));
}

/* In separate passes, so that the gather's cache misses overlap and the roots are vectorised. */
static void export_motion(const Columns *columns, const drove_agents *agents, IndexMap map) {
    const drove_vectors velocities = agents->velocity;
    const drove_vectors headings = agents->heading;
    if (!velocities.x && !headings.x) return;
    float x[INDEX_MAP_LENGTH], y[INDEX_MAP_LENGTH], z[INDEX_MAP_LENGTH];
    const bool has_z = columns->vz != NULL;
    for (uint32_t n = 0; n < map.count; n++) {
        x[n] = columns->vx[map.place[n]];
        y[n] = columns->vy[map.place[n]];
        z[n] = has_z ? columns->vz[map.place[n]] : 0;
    }
    for (uint32_t n = 0; velocities.x && n < map.count; n++) {
        Point3 velocity = {x[n], y[n], z[n]};
        write_point(&velocities, map.entry[n], is_at_rest(velocity) ? zero : velocity);
    }
    if (!headings.x) return;
    for (uint32_t n = 0; n < map.count; n++) {
        /* Never 0, so that 0 stays 0. */
        float speed = sqrtf(x[n] * x[n] + y[n] * y[n] + z[n] * z[n] + FLT_MIN);
        x[n] /= speed;
        y[n] /= speed;
        if (has_z) z[n] /= speed;
    }
    for (uint32_t n = 0; n < map.count; n++)
        write_point(&headings, map.entry[n], (Point3){x[n], y[n], z[n]});
}

void drove_export(const drove_flock *flock, const drove_agents *agents, IndexMap map) {
    const Columns *columns = &flock->storage.front;
    export_vectors(agents->position, map, flock->origin.at, positions_in(columns));
    export_motion(columns, agents, map);
#define EXPORT_VECTOR(NAME, name) export_vectors(agents->name, map, zero, PARTS_OF(name));
#define EXPORT_VALUE(NAME, name, type, unset, ...)                                                 \
    export_values(agents->name, map, columns->name, &(type){unset});
    FOR_EACH_OPTIONAL_VECTOR(EXPORT_VECTOR)
    FOR_EACH_OPTIONAL_VALUE(EXPORT_VALUE)
    if (!flock->avoids) export_values(agents->has_wanted, map, NULL, &(uint32_t){0});
    export_values(agents->id, map, ids_in(columns), &(uint32_t){0});
    export_values(agents->seen, map, columns->seen, &(uint32_t){0});
    for (uint32_t n = 0; agents->handle.data && n < map.count; n++) {
        drove_handle handle = handle_of(&flock->storage, columns->index[map.place[n]]);
        memcpy(value_at(&agents->handle, map.entry[n]), &handle, sizeof handle);
    }
}
