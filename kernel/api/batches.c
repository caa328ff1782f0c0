#include "api/batches.h"

#include "base/errors.h"
#include "base/sized.h"

void drove_agents_init(drove_agents *agents, size_t size) {
    drove_export_sized(agents, size, &size, sizeof size);
}

void drove_steering_init(drove_steering *steering, size_t size) {
    drove_export_sized(steering, size, &size, sizeof size);
}

drove_status drove_import_agents_struct(drove_agents *own, const drove_agents *given,
                                        drove_error *error) {
    SizedType type = {"drove_agents", sizeof *own, SIZE_THROUGH(drove_agents, handle), NULL};
    *own = (drove_agents){0};
    if (!given) return drove_fail_null(error, "agents");
    drove_status status = drove_import_sized(own, type, given, given->size, error);
    if (status == DROVE_OK && own->count > DROVE_MAX_AGENTS)
        status = drove_fail(error, DROVE_BAD_INPUT, "count is %zu; the limit is %u agents",
                            own->count, DROVE_MAX_AGENTS);
    ViewCheck check = {own->count, error, status};
    drove_check_vectors(&check, "position", &own->position);
    drove_check_vectors(&check, "velocity", &own->velocity);
    drove_check_vectors(&check, "heading", &own->heading);
    drove_check_vectors(&check, "force", &own->force);
    drove_check_values(&check, "profile", &own->profile, sizeof(uint32_t));
    drove_check_values(&check, "group", &own->group, sizeof(uint32_t));
    drove_check_values(&check, "max_speed", &own->max_speed, sizeof(float));
    drove_check_values(&check, "seen", &own->seen, sizeof(uint32_t));
    drove_check_values(&check, "handle", &own->handle, sizeof(drove_handle));
    return check.status;
}

drove_status drove_import_steering_struct(drove_steering *own, const drove_steering *given,
                                          size_t count, drove_error *error) {
    SizedType type = {"drove_steering", sizeof *own, SIZE_THROUGH(drove_steering, seen), NULL};
    *own = (drove_steering){0};
    if (!given) return drove_fail_null(error, "steering");
    ViewCheck check = {count, error, drove_import_sized(own, type, given, given->size, error)};
    drove_check_vectors(&check, "acceleration", &own->acceleration);
    drove_check_vectors(&check, "cohesion", &own->cohesion);
    drove_check_vectors(&check, "alignment", &own->alignment);
    drove_check_vectors(&check, "separation", &own->separation);
    drove_check_values(&check, "seen", &own->seen, sizeof(uint32_t));
    return check.status;
}
