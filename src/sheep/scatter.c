/* Places new sheep at random. */
#include "state/scatter.h"

#include "base/errors.h"
#include "base/float_mode.h"
#include "sheep/add.h"

drove_status drove_sim_scatter(drove_sim *sim, size_t count, drove_vectors corners,
                               size_t corner_count, drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    drove_status status = drove_check_sheep_count(sim, count, error);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    Scattering wanted = {"sheep",           sim->next_id, (uint32_t)count, FOR_PLACE,
                         DROVE_BODY_RADIUS, corners,      corner_count};
    Vec *positions;
    status = drove_scatter_positions(sim, &wanted, &positions, error);
    if (status == DROVE_OK) status = drove_append_sheep(sim, positions, wanted.count, error);
    drove_heap_free(&sim->heap, positions);
    drove_float_mode_leave(mode);
    return status;
}
