/* One sheep's senses and urges, worked out again for a host to draw. */
#include "base/float_mode.h"
#include "base/sized.h"
#include "dog/dog.h"
#include "sheep/senses.h"

static void give(float to[2], Vec vec) {
    to[0] = vec.x;
    to[1] = vec.y;
}

static Vec unpacked(uint32_t direction) {
    return direction ? (Vec){(float)(direction & 0xffff) / 32768 - 1,
                             (float)(direction >> 16) / 32768 - 1}
                     : (Vec){0, 0};
}

static void explain(const SheepStep *step, uint32_t i, drove_explanation *out) {
    const drove_sim *sim = step->sim;
    const SheepColumns *columns = &step->columns;
    const drove_state *state = &sim->breed.states[columns->state[i]];
    Sheep sheep = {step, i, position_of(columns, i), unit(velocity_of(columns, i)), 0};
    WallsInView walls;
    sheep.room = drove_find_walls(&sheep, &walls);
    float free_length[RAYS];
    WallResponse response = drove_cast_rays(&sheep, &walls, free_length);
    for (int r = 0; r < RAYS; r++)
        give(r < FAN_RAYS ? out->ahead[r] : out->around[r - FAN_RAYS],
             times(turned((Vec){sim->constants.ray_x[r], sim->constants.ray_y[r]}, sheep.heading),
                   free_length[r]));
    give(out->outside, (Vec){columns->kernel.force_x[i], columns->kernel.force_y[i]});
    if (state->max_speed == 0) return;
    NearDogs dogs;
    drove_find_near_dogs(sim, (Bounds){sheep.at, sheep.at}, &dogs);
    float pace = least(columns->kernel.max_speed[i] / state->max_speed, 1);
    give(out->flight, times(drove_fright(&sheep, &dogs).flight, state->flight * pace));
    give(out->herding, times(unpacked(columns->to_herd[i]), state->herding * pace));
    give(out->avoidance,
         times(response.avoidance, state->avoidance * norm(velocity_of(columns, i))));
    give(out->clearing, times(response.clearing, state->clearing));
}

int drove_sim_explain(drove_sim *sim, uint32_t id, drove_explanation *explanation, size_t size) {
    const Member *member = drove_find_member(&sim->sheep, id);
    if (!member) return 0;
    uint32_t place = 0;
    drove_arrays arrays;
    drove_flock_locate(sim->sheep.flock, &member->handle, 1, &place, &arrays, sizeof arrays, NULL);
    SheepStep step = {.sim = sim, .columns = drove_sheep_columns_in(&arrays)};
    FloatMode mode = drove_float_mode_enter();
    drove_explanation own = {.size = size};
    drove_show_threats(sim);
    explain(&step, place, &own);
    drove_float_mode_leave(mode);
    drove_export_sized(explanation, size, &own, sizeof own);
    return 1;
}
