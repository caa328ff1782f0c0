/* How a stray or a small group finds a herd beyond its sight. */
#include "sheep/mind.h"

/* The mean offset to the others in range, with the nearer counting for more. It takes a few from
 * each row of the grid, so a great herd costs no more than a small one. */
static Vec offset_to_the_others(const Mind *mind) {
    enum { MOST_ROWS = 512, SAMPLES_PER_ROW = 4 };
    const float softening = 100; /* m^2 */
    const drove_sim *sim = mind->moment->sim;
    float range = sim->breed.traits.herd_range, total = 0;
    drove_span rows[MOST_ROWS];
    size_t count = drove_flock_spans(sim->flock, mind->at.x - range, mind->at.y - range,
                                     mind->at.x + range, mind->at.y + range, rows, MOST_ROWS);
    Vec sum = {0, 0};
    for (size_t r = 0; r < count && r < MOST_ROWS; r++) {
        uint32_t length = rows[r].end - rows[r].begin, samples = min_u32(length, SAMPLES_PER_ROW);
        for (uint32_t s = 0; s < samples; s++) {
            uint32_t other = rows[r].begin +
                             (uint32_t)((2 * s + 1) * (uint64_t)length / (2 * (uint64_t)samples));
            Vec offset = minus(position_of(&mind->moment->herd, other), mind->at);
            float squared = inner(offset, offset);
            if (other == mind->place || squared > range * range) continue;
            float weight = (float)length / ((float)samples * (squared + softening));
            sum = along(sum, offset, weight);
            total += weight;
        }
    }
    return total > 0 ? times(sum, 1 / total) : sum;
}

static Vec look_for_herd(const Mind *mind, const drove_state *state) {
    Vec offset = offset_to_the_others(mind);
    bool worth_going =
        norm(offset) > state->sight &&
        drove_in_clear_view(barriers_of(mind->moment->sim), mind->at, plus(mind->at, offset));
    return worth_going ? unit(offset) : (Vec){0, 0};
}

Vec drove_seek_herd(const Mind *mind, const drove_state *state) {
    enum { DECISIONS_WHEN_LOST = 4, DECISIONS_WHEN_CONTENT = 16 };
    const drove_sim *sim = mind->moment->sim;
    const Herd *herd = &mind->moment->herd;
    Vec way = {herd->herd_x[mind->place], herd->herd_y[mind->place]};
    uint32_t period = sim->habits.calm_period *
                      (inner(way, way) > 0 ? DECISIONS_WHEN_LOST : DECISIONS_WHEN_CONTENT);
    if ((float)herd->kernel.seen[mind->place] >= sim->breed.traits.herd_size || state->herding == 0)
        way = (Vec){0, 0};
    else if (((mind->id - (uint32_t)sim->steps) & (period - 1)) == 0)
        way = look_for_herd(mind, state);
    herd->herd_x[mind->place] = way.x, herd->herd_y[mind->place] = way.y;
    return way;
}
