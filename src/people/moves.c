/* What some people do to the move that the kernel has made for them. */
#include "people/people.h"

/* They slow down for a turn that is too sharp, at the most to a turn on the spot. */
static Vec within_turn(const Walker *walker, Vec velocity) {
    const float slowest = 0.01f; /* m/s */
    Person *person = walker->person;
    const bool is_going = inner(velocity, velocity) > slowest * slowest;
    const Vec aim = is_going ? unit(velocity) : person->trip.stance;
    const Vec widest =
        at_angle(least(person->trip.turn_degrees * walker->sim->crowd->substep, 180));
    const bool is_too_sharp = !is_zero(aim) && inner(aim, person->facing) < widest.x;
    const Vec edge = {widest.x, cross(person->facing, aim) < 0 ? -widest.y : widest.y};
    if (!is_zero(aim)) person->facing = is_too_sharp ? unit(turned(person->facing, edge)) : aim;
    /* Only within 60 degrees of their aim, or they could circle it. */
    const float onward = 2 * inner(velocity, person->facing) - norm(velocity);
    return is_too_sharp ? times(person->facing, greatest(onward, 0)) : velocity;
}

/* m. A push is no part of their velocity, so that avoidance does not undo it. */
static Vec thrown_in(Person *person, float seconds) {
    const float slowest = 0.05f; /* m/s */
    const float share = seconds / (DROVE_PUSH_SECONDS + seconds / 2);
    const Vec move = times(person->thrown, share * DROVE_PUSH_SECONDS);
    person->thrown = times(person->thrown, 1 - share);
    if (norm(person->thrown) < slowest) person->thrown = (Vec){0, 0};
    return move;
}

static void move_one(const Walker *walker) {
    const drove_arrays *a = walker->arrays;
    const uint32_t i = walker->place;
    const float seconds = walker->sim->crowd->substep;
    Person *person = walker->person;
    Vec velocity = person->goes_straight ? wanted_by(walker) : velocity_of_walker(walker);
    if (person->trip.turn_degrees > 0) velocity = within_turn(walker, velocity);
    const Vec move = along(thrown_in(person, seconds), velocity, seconds);
    a->x[i] = a->previous_x[i] + move.x;
    a->y[i] = a->previous_y[i] + move.y;
    if (norm(velocity) < SLOWEST_MOTION) velocity = times(person->facing, DROVE_REST_SPEED);
    a->vx[i] = velocity.x;
    a->vy[i] = velocity.y;
}

void drove_move_themselves(const drove_sim *sim, const drove_arrays *arrays, Range places) {
    enum { RUN = 16 };
    const uint32_t *alerts = alerts_in(arrays);
    for (uint32_t first = places.begin; first < places.end; first += RUN) {
        const uint32_t end = min_u32(first + RUN, places.end);
        uint32_t any = end - first < RUN ? MOVES_ITSELF : 0;
        if (!any)
            for (const uint32_t *one = alerts + first; one < alerts + first + RUN; one++)
                any |= *one;
        for (uint32_t i = first; any & MOVES_ITSELF && i < end; i++) {
            if (!(alerts[i] & MOVES_ITSELF)) continue;
            const Walker walker = walker_at(sim, arrays, i, 0);
            move_one(&walker);
        }
    }
}
