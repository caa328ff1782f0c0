#include "grid/cells.h"

/* So that a seam moves an agent by whole cells, a period holds a whole number of lines. They are a
 * little wider than asked, since a float holds their number per metre only nearly. */
static int32_t lines_in_period(double wanted, int32_t last) {
    const double rounding = 0x1p-22; /* relative; four times that of a float */
    double most = fmin(wanted, fmin(last - 2, 1 / rounding / 4));
    return (int32_t)fmax(most / (1 + rounding * (1 + most)), 1);
}

Grid drove_grid_for(float reach, float skin, const World *world) {
    double thickness = (double)reach + skin;
    float per_reach = (float)(1 / thickness);
    if (per_reach * thickness > 1) per_reach = nextafterf(per_reach, 0);
    Grid grid = {
        .reach = reach, .skin = skin, .dimensions = world->dimensions, .wraps = world->wraps};
    for (uint32_t axis = 0; axis < world->dimensions; axis++) {
        float period = (float)part_of(world->period, axis);
        grid.per_metre[axis] = axis == AXIS_X ? per_reach * COLUMNS_PER_REACH : per_reach;
        if (period == 0) continue;
        int32_t lines = lines_in_period((double)period * grid.per_metre[axis],
                                        last_line(world->dimensions, axis));
        grid.period[axis] = period;
        grid.lines_per_period[axis] = lines;
        grid.per_metre[axis] = (float)(lines / (double)period);
    }
    return grid;
}
