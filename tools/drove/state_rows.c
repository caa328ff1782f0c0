#include "state_rows.h"

#include "csv_out.h"

drove_agents views_of_rows(const KernelJob *job, StateRow *rows, size_t count) {
    drove_agents state;
    drove_agents_init(&state, sizeof state);
    state.count = count;
    state.id = drove_strided(&rows->id, sizeof *rows);
    state.position = drove_doubles(rows->position, rows->position + 1, sizeof *rows);
    state.velocity = drove_floats(rows->velocity, rows->velocity + 1, sizeof *rows);
    if (job->options.dimensions == 3) {
        state.position_z = drove_strided(rows->position + 2, sizeof *rows);
        state.velocity_z = drove_strided(rows->velocity + 2, sizeof *rows);
    }
    return state;
}

void print_state_header(const KernelJob *job) {
    fputs("id", stdout);
    print_vector_names(job, "");
    print_vector_names(job, "v");
    putchar('\n');
}

void print_state_row(const KernelJob *job, const char *name, const StateRow *row,
                     const double origin[3]) {
    const uint32_t dimensions = job->options.dimensions == 3 ? 3 : 2;
    print_text(stdout, name);
    for (uint32_t axis = 0; axis < dimensions; axis++)
        print_next_number(origin[axis], (float)(row->position[axis] - origin[axis]));
    for (uint32_t axis = 0; axis < dimensions; axis++) print_next_number(0, row->velocity[axis]);
    putchar('\n');
}
