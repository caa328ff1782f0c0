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
