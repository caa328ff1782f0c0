/* The calls that only a flock on a device has much use for. */
#include "base/float_mode.h"
#include "base/sized.h"
#include "step.h"

drove_status drove_flock_wait(drove_flock *flock, double *seconds, drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    double now = flock->storage.mirror ? flock->storage.mirror->calls->wait(&flock->storage) : NAN;
    if (seconds) *seconds = now;
    return device_status(&flock->storage, error);
}

drove_status drove_flock_buffers(drove_flock *flock, drove_buffers *buffers, size_t size,
                                 drove_error *error) {
    if (!flock || !buffers) return drove_fail_null(error, flock ? "buffers" : "flock");
    Storage *storage = &flock->storage;
    if (!storage->mirror)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the flock is on the CPU: use drove_flock_arrays");
    if (size != sizeof *buffers)
        return drove_fail(error, DROVE_UNSUPPORTED,
                          "size is not that of this library's drove_buffers");
    drove_status status = storage->mirror->calls->reserve(storage, storage->count, 0, false, error);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    drove_compact(flock);
    *buffers = (drove_buffers){.size = size,
                               .count = storage->count,
                               .origin_x = flock->origin.at.x,
                               .origin_y = flock->origin.at.y,
                               .origin_z = flock->origin.at.z};
    storage->mirror->calls->lend(storage, buffers);
    if (is_binned(flock)) flock->stage = STAGE_CHANGED;
    drove_float_mode_leave(mode);
    return device_status(storage, error);
}
