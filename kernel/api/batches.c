#include "api/batches.h"

#include "base/columns.h"
#include "base/errors.h"
#include "base/sized.h"

drove_status drove_agents_init(drove_agents *agents, size_t size) {
    return drove_export_sized(agents, size, &(drove_agents){.size = size}, sizeof *agents);
}

drove_status drove_steering_init(drove_steering *steering, size_t size) {
    return drove_export_sized(steering, size, &(drove_steering){.size = size}, sizeof *steering);
}

static void check_view(ViewCheck *check, uint32_t dimensions, const char *name,
                       drove_vectors *view) {
    drove_check_vectors3(check, name, view);
    if (check->status != DROVE_OK || !view->x || (view->z.data != NULL) == (dimensions == 3))
        return;
    const char *fault =
        dimensions == 2 ? "has a z, but the flock has 2 dimensions: set drove_options.dimensions"
                        : "has no z, but the flock has 3 dimensions";
    check->status = drove_fail(check->error, DROVE_BAD_INPUT, "%s %s", name, fault);
}

drove_status drove_import_agents_struct(drove_agents *own, const drove_agents *given,
                                        uint32_t dimensions, drove_error *error) {
    *own = (drove_agents){0};
    if (!given) return drove_fail_null(error, "agents");
    drove_status status = drove_import_sized(own, SIZED(drove_agents), given, given->size, error);
    if (status == DROVE_OK && own->count > DROVE_MAX_AGENTS)
        status = drove_fail(error, DROVE_BAD_INPUT, "count is %zu; the limit is %u agents",
                            own->count, DROVE_MAX_AGENTS);
    ViewCheck check = {own->count, error, status};
    check_view(&check, dimensions, "position", &own->position);
    check_view(&check, dimensions, "velocity", &own->velocity);
    check_view(&check, dimensions, "heading", &own->heading);
#define CHECK_VECTOR_VIEW(NAME, name) check_view(&check, dimensions, #name, &own->name);
#define CHECK_VALUE_VIEW(NAME, name, type, ...)                                                    \
    drove_check_values(&check, #name, &own->name, sizeof(type));
    FOR_EACH_OPTIONAL_VECTOR(CHECK_VECTOR_VIEW)
    FOR_EACH_OPTIONAL_VALUE(CHECK_VALUE_VIEW)
    drove_check_values(&check, "seen", &own->seen, sizeof(uint32_t));
    drove_check_values(&check, "handle", &own->handle, sizeof(drove_handle));
    drove_check_values(&check, "id", &own->id, sizeof(uint32_t));
    return check.status;
}

drove_status drove_import_steering_struct(drove_steering *own, const drove_steering *given,
                                          size_t count, uint32_t dimensions, drove_error *error) {
    *own = (drove_steering){0};
    if (!given) return drove_fail_null(error, "steering");
    ViewCheck check = {count, error,
                       drove_import_sized(own, SIZED(drove_steering), given, given->size, error)};
    check_view(&check, dimensions, "acceleration", &own->acceleration);
    check_view(&check, dimensions, "cohesion", &own->cohesion);
    check_view(&check, dimensions, "alignment", &own->alignment);
    check_view(&check, dimensions, "separation", &own->separation);
    check_view(&check, dimensions, "displacement", &own->displacement);
    drove_check_values(&check, "seen", &own->seen, sizeof(uint32_t));
    return check.status;
}
