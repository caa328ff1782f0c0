#include "state_rows.h"

void print_state_header(const KernelJob *job) {
    fputs("id", job->out->file);
    print_vector_names(job, "");
    print_vector_names(job, "v");
    fputc('\n', job->out->file);
}

void print_state_row(const KernelJob *job, const char *name, const AgentRow *row,
                     const double origin[3]) {
    float offset[3], velocity[3];
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = (float)(row->position[axis] - origin[axis]);
        velocity[axis] = (float)row->velocity[axis];
    }
    char cells[MAX_ROW_BYTES];
    char *end = put_vector(cells, job, origin, offset);
    print_row(job, name, cells, put_vector(end, job, NULL, velocity));
}
