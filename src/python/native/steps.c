/* Stepping in slices of time. */
#include "native.h"

#include <time.h>

typedef struct Slice {
    double ends;
    uint32_t steps, between_checks;
} Slice;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Reading the clock would be a fair part of a tiny flock's step. */
static Slice begin_slice(size_t agents) {
    const double seconds = 0.05;
    return (Slice){seconds_now() + seconds, 0, agents < 100 ? 16 : 1};
}

static int slice_goes_on(Slice *slice) {
    return ++slice->steps % slice->between_checks != 0 || seconds_now() < slice->ends;
}

drove_status drove_py_step_flock(drove_flock *flock, float dt, uint64_t *left, drove_error *error) {
    Slice slice = begin_slice(drove_flock_count(flock));
    do {
        drove_status status = drove_flock_step(flock, dt, error);
        if (status != DROVE_OK) return status;
    } while (--*left && slice_goes_on(&slice));
    return DROVE_OK;
}

drove_status drove_py_step_sim(drove_sim *sim, const drove_scene *scene, int stop_if_won,
                               int has_begun, uint64_t *left, drove_error *error) {
    Slice slice = begin_slice(drove_sim_count(sim) + drove_sim_count_people(sim));
    do {
        if (stop_if_won && drove_scene_is_won(scene, sim, 1)) {
            *left = 0;
            break;
        }
        drove_status status = drove_sim_admit_people(sim, error);
        if (status != DROVE_OK) return status;
        if (has_begun || slice.steps) drove_sim_keep_events(sim);
        drove_sim_step(sim);
    } while (--*left && slice_goes_on(&slice));
    return DROVE_OK;
}

static void follow_order(void *standing_order, const drove_observation *observation,
                         drove_order *order) {
    (void)observation;
    *order = *(const drove_order *)standing_order;
}

drove_status drove_py_guide_dog(drove_sim *sim, uint32_t id, const drove_order *order,
                                drove_error *error) {
    return drove_sim_guide_dog(sim, id, follow_order, (void *)order, error);
}
