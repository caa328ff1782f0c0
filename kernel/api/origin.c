/* Lets a host copy a flock's origin to another. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "flock.h"

drove_origin drove_flock_origin(const drove_flock *flock) {
    const Origin *own = &flock->origin;
    return (drove_origin){
        own->at.x, own->at.y, own->at.z, own->steps_since_check, own->placed_since_check, own->age};
}

drove_status drove_flock_set_origin(drove_flock *flock, drove_origin origin, drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    Point3 to = {origin.x, origin.y, origin.z};
    for (uint32_t axis = 0; axis < AXES; axis++) {
        double part = part_of(to, axis);
        double most = flock->origin.follows[axis] ? DROVE_MAX_COORDINATE : 0;
        if (!(fabs(part) <= most) || floor(part / ORIGIN_SPACING) * ORIGIN_SPACING != part)
            return drove_fail(error, DROVE_BAD_INPUT,
                              "the origin's %c is %g; it must be a multiple of %g, within %g of 0",
                              "xyz"[axis], part, ORIGIN_SPACING, most);
    }
    FloatMode mode = drove_float_mode_enter();
    drove_move_origin(&flock->origin, &flock->storage, to);
    drove_float_mode_leave(mode);
    flock->origin.steps_since_check = origin.steps < INT32_MAX ? (uint32_t)origin.steps : INT32_MAX;
    flock->origin.placed_since_check = origin.placed < INT64_MAX ? origin.placed : INT64_MAX;
    flock->origin.age = origin.age;
    flock->stage = STAGE_CHANGED;
    return DROVE_OK;
}
