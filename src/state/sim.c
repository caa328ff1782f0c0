#include "state/sim.h"

SheepColumns drove_sheep_columns(const drove_sim *sim) {
    drove_arrays arrays = drove_arrays_of_population(&sim->sheep);
    return drove_sheep_columns_in(&arrays);
}

SheepColumns drove_sheep_columns_in(const drove_arrays *arrays) {
    return (SheepColumns){
        .kernel = *arrays,
        .count = (uint32_t)arrays->count,
        .state = arrays->profile,
        .id = arrays->id,
        .alarm = arrays->extra[COLUMN_ALARM],
        .change = arrays->extra[COLUMN_CHANGE],
        .to_herd = arrays->extra[COLUMN_TO_HERD],
        .room = arrays->extra[COLUMN_ROOM],
    };
}

void drove_renew_images(const drove_sim *sim, Population *population) {
    if (population->needs_images && has_floors(sim->ground)) {
        drove_arrays arrays = drove_arrays_of_population(population);
        Portals portals = portals_of(sim, population, &arrays);
        drove_flock_parallel_for(population->flock, population->count, 0, drove_set_images,
                                 &portals);
    }
    population->needs_images = false;
}

drove_status drove_make_flock(Population *population, drove_options options,
                              const drove_ground *ground, drove_error *error) {
    drove_add_ground_columns(&options, ground, population->kind->columns);
    if (!options.capacity) options.capacity = 1; /* so that removing allocates nothing */
    return drove_flock_create(&options, &population->flock, error);
}
