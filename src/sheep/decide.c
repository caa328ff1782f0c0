/* A sheep's decision: its state, its outside force and its top speed, which hold until the next. */
#include "paths/path.h"

typedef struct Senses {
    float alarm, grass, seen, lost, room;
} Senses;

static bool allows(const drove_transition *t, const Senses *s) {
    return s->alarm >= t->min_alarm && s->alarm <= t->max_alarm && s->grass >= t->min_grass &&
           s->grass <= t->max_grass && s->seen >= t->min_seen && s->seen <= t->max_seen &&
           s->lost >= t->min_lost && s->lost <= t->max_lost && s->room >= t->min_room &&
           s->room <= t->max_room;
}

/* The chance is 1 - exp(-expected), in a rational form that is the same on every machine. */
static bool comes_up(float expected, uint64_t bits) {
    return expected >= 2 || fraction_of(bits) * (1 + expected / 2) < expected;
}

static uint32_t next_state(const Mind *mind, uint32_t state, const Senses *senses, float seconds) {
    const Breed *breed = &mind->moment->sim->breed;
    for (uint32_t t = 0; t < breed->transition_count; t++) {
        const drove_transition *transition = &breed->transitions[t];
        if (transition->from != state && transition->from != DROVE_ANY_STATE) continue;
        if (transition->to == state || !allows(transition, senses)) continue;
        if (comes_up(transition->per_second * seconds,
                     draw(mind->moment->luck, mind->id, FOR_CHANCE + t)))
            return transition->to;
    }
    return state;
}

/* Scaled so that its effect over a second does not depend on how often it is drawn. */
static Vec wander(const Mind *mind, float seconds) {
    uint64_t bits = draw(mind->moment->luck, mind->id, FOR_WANDER);
    Vec square = {2 * fraction_of(bits) - 1, 2 * fraction_of(bits >> 24) - 1};
    return times(turned(square, mind->heading), 1 / sqrtf(seconds));
}

static Mind mind_of(const Moment *moment, uint32_t place) {
    Vec velocity = velocity_of(&moment->herd, place);
    float speed = norm(velocity);
    return (Mind){moment,
                  place,
                  moment->herd.id[place],
                  position_of(&moment->herd, place),
                  times(velocity, 1 / speed),
                  speed,
                  0};
}

static void decide(const Moment *moment, uint32_t i, const NearDogs *dogs, Tally *tally) {
    const drove_sim *sim = moment->sim;
    const drove_traits *traits = &sim->breed.traits;
    const Herd *herd = &moment->herd;
    Mind mind = mind_of(moment, i);

    WallsInView walls;
    drove_find_walls(&mind, &walls);
    Fright fright = dogs->count ? drove_fright(&mind, dogs) : (Fright){0};
    float alarm = herd->alarm[i] = greatest(herd->alarm[i], fright.alarm);
    float seconds =
        sim->dt * (float)(alarm > 0 ? sim->habits.alert_period : sim->habits.calm_period);
    uint32_t was = herd->state[i];
    Vec to_herd = drove_seek_herd(&mind, &sim->breed.states[was]);
    Senses senses = {alarm, least(grass_height(&sim->grass, mind.at, (uint32_t)sim->steps), 1),
                     (float)herd->kernel.seen[i], inner(to_herd, to_herd) > 0, mind.room};
    herd->state[i] = next_state(&mind, was, &senses, seconds);
    if (herd->state[i] != was) herd->change[i] = change_of(sim->steps + 1, was);

    const drove_state *state = &sim->breed.states[herd->state[i]];
    float pace = greatest(1 / (1 + traits->crowding * senses.seen), traits->slowest_share);
    Vec force = {0, 0};
    if (state->max_speed > 0) {
        force = along(force, fright.flight, state->flight);
        force = along(force, to_herd, state->herding);
        if (state->grass > 0) force = along(force, drove_seek_grass(&mind), state->grass);
        force = times(force, pace); /* one that means to go slowly does not shove either */
        force = along(force, wander(&mind, seconds), state->wander);
    }
    if (state->max_speed > 0 && mind.room < traits->ray_length) {
        Outlook outlook = drove_cast_rays(&mind, &walls);
        force = along(force, outlook.avoidance, state->avoidance * mind.speed);
        force = along(force, outlook.clearing, state->clearing);
        tally->cast_rays++;
    }
    herd->kernel.force_x[i] = force.x, herd->kernel.force_y[i] = force.y;
    herd->kernel.max_speed[i] = state->max_speed * pace;
}

void drove_decide(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    enum { BATCH = 512 };
    const Moment *moment = context;
    Tally *tally = &moment->sim->tallies[worker];
    for (uint32_t first = begin; first < end; first += BATCH) {
        uint32_t due[BATCH];
        uint32_t count =
            moment->sim->path->find_due(moment, (Range){first, min_u32(first + BATCH, end)}, due);
        Bounds bounds = NO_BOUNDS;
        for (uint32_t n = 0; n < count; n++)
            bounds = including(bounds, position_of(&moment->herd, due[n]));
        NearDogs dogs;
        drove_find_near_dogs(moment->sim, bounds, &dogs);
        for (uint32_t n = 0; n < count; n++) decide(moment, due[n], &dogs, tally);
        tally->decided += count;
    }
}
