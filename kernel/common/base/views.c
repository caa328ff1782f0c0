#include "base/views.h"

#include "base/errors.h"

#include <stdbool.h>

static void check_stride(ViewCheck *check, const char *name, size_t *stride, size_t size) {
    if (*stride == 0) *stride = size;
    if (check->status == DROVE_OK && *stride < size)
        check->status =
            drove_fail(check->error, DROVE_BAD_INPUT,
                       "%s has stride %zu, but strides are in bytes and each value takes %zu", name,
                       *stride, size);
}

void drove_check_values(ViewCheck *check, const char *name, drove_values *view, size_t size) {
    if (view->data) check_stride(check, name, &view->stride, size);
}

static bool overlaps_itself(const drove_vectors *view, size_t size, size_t count) {
    uintptr_t x = (uintptr_t)view->x;
    uintptr_t y = (uintptr_t)view->y;
    return view->stride < 2 * size && (x < y ? y - x : x - y) / view->stride < count;
}

/* Whether z lies inside the host's first struct, but does not step from struct to struct. */
static bool z_lacks_its_stride(const drove_vectors *view) {
    uintptr_t from_x = (uintptr_t)view->z.data - (uintptr_t)view->x;
    return view->z.stride != view->stride && from_x < view->stride;
}

void drove_check_vectors3(ViewCheck *check, const char *name, drove_vectors *view) {
    if (!view->x && !view->y && !view->z.data) return;
    size_t size = view->precision == DROVE_DOUBLE ? sizeof(double) : sizeof(float);
    check_stride(check, name, &view->stride, size);
    if (check->status != DROVE_OK) return;
    if (view->z.stride == 0) view->z.stride = size;
    const char *fault = NULL;
    if (!view->x && !view->y)
        fault = "has a z without x and y";
    else if (!view->x || !view->y)
        fault = "has only one of x and y";
    else if (view->precision != DROVE_FLOAT && view->precision != DROVE_DOUBLE)
        fault = "has a precision that is neither DROVE_FLOAT nor DROVE_DOUBLE";
    else if (view->x != view->y && overlaps_itself(view, size, check->count))
        fault = "has x and y arrays that overlap: if they are interleaved, give the stride";
    else if (view->z.data && view->z.stride < size)
        fault =
            "has a z whose stride is less than one value of its precision; strides are in bytes";
    else if (view->z.data && check->count > 1 && z_lacks_its_stride(view))
        fault = "has a z that lies beside x and y, so it needs their stride";
    if (fault) check->status = drove_fail(check->error, DROVE_BAD_INPUT, "%s %s", name, fault);
}

void drove_check_vectors(ViewCheck *check, const char *name, drove_vectors *view) {
    if (check->status == DROVE_OK && view->z.data)
        check->status =
            drove_fail(check->error, DROVE_BAD_INPUT, "%s has a z, but takes only x and y", name);
    drove_check_vectors3(check, name, view);
}
