/* drove owns the flock. The host reads it into a Y-up instance buffer each frame. */
#include <drove/kernel.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Instance {
    float position[3], facing[3];
} Instance;

enum { COLUMNS = 400, COUNT = 100000 };
static Instance instances[COUNT];
static drove_error error;

static void check(drove_status status) {
    if (status == DROVE_OK) return;
    fprintf(stderr, "drove: %s\n", error.message);
    exit(1);
}

int main(void) {
    for (int i = 0, row = 0; i < COUNT; row = ++i / COLUMNS)
        instances[i] = (Instance){{2.0f * (float)(i % COLUMNS), 0, 2.0f * (float)row}, {1, 0, 0}};

    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = COUNT; /* Y is up, so the plane is elements 0 and 2 */
    agents.position = drove_floats(instances->position, instances->position + 2, sizeof(Instance));
    agents.heading = drove_floats(instances->facing, instances->facing + 2, sizeof(Instance));

    drove_flock *flock;
    check(drove_flock_create(NULL, &flock, &error));
    check(drove_flock_add(flock, &agents, &error));
    for (int frame = 0; frame < 60; frame++) {
        check(drove_flock_step(flock, 1.0f / 60, &error));
        check(drove_flock_read(flock, NULL, &agents, &error)); /* now draw `instances` */
    }
    printf("agent 0 is at (%.2f, %.2f)\n", instances->position[0], instances->position[2]);
    drove_flock_destroy(flock);
    return 0;
}
