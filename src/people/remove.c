/* People who leave, and those whom the host removes. */
#include "base/errors.h"
#include "people/batch.h"

static void strike_off(People *people, const PeopleColumns *columns, uint32_t place) {
    drove_handle *handle = &people->handles[columns->kernel.index[place]];
    drove_uncount_stayer(people, columns, place);
    drove_flock_remove(people->flock, handle, 1, NULL);
    people->doing[activity_of(columns, place)]--;
    people->left += activity_of(columns, place) == LEAVING;
    *handle = 0;
}

static void close_gaps(People *people) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < people->count; index++) {
        people->ids[kept] = people->ids[index];
        people->aims[kept] = people->aims[index];
        people->handles[kept] = people->handles[index];
        kept += people->handles[index] != 0;
    }
    people->count = kept;
    /* This has the kernel close its own gaps, so that newcomers' places are known. */
    drove_people_columns(people);
}

void drove_remove_leavers(drove_sim *sim) {
    People *people = sim->people;
    drove_count_activities(sim);
    if (!people->doing[LEAVING]) return;
    PeopleColumns columns = drove_people_columns(people);
    for (uint32_t i = 0; people->doing[LEAVING]; i++)
        if (activity_of(&columns, i) == LEAVING) strike_off(people, &columns, i);
    close_gaps(people);
}

drove_status drove_sim_remove_people(drove_sim *sim, const uint32_t *ids, size_t count,
                                     drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    if (count == 0) return DROVE_OK;
    uint32_t *places;
    drove_status status = drove_find_people(sim, ids, count, &places, error);
    if (status == DROVE_OK) {
        PeopleColumns columns = drove_people_columns(sim->people);
        for (size_t n = 0; n < count; n++) strike_off(sim->people, &columns, places[n]);
        close_gaps(sim->people);
    }
    drove_heap_free(&sim->heap, places);
    return status;
}
