/* Where a shepherd stands to move its mob. */
#include "dog/policies/shepherd/shepherd.h"

/* Dogs on one mob spread along an arc behind it, in the order in which they already stand. */
static Vec place_in_arc(const drove_sim *sim, const Dog *dog, const Mob *mob, Vec back) {
    const float between = 45; /* degrees from one dog to the next */
    const float widest = 130; /* degrees: any wider, and the outer dogs head the flock off */
    const float same_mob = 5; /* m between two dogs' marks */
    const float at_work = 15; /* m from the mob: a dog farther off is still on its way */
    int crew = 1;
    int rank = 0;
    float own = cross(back, unit(minus(dog_beside(sim, dog, mob->rear), mob->rear)));
    for (const Dog *other = sim->pack->dogs; other < sim->pack->dogs + sim->dogs.count; other++) {
        const Shepherd *mate = shepherd_of(other);
        if (other == dog || !mate || !mate->was_busy ||
            distance(beside(sim->ground, mob->rear, mate->last_mark), mob->rear) > same_mob)
            continue;
        Vec offset = minus(dog_beside(sim, other, mob->rear), mob->rear);
        if (norm(offset) > mob->radius + at_work) continue;
        float its = cross(back, unit(offset));
        crew++;
        rank += its < own || (its == own && other < dog);
    }
    return crew == 1 ? back
                     : turned(back, at_angle(((float)rank - (float)(crew - 1) / 2) *
                                             least(between, widest / (float)(crew - 1))));
}

/* It eases off while sheep file through a gate, and presses when they stop getting anywhere. */
static float working_gap(const Shepherd *shepherd) {
    /* m behind the last sheep: */
    const float usual = 3.3f;
    const float at_a_gate = 5.5f;
    const float closest = 1.8f;
    const float patience = 3;    /* s without progress before it presses */
    const float pressing = 0.5f; /* m/s */
    return greatest((shepherd->held ? at_a_gate : usual) -
                        pressing * greatest(shepherd->stalled - patience, 0),
                    closest);
}

/* Most of a great mob is too far off to feel a dog, so it works close. */
static float gap_for_size(float gap, float size) {
    const float closest = 1.5f; /* m */
    const float many = 100;     /* sheep; at twice that it is at its closest */
    const float share = clamped(size / many - 1, 0, 1);
    return gap * (1 - share) + share * closest;
}

static void note_progress(Dog *dog, const Mob *mob, bool in_place, float seconds) {
    Shepherd *shepherd = dog->state;
    const float start_afresh = 20; /* s: pressing has failed, so it eases off again */
    const float progress = 0.5f;   /* m: less is only shuffling */
    shepherd->stalled += in_place ? seconds : 0;
    if (mob->to_go < shepherd->best - progress || shepherd->stalled > start_afresh) {
        shepherd->best = mob->to_go;
        shepherd->stalled = 0;
    }

    const float fair_trial = 60; /* s of work on one mob */
    const float least_gain = 2;  /* m in that time, or it turns to other sheep */
    shepherd->avoid_seconds = greatest(shepherd->avoid_seconds - seconds, 0);
    shepherd->tried += in_place || is_at_a_dead_end(&dog->path, dog->body.at) ? seconds : 0;
    if (shepherd->tried < fair_trial) return;
    if (mob->to_go > shepherd->to_go_then - least_gain) {
        shepherd->avoided = mob->rear;
        shepherd->avoid_seconds = 3 * fair_trial;
    }
    shepherd->tried = 0;
    shepherd->to_go_then = mob->to_go;
}

static void plan(drove_sim *sim, Dog *dog) {
    const float correction = 0.85f; /* s/m: how far round it goes for a sideways speed */
    Shepherd *shepherd = dog->state;
    Mob mob;
    if (!drove_find_mob(sim, shepherd->mark, &mob)) {
        shepherd->busy = 0;
        return;
    }
    float seconds = (float)sim->constants.calm_period * sim->dt;
    shepherd->mark = at_home(sim->ground, along(mob.rear, mob.velocity, seconds));
    Vec at = dog_beside(sim, dog, mob.rear);
    shepherd->held = drove_is_at_a_gate(sim, &mob);
    note_progress(dog, &mob, distance(at, mob.rear) < mob.radius + WIDE_BERTH, seconds);

    Vec direction = drove_direction_by_waypoints(sim, dog, &mob);
    if (shepherd->has_detour)
        direction = unit(offset_in_plan(sim->ground, mob.rear, shepherd->detour));
    /* A flock that is sliding off the line is met further round on that side. */
    Vec sideways = times(left_of(direction), cross(direction, mob.velocity));
    float behind = greatest(inner(unit(minus(mob.rear, at)), direction), 0);
    Vec back = unit(
        minus(times(no_longer_than(sideways, 1), least(2 * behind, 1) * correction), direction));
    float gap = working_gap(shepherd);
    if (sim->sheep.count > FULL_MOB && !shepherd->held) gap = gap_for_size(gap, mob.size);
    Vec spot = drove_spot_behind(sim, dog, &mob, place_in_arc(sim, dog, &mob, back), gap);
    drove_take_post(&shepherd->post, dog, &mob, spot);
}

Order drove_drive_mob(drove_sim *sim, Dog *dog) {
    Shepherd *shepherd = dog->state;
    if (!sim->pack->goal) *shepherd = (Shepherd){0}; /* the pen or the waypoints were taken away */
    if (shepherd->busy && is_time_to_plan(sim, dog)) plan(sim, dog);
    return shepherd->busy ? drove_hold_post(sim, dog, &shepherd->post)
                          : (Order){.to = dog->body.at};
}
