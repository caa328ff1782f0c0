#include "state/sim.h"

SheepColumns drove_sheep_columns(const drove_sim *sim) {
    drove_arrays arrays;
    drove_flock_arrays(sim->flock, &arrays, sizeof arrays);
    return drove_sheep_columns_in(&arrays);
}

SheepColumns drove_sheep_columns_in(const drove_arrays *arrays) {
    SheepColumns columns;
    columns.kernel = *arrays;
    void *const *extra = columns.kernel.extra;
    columns.count = (uint32_t)columns.kernel.count;
    columns.state = columns.kernel.profile;
    columns.id = extra[COLUMN_ID];
    columns.alarm = extra[COLUMN_ALARM];
    columns.change = extra[COLUMN_CHANGE];
    columns.to_herd = extra[COLUMN_TO_HERD];
    columns.room = extra[COLUMN_ROOM];
    columns.triangle = extra[COLUMN_TRIANGLE];
    return columns;
}

Vec drove_shown_position(const drove_sim *sim, const drove_arrays *a, uint32_t i) {
    Vec at = {a->x[i], a->y[i]};
    float back = 1 - frame_share(sim);
    if (a->previous_x)
        return along(at, offset_in_plan(sim->ground, at, (Vec){a->previous_x[i], a->previous_y[i]}),
                     back);
    /* After an add, a remove, a query or a load, the kernel no longer has the step before. */
    Vec velocity =
        no_longer_than((Vec){a->vx[i], a->vy[i]}, a->max_speed ? a->max_speed[i] : INFINITY);
    Vec guess = along(at, velocity, sim->steps ? -sim->dt * back : 0);
    return drove_line_of_sight(barriers_of(sim), at, guess) ? guess : at;
}
