/* drove owning the flock, through drove_flock_step. */
#include "cli/messages.h"
#include "engines/engine.h"

#include <stdlib.h>

typedef struct Resident {
    const Scene *scene;
    drove_flock *flock;
} Resident;

static void *open_resident(const Scene *scene, const drove_options *options) {
    Resident *resident = allocate(1, sizeof *resident);
    *resident = (Resident){scene, flock_for(scene, options)};
    return resident;
}

static drove_flock *flock_of(void *resident) { return ((Resident *)resident)->flock; }

static void close_resident(void *resident) {
    drove_flock_destroy(flock_of(resident));
    free(resident);
}

static void restore(void *resident) {
    drove_agents start = agents_of(((Resident *)resident)->scene);
    drove_error error;
    start.heading = start.velocity; /* so that one who starts at rest forgets the last run */
    start.heading.z = start.velocity.z;
    require(drove_flock_write(flock_of(resident), NULL, &start, &error), &error);
}

static void step(void *resident) {
    drove_error error;
    require(drove_flock_step(flock_of(resident), STEP_SECONDS, &error), &error);
}

void visit_flock(drove_flock *flock, Visitor visitor, void *context) {
    drove_arrays a;
    drove_flock_arrays(flock, &a, sizeof a);
    for (size_t i = 0; i < a.count; i++) {
        Agent agent = {(float)(a.origin_x + a.x[i]),
                       (float)(a.origin_y + a.y[i]),
                       a.vx[i],
                       a.vy[i],
                       a.z ? (float)(a.origin_z + a.z[i]) : 0,
                       a.z ? a.vz[i] : 0};
        visitor(context, a.index[i], agent, a.seen[i]);
    }
}

static void visit(void *resident, Visitor visitor, void *context) {
    visit_flock(flock_of(resident), visitor, context);
}

const Engine resident_engine = {
    .name = "drove",
    .open = open_resident,
    .close = close_resident,
    .restore = restore,
    .step = step,
    .visit = visit,
    .flock = flock_of,
};
