#include "api/transfer.h"

#include "base/compiler.h"
#include "base/errors.h"
#include "base/views.h"
#include "flock.h"

#include <float.h>

ColumnSet drove_columns_for(const drove_agents *agents) {
    return (agents->profile.data ? 1 << COLUMN_PROFILE : 0) |
           (agents->group.data ? 1 << COLUMN_GROUP : 0) |
           (agents->force.x ? 1 << COLUMN_FORCE_X | 1 << COLUMN_FORCE_Y : 0) |
           (agents->max_speed.data ? 1 << COLUMN_MAX_SPEED : 0);
}

drove_status drove_reserve_agents(drove_flock *flock, uint32_t total, const drove_agents *agents,
                                  drove_error *error) {
    if (drove_storage_reserve(&flock->storage, &flock->heap, total, drove_columns_for(agents)))
        return DROVE_OK;
    return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %u agents", total);
}

static double squared_length(Point a) { return a.x * a.x + a.y * a.y; }

/* A little under STOPPED_SPEED, so that a velocity that a step left moving still is. */
static bool is_at_rest(Point velocity) {
    return squared_length(velocity) < (double)STOPPED_SPEED * STOPPED_SPEED / 2;
}

static Point with_length(Point a, double length) {
    double squared = squared_length(a);
    if (squared == 0) return (Point){0, 0};
    double scale = length / sqrt(squared);
    return (Point){a.x * scale, a.y * scale};
}

/* ---- In ---- */

static void import_vectors(drove_vectors view, IndexMap map, Point origin, float *x, float *y) {
    if (!view.x) return;
    for (uint32_t n = 0; n < map.count; n++) {
        Point point = read_vector(&view, map.entry[n]);
        x[map.place[n]] = (float)(point.x - origin.x);
        y[map.place[n]] = (float)(point.y - origin.y);
    }
}

static void import_values(drove_values view, IndexMap map, void *column) {
    if (!view.data) return;
    for (uint32_t n = 0; n < map.count; n++)
        memcpy((uint32_t *)column + map.place[n], value_at(&view, map.entry[n]), sizeof(uint32_t));
}

/* The heading that an agent at rest is to keep, as a velocity. */
static Point kept_heading(const drove_agents *agents, uint32_t entry, Point tiny_velocity,
                          Point old) {
    if (agents->heading.x)
        return with_length(read_vector(&agents->heading, entry), DROVE_REST_SPEED);
    if (squared_length(tiny_velocity) > 0) return with_length(tiny_velocity, DROVE_REST_SPEED);
    return is_at_rest(old) ? old : with_length(old, DROVE_REST_SPEED);
}

static void import_motion(const Columns *columns, const drove_agents *agents, IndexMap map,
                          bool keeps_heading) {
    drove_vectors view = agents->velocity;
    if (!view.x && !agents->heading.x && keeps_heading) return;
    for (uint32_t n = 0; n < map.count; n++) {
        uint32_t entry = map.entry[n];
        uint32_t place = map.place[n];
        Point old = keeps_heading ? (Point){columns->vx[place], columns->vy[place]} : (Point){0, 0};
        Point velocity = view.x ? read_vector(&view, entry) : old;
        if (is_at_rest(velocity)) velocity = kept_heading(agents, entry, velocity, old);
        columns->vx[place] = (float)velocity.x;
        columns->vy[place] = (float)velocity.y;
    }
}

void drove_import(const drove_flock *flock, const drove_agents *agents, IndexMap map,
                  bool keeps_heading) {
    const Columns *columns = &flock->storage.front;
    import_vectors(agents->position, map, flock->origin.at, columns->x, columns->y);
    import_motion(columns, agents, map, keeps_heading);
    import_vectors(agents->force, map, (Point){0, 0}, columns->force_x, columns->force_y);
    import_values(agents->profile, map, columns->profile);
    import_values(agents->group, map, columns->group);
    import_values(agents->max_speed, map, columns->max_speed);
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
    const Point origin = flock->origin.at;
    for (uint32_t i = places.begin; i < places.end; i++) {
        prefetch_entry(&positions, index, i, flock->storage.count);
        Point at = read_vector(&positions, index[i]);
        Point going = read_vector(&velocities, index[i]);
        /* Stricter than need be, which only sends a few more calls the long way. */
        if (!(fabs(at.x) + fabs(at.y) <= DROVE_MAX_COORDINATE &&
              squared_length(going) <= DROVE_MAX_MAGNITUDE * DROVE_MAX_MAGNITUDE))
            return false;
        if (is_at_rest(going)) going = with_length(going, DROVE_REST_SPEED);
        to->x[i] = (float)(at.x - origin.x);
        to->y[i] = (float)(at.y - origin.y);
        to->vx[i] = (float)going.x;
        to->vy[i] = (float)going.y;
    }
    return true;
}

/* The same bits for floats, in two loops of which compilers vectorise the second. False if any
 * agent is nearly at rest or nearly out of range, and so needs the care above. */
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
    bool are_floats =
        agents->position.precision == DROVE_FLOAT && agents->velocity.precision == DROVE_FLOAT;
    for (uint32_t first = places.begin; first < places.end; first += PIECE) {
        Range piece = {first, min_u32(first + PIECE, places.end)};
        /* Where one agent rests others do, so the rest of the chunk is not tried twice. */
        are_floats = are_floats && import_float_motion(flock, agents, piece);
        if (!are_floats && !import_any_motion(flock, agents, piece)) return false;
    }
    return true;
}

/* ---- Out ---- */

static void export_vectors(drove_vectors view, IndexMap map, Point origin, const float *x,
                           const float *y) {
    if (!view.x) return;
    for (uint32_t n = 0; n < map.count; n++) {
        uint32_t place = map.place[n];
        write_vector(&view, map.entry[n],
                     x ? (Point){origin.x + x[place], origin.y + y[place]} : origin);
    }
}

static void export_values(drove_values view, IndexMap map, const void *column, uint32_t unset) {
    if (!view.data) return;
    for (uint32_t n = 0; n < map.count; n++)
        memcpy(value_at(&view, map.entry[n]),
               column ? (const uint32_t *)column + map.place[n] : &unset, sizeof unset);
}

/* In separate passes, so that the gather's cache misses overlap and the roots are vectorised. */
static void export_motion(const Columns *columns, const drove_agents *agents, IndexMap map) {
    drove_vectors velocities = agents->velocity;
    drove_vectors headings = agents->heading;
    if (!velocities.x && !headings.x) return;
    float x[INDEX_MAP_LENGTH], y[INDEX_MAP_LENGTH];
    for (uint32_t n = 0; n < map.count; n++) {
        x[n] = columns->vx[map.place[n]];
        y[n] = columns->vy[map.place[n]];
    }
    for (uint32_t n = 0; velocities.x && n < map.count; n++) {
        Point velocity = {x[n], y[n]};
        write_vector(&velocities, map.entry[n], is_at_rest(velocity) ? (Point){0, 0} : velocity);
    }
    if (!headings.x) return;
    for (uint32_t n = 0; n < map.count; n++) {
        float speed = sqrtf(x[n] * x[n] + y[n] * y[n] + FLT_MIN); /* never 0, so that 0 stays 0 */
        x[n] /= speed;
        y[n] /= speed;
    }
    for (uint32_t n = 0; n < map.count; n++)
        write_vector(&headings, map.entry[n], (Point){x[n], y[n]});
}

void drove_export(const drove_flock *flock, const drove_agents *agents, IndexMap map) {
    const Columns *columns = &flock->storage.front;
    export_vectors(agents->position, map, flock->origin.at, columns->x, columns->y);
    export_motion(columns, agents, map);
    export_vectors(agents->force, map, (Point){0, 0}, columns->force_x, columns->force_y);
    export_values(agents->profile, map, columns->profile, 0);
    export_values(agents->group, map, columns->group, 0);
    export_values(agents->max_speed, map, columns->max_speed, bits_of_float(INFINITY));
    export_values(agents->seen, map, columns->seen, 0);
    for (uint32_t n = 0; agents->handle.data && n < map.count; n++) {
        drove_handle handle = handle_of(&flock->storage, columns->index[map.place[n]]);
        memcpy(value_at(&agents->handle, map.entry[n]), &handle, sizeof handle);
    }
}
