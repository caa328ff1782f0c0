/* Checks profiles and fills the table that the inner loops read. */
#include "api/profiles.h"

#include "api/world.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "step.h"

static const drove_profile standard_profile = {
    .size = sizeof(drove_profile),
    .sight = 5,
    .space = 1.5f,
    .view_degrees = 270,
    .cohesion = 0.4f,
    .alignment = 1,
    .separation = 3,
    .max_speed = 2,
    .max_acceleration = INFINITY,
    .responsiveness = 4,
    .look_ahead = 4,
    .time_gap = 0.66f,
    .crowding = 1,
    .keep_right = 1,
};

drove_status drove_profile_init(drove_profile *profile, size_t size) {
    drove_profile standard = standard_profile;
    standard.size = (uint32_t)size;
    return drove_export_sized(profile, size, &standard, sizeof standard);
}

static float view_param(float degrees) {
    if (degrees == 360) return 0; /* and not -1, where rounding could hide one dead astern */
    return degrees == 180 ? -0x1p30f : (float)(1 / sine(90 - degrees / 2.0));
}

static ProfileParams params_for(const drove_profile *profile) {
    float space_squared = profile->space * profile->space;
    ProfileParams params = {
        .value = {
            [PARAM_SIGHT_SQUARED] = profile->sight * profile->sight,
            [PARAM_EDGE_PUSH] = 1 / (space_squared + SOFTENING),
            [PARAM_VIEW] = view_param(profile->view_degrees),
            [PARAM_COHESION] = profile->cohesion,
            [PARAM_ALIGNMENT] = profile->alignment,
            [PARAM_SEPARATION] = profile->separation,
            [PARAM_MAX_ACCELERATION] = profile->max_acceleration,
            [PARAM_MAX_SPEED] = fminf(profile->max_speed, (float)DROVE_MAX_MAGNITUDE),
            [PARAM_DRIVEN] = profile->driven ? 1 : 0,
            [PARAM_MIN_SPEED] = profile->min_speed,
            [PARAM_RESPONSIVENESS] = profile->responsiveness,
            [PARAM_PER_LOOK_AHEAD] = 1 / fmaxf(profile->look_ahead, 1e-12f),
            [PARAM_CROWDING] = profile->crowding,
            [PARAM_KEEP_RIGHT] = profile->keep_right,
            [PARAM_TIME_GAP] = profile->time_gap,
        }};
    params.sight = profile->sight;
    return params;
}

static drove_status check_fields(const drove_profile *profile, size_t index, drove_error *error) {
    const double big = DROVE_MAX_MAGNITUDE;
    const struct {
        const char *name;
        double value, least, most;
    } fields[] = {
        {"sight", profile->sight, DROVE_MIN_SIGHT, big},
        {"space", profile->space, 0, big},
        {"view_degrees", profile->view_degrees, 0, 360},
        {"cohesion", profile->cohesion, -big, big},
        {"alignment", profile->alignment, -big, big},
        {"separation", profile->separation, -big, big},
        {"max_speed", profile->max_speed, 0, INFINITY},
        {"max_acceleration", profile->max_acceleration, 0, INFINITY},
        {"driven", profile->driven, 0, 1},
        {"min_speed", profile->min_speed, 0, big},
        {"responsiveness", profile->responsiveness, 0, big},
        {"look_ahead", profile->look_ahead, 0, big},
        {"time_gap", profile->time_gap, 0, big},
        {"crowding", profile->crowding, 0, big},
        {"keep_right", profile->keep_right, -1, 1},
    };
    for (size_t f = 0; f < sizeof fields / sizeof fields[0]; f++)
        if (!(fields[f].value >= fields[f].least && fields[f].value <= fields[f].most))
            return drove_fail(error, DROVE_BAD_INPUT,
                              "profile %zu: %s is %g; it must be from %g to %g", index,
                              fields[f].name, fields[f].value, fields[f].least, fields[f].most);
    if (profile->min_speed > profile->max_speed)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "profile %zu: min_speed is %g, which is above its max_speed of %g", index,
                          profile->min_speed, profile->max_speed);
    return DROVE_OK;
}

/* The host's array is laid out by the size that its own header gave. */
static drove_status import_profile(drove_profile *own, const drove_profile *profiles, size_t index,
                                   drove_error *error) {
    const drove_profile *given = (const void *)((const char *)profiles + index * profiles->size);
    *own = standard_profile;
    if (given->size != profiles->size)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "profile %zu has size %u: fill it with drove_profile_init first", index,
                          given->size);
    drove_status status = drove_import_sized(own, SIZED(drove_profile), given, given->size, error);
    return status == DROVE_OK ? check_fields(own, index, error) : status;
}

static drove_status check_still_covered(drove_flock *flock, size_t count, drove_error *error) {
    const Columns *agents = &flock->storage.front;
    if (count >= flock->table.count || !agents->profile || flock->holds_host_copy) return DROVE_OK;
    drove_compact(flock);
    for (uint32_t i = 0; i < flock->storage.count; i++)
        if (agents->profile[i] >= count)
            return drove_fail(error, DROVE_BAD_INPUT,
                              "agent %u uses profile %u, but the new table ends at %zu",
                              agents->index[i], agents->profile[i], count - 1);
    return DROVE_OK;
}

static bool resize_table(drove_flock *flock, uint32_t count) {
    if (count == flock->table.count) return true;
    ProfileParams *params = drove_heap_allocate(
        &flock->heap, (uint64_t)count * (sizeof *params + sizeof(drove_profile)));
    if (!params) return false;
    drove_heap_free(&flock->heap, flock->table.params);
    flock->table.params = params;
    return true;
}

static drove_status check_fits(const World *world, const drove_profile *profile, size_t index,
                               drove_error *error) {
    drove_status status = drove_check_range(world, index, "sight", profile->sight, error);
    if (status != DROVE_OK) return status;
    return drove_check_range(world, index, "space", profile->space, error);
}

/* The profiles have been checked. False if there is no memory. */
static bool fill_table(drove_flock *flock, const drove_profile *profiles, size_t count) {
    if (!resize_table(flock, (uint32_t)count)) return false;
    ProfileTable table = {.params = flock->table.params,
                          .given = (drove_profile *)(flock->table.params + count),
                          .count = (uint32_t)count,
                          .min_sight = INFINITY};
    for (size_t index = 0; index < count; index++) {
        drove_profile profile;
        import_profile(&profile, profiles, index, NULL);
        table.given[index] = profile;
        table.params[index] = params_for(&profile);
        for (uint32_t r = 0; index < MAX_PERMUTED_PROFILES && r < PARAM_COUNT; r++)
            table.by_param[r][index] = table.params[index].value[r];
        table.has_narrow_view |= profile.view_degrees < 180;
        table.has_blind_spot |= profile.view_degrees < 360;
        table.min_sight = fminf(table.min_sight, profile.sight);
        table.max_sight = fmaxf(table.max_sight, profile.sight);
        table.max_space = fmaxf(table.max_space, profile.space);
        table.max_speed =
            fmaxf(table.max_speed, fminf(profile.max_speed, (float)DROVE_MAX_MAGNITUDE));
        table.max_cohesion = fmaxf(table.max_cohesion, fabsf(profile.cohesion));
        table.max_alignment = fmaxf(table.max_alignment, fabsf(profile.alignment));
        table.max_responsiveness = fmaxf(table.max_responsiveness, profile.responsiveness);
        table.limits_acceleration |= profile.max_acceleration < INFINITY;
        table.has_driven |= profile.driven != 0;
        table.flocks |= profile.cohesion != 0 || profile.alignment != 0 || profile.separation != 0;
        table.has_min_speed |= profile.min_speed > 0;
    }
    flock->table = table;
    if (flock->storage.mirror) flock->storage.mirror->has_profiles = false;
    flock->grid = drove_grid_for(longest_range(&table), flock->skin, &flock->world);
    flock->stage = STAGE_CHANGED;
    return true;
}

bool drove_use_standard_profile(drove_flock *flock) {
    return fill_table(flock, &standard_profile, 1);
}

drove_status drove_check_profiles_fit(const drove_flock *flock, drove_error *error) {
    return drove_check_range(&flock->world, 0, "sight", flock->table.params[0].sight, error);
}

static drove_status set_profiles(drove_flock *flock, const drove_profile *profiles, size_t count,
                                 drove_error *error) {
    drove_status status = DROVE_OK;
    for (size_t index = 0; status == DROVE_OK && index < count; index++) {
        drove_profile profile;
        status = import_profile(&profile, profiles, index, error);
        if (status == DROVE_OK) status = check_fits(&flock->world, &profile, index, error);
    }
    if (status == DROVE_OK) status = check_still_covered(flock, count, error);
    if (status != DROVE_OK || fill_table(flock, profiles, count)) return status;
    return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %zu profiles", count);
}

drove_status drove_flock_set_profiles(drove_flock *flock, const drove_profile *profiles,
                                      size_t count, drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    if (!profiles) return drove_fail_null(error, "profiles");
    if (count < 1 || count > DROVE_MAX_PROFILES)
        return drove_fail(error, DROVE_BAD_INPUT, "%zu profiles were given; a table holds 1 to %u",
                          count, DROVE_MAX_PROFILES);
    FloatMode mode = drove_float_mode_enter();
    drove_status status = set_profiles(flock, profiles, count, error);
    drove_float_mode_leave(mode);
    return status;
}

int drove_flock_profile(const drove_flock *flock, size_t index, drove_profile *profile,
                        size_t size) {
    if (index >= flock->table.count) return 0;
    drove_profile own = flock->table.given[index];
    own.size = (uint32_t)size;
    drove_export_sized(profile, size, &own, sizeof own);
    return 1;
}
