#include "body/bodies.h"

void drove_confine_pushed_body(const Bodies *bodies, uint32_t i) {
    const drove_arrays *a = bodies->arrays;
    Vec from = {a->previous_x[i], a->previous_y[i]};
    Vec to = within_range((Vec){a->x[i], a->y[i]});
    /* The room was never more than that at `from`. */
    bodies->room[i] -= distance(from, to);
    if (bodies->room[i] <= DROVE_BODY_RADIUS + ROOM_ERROR && !same_point(from, to))
        to = drove_slide(bodies->barriers, from, to);
    a->x[i] = to.x;
    a->y[i] = to.y;

    Vec heading = unit((Vec){a->previous_vx[i], a->previous_vy[i]});
    Vec going = {a->vx[i], a->vy[i]};
    Vec widest = bodies->widest_turn;
    if (inner(going, heading) >= norm(going) * widest.x) return;
    Vec edge = turned(heading, (Vec){widest.x, cross(heading, going) < 0 ? -widest.y : widest.y});
    going = times(edge, greatest(inner(going, edge), DROVE_REST_SPEED));
    a->vx[i] = going.x;
    a->vy[i] = going.y;
}
