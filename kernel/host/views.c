#include "host/views.h"

#include "host/errors.h"
#include "host/sized.h"

#include <stdbool.h>

/* The first failure wins; later checks see it and do nothing. */
typedef struct Check {
    size_t count;
    drove_error *error;
    drove_status status;
} Check;

static void check_stride(Check *check, const char *name, size_t *stride, size_t size) {
    if (*stride == 0) *stride = size;
    if (check->status == DROVE_OK && *stride < size)
        check->status =
            drove_fail(check->error, DROVE_BAD_INPUT,
                       "%s has stride %zu, but strides are in bytes and each value takes %zu", name,
                       *stride, size);
}

static void check_values(Check *check, const char *name, drove_values *view, size_t size) {
    if (view->data) check_stride(check, name, &view->stride, size);
}

static bool overlaps_itself(const drove_vectors *view, size_t size, size_t count) {
    uintptr_t x = (uintptr_t)view->x, y = (uintptr_t)view->y;
    return view->stride < 2 * size && (x < y ? y - x : x - y) / view->stride < count;
}

static void check_vectors(Check *check, const char *name, drove_vectors *view) {
    if (!view->x && !view->y) return;
    size_t size = view->precision == DROVE_DOUBLE ? sizeof(double) : sizeof(float);
    check_stride(check, name, &view->stride, size);
    if (check->status != DROVE_OK) return;
    const char *fault = NULL;
    if (!view->x || !view->y)
        fault = "has only one of x and y";
    else if (view->precision != DROVE_FLOAT && view->precision != DROVE_DOUBLE)
        fault = "has a precision that is neither DROVE_FLOAT nor DROVE_DOUBLE";
    else if (view->x != view->y && overlaps_itself(view, size, check->count))
        fault = "has x and y arrays that overlap: if they are interleaved, give the stride";
    if (fault) check->status = drove_fail(check->error, DROVE_BAD_INPUT, "%s %s", name, fault);
}

void drove_agents_init(drove_agents *agents, size_t size) {
    drove_give_sized(agents, size, &size, sizeof size);
}

void drove_steering_init(drove_steering *steering, size_t size) {
    drove_give_sized(steering, size, &size, sizeof size);
}

drove_status drove_take_agents(drove_agents *own, const drove_agents *hosts, drove_error *error) {
    SizedType type = {"drove_agents", sizeof *own, SIZE_THROUGH(drove_agents, handle)};
    *own = (drove_agents){0};
    if (!hosts) return drove_fail_null(error, "agents");
    drove_status status = drove_take_sized(own, type, hosts, hosts->size, error);
    if (status == DROVE_OK && own->count > DROVE_MAX_AGENTS)
        status = drove_fail(error, DROVE_BAD_INPUT, "count is %zu; the limit is %u agents",
                            own->count, DROVE_MAX_AGENTS);
    Check check = {own->count, error, status};
    check_vectors(&check, "position", &own->position);
    check_vectors(&check, "velocity", &own->velocity);
    check_vectors(&check, "heading", &own->heading);
    check_vectors(&check, "force", &own->force);
    check_values(&check, "profile", &own->profile, sizeof(uint32_t));
    check_values(&check, "group", &own->group, sizeof(uint32_t));
    check_values(&check, "max_speed", &own->max_speed, sizeof(float));
    check_values(&check, "seen", &own->seen, sizeof(uint32_t));
    check_values(&check, "handle", &own->handle, sizeof(drove_handle));
    return check.status;
}

drove_status drove_take_steering(drove_steering *own, const drove_steering *hosts, size_t count,
                                 drove_error *error) {
    SizedType type = {"drove_steering", sizeof *own, SIZE_THROUGH(drove_steering, seen)};
    *own = (drove_steering){0};
    if (!hosts) return drove_fail_null(error, "steering");
    Check check = {count, error, drove_take_sized(own, type, hosts, hosts->size, error)};
    check_vectors(&check, "acceleration", &own->acceleration);
    check_vectors(&check, "cohesion", &own->cohesion);
    check_vectors(&check, "alignment", &own->alignment);
    check_vectors(&check, "separation", &own->separation);
    check_values(&check, "seen", &own->seen, sizeof(uint32_t));
    return check.status;
}
