/* Shows the sheep to the host, in order of id. */
#include "base/errors.h"
#include "sheep/add.h"
#include "state/reading.h"
#include "state/scratch.h"

static void read_states(const Reading *reading, Range places) {
    const drove_sheep *sheep = reading->batch;
    const drove_arrays *a = &reading->arrays;
    const float *alarm = a->extra[COLUMN_ALARM];
    if (!sheep->state.data && !sheep->alarm.data) return;
    for (uint32_t i = places.begin; i < places.end; i++) {
        give_word(&sheep->state, a->index[i], &a->profile[i]);
        give_word(&sheep->alarm, a->index[i], &alarm[i]);
    }
}

drove_status drove_sim_read(drove_sim *sim, const drove_sheep *sheep, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_sheep own;
    drove_status status = drove_take_sheep(&own, sheep, error);
    if (status != DROVE_OK) return status;
    Reading reading = {VIEWS_OF(own, sim), .normal = own.normal, .read_rest = read_states};
    return drove_read_population(sim, &sim->sheep, &reading, error);
}

size_t drove_sim_changes(drove_sim *sim, uint64_t steps, drove_change *changes, size_t capacity) {
    SheepColumns columns = drove_sheep_columns(sim);
    const uint32_t *places = places_scratch(&sim->sheep, &columns.kernel);
    size_t count = 0;
    for (uint32_t n = 0; n < columns.count; n++) {
        uint32_t change = columns.change[places[n]];
        uint32_t from = change % DROVE_MAX_STATES;
        uint64_t step = sim->steps - ((change_of(sim->steps, from) - change) >> STATE_BITS);
        if (!change || step <= steps) continue;
        if (count < capacity)
            changes[count] =
                (drove_change){step, columns.id[places[n]], from, columns.state[places[n]]};
        count++;
    }
    return count;
}
