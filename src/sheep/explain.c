/* One sheep's senses and urges, worked out again for a host to draw. */
#include "base/float_mode.h"
#include "base/sized.h"
#include "sheep/mind.h"

static void give(float to[2], Vec vec) { to[0] = vec.x, to[1] = vec.y; }

static Vec unpacked(uint32_t way) {
    return way ? (Vec){(float)(way & 0xffff) / 32768 - 1, (float)(way >> 16) / 32768 - 1}
               : (Vec){0, 0};
}

static void explain(const Moment *moment, uint32_t i, drove_explanation *out) {
    const drove_sim *sim = moment->sim;
    const Herd *herd = &moment->herd;
    const drove_state *state = &sim->breed.states[herd->state[i]];
    Mind mind = {moment, i, position_of(herd, i), unit(velocity_of(herd, i)), 0};
    WallsInView walls;
    mind.room = drove_find_walls(&mind, &walls);
    float free_length[RAYS];
    Outlook outlook = drove_cast_rays(&mind, &walls, free_length);
    for (int r = 0; r < RAYS; r++)
        give(r < FAN_RAYS ? out->ahead[r] : out->around[r - FAN_RAYS],
             times(turned((Vec){sim->habits.ray_x[r], sim->habits.ray_y[r]}, mind.heading),
                   free_length[r]));
    give(out->outside, (Vec){herd->kernel.force_x[i], herd->kernel.force_y[i]});
    if (state->max_speed == 0) return;
    NearDogs dogs;
    drove_find_near_dogs(sim, (Bounds){mind.at, mind.at}, &dogs);
    float pace = least(herd->kernel.max_speed[i] / state->max_speed, 1);
    give(out->flight, times(drove_fright(&mind, &dogs).flight, state->flight * pace));
    give(out->herding, times(unpacked(herd->to_herd[i]), state->herding * pace));
    give(out->avoidance, times(outlook.avoidance, state->avoidance * norm(velocity_of(herd, i))));
    give(out->clearing, times(outlook.clearing, state->clearing));
}

int drove_sim_explain(drove_sim *sim, uint32_t id, drove_explanation *explanation, size_t size) {
    Moment moment = {.sim = sim, .herd = drove_herd_of(sim)};
    uint32_t place = 0;
    while (place < moment.herd.count && moment.herd.id[place] != id) place++;
    if (place == moment.herd.count) return 0;
    FloatMode mode = drove_float_mode_enter();
    drove_explanation own = {.size = size};
    drove_refresh_flee_fields(sim, false);
    explain(&moment, place, &own);
    drove_float_mode_leave(mode);
    drove_export_sized(explanation, size, &own, sizeof own);
    return 1;
}
