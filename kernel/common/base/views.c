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

void drove_check_vectors(ViewCheck *check, const char *name, drove_vectors *view) {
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
