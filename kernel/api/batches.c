#include "api/batches.h"

#include "base/errors.h"
#include "base/sized.h"

void drove_agents_init(drove_agents *agents, size_t size) {
    drove_export_sized(agents, size, &size, sizeof size);
}

void drove_steering_init(drove_steering *steering, size_t size) {
    drove_export_sized(steering, size, &size, sizeof size);
}

/* Whether `z` lies inside the host's first struct, but does not step from struct to struct. */
static bool lacks_its_stride(const drove_vectors *xy, const drove_values *z) {
    uintptr_t from_x = (uintptr_t)z->data - (uintptr_t)xy->x;
    return z->stride != xy->stride && from_x < xy->stride;
}

static void check_view(ViewCheck *check, uint32_t dimensions, const char *name, drove_vectors *xy,
                       drove_values *z) {
    drove_check_vectors(check, name, xy);
    if (check->status != DROVE_OK || (!z->data && (dimensions == 2 || !xy->x))) return;
    size_t size = xy->precision == DROVE_DOUBLE ? sizeof(double) : sizeof(float);
    if (z->stride == 0) z->stride = size;
    const char *fault = NULL;
    if (dimensions == 2)
        fault = "is given, but the flock has 2 dimensions: set drove_options.dimensions";
    else if (!z->data)
        fault = "is absent, but the flock has 3 dimensions";
    else if (!xy->x)
        fault = "is given without x and y";
    else if (z->stride < size)
        fault = "has a stride that is less than one value; strides are in bytes";
    else if (check->count > 1 && lacks_its_stride(xy, z))
        fault = "lies beside x and y, so it needs their stride";
    if (fault) check->status = drove_fail(check->error, DROVE_BAD_INPUT, "%s_z %s", name, fault);
}

drove_status drove_import_agents_struct(drove_agents *own, const drove_agents *given,
                                        uint32_t dimensions, drove_error *error) {
    SizedType type = {"drove_agents", sizeof *own, SIZE_THROUGH(drove_agents, handle), NULL};
    *own = (drove_agents){0};
    if (!given) return drove_fail_null(error, "agents");
    drove_status status = drove_import_sized(own, type, given, given->size, error);
    if (status == DROVE_OK && own->count > DROVE_MAX_AGENTS)
        status = drove_fail(error, DROVE_BAD_INPUT, "count is %zu; the limit is %u agents",
                            own->count, DROVE_MAX_AGENTS);
    ViewCheck check = {own->count, error, status};
    check_view(&check, dimensions, "position", &own->position, &own->position_z);
    check_view(&check, dimensions, "velocity", &own->velocity, &own->velocity_z);
    check_view(&check, dimensions, "heading", &own->heading, &own->heading_z);
    check_view(&check, dimensions, "force", &own->force, &own->force_z);
    check_view(&check, dimensions, "wanted", &own->wanted, &own->wanted_z);
    drove_check_values(&check, "radius", &own->radius, sizeof(float));
    drove_check_values(&check, "mass", &own->mass, sizeof(float));
    drove_check_values(&check, "profile", &own->profile, sizeof(uint32_t));
    drove_check_values(&check, "group", &own->group, sizeof(uint32_t));
    drove_check_values(&check, "max_speed", &own->max_speed, sizeof(float));
    drove_check_values(&check, "seen", &own->seen, sizeof(uint32_t));
    drove_check_values(&check, "handle", &own->handle, sizeof(drove_handle));
    drove_check_values(&check, "id", &own->id, sizeof(uint32_t));
    drove_check_values(&check, "ghost", &own->ghost, sizeof(uint32_t));
    drove_check_values(&check, "has_wanted", &own->has_wanted, sizeof(uint32_t));
    return check.status;
}

drove_status drove_import_steering_struct(drove_steering *own, const drove_steering *given,
                                          size_t count, uint32_t dimensions, drove_error *error) {
    SizedType type = {"drove_steering", sizeof *own, SIZE_THROUGH(drove_steering, seen), NULL};
    *own = (drove_steering){0};
    if (!given) return drove_fail_null(error, "steering");
    ViewCheck check = {count, error, drove_import_sized(own, type, given, given->size, error)};
    check_view(&check, dimensions, "acceleration", &own->acceleration, &own->acceleration_z);
    check_view(&check, dimensions, "cohesion", &own->cohesion, &own->cohesion_z);
    check_view(&check, dimensions, "alignment", &own->alignment, &own->alignment_z);
    check_view(&check, dimensions, "separation", &own->separation, &own->separation_z);
    check_view(&check, dimensions, "displacement", &own->displacement, &own->displacement_z);
    drove_check_values(&check, "seen", &own->seen, sizeof(uint32_t));
    return check.status;
}
