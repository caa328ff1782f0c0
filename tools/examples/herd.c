/* A field with a gate, some sheep, and a dog that the host sends about. */
#include <drove/sim.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 200 };
enum { GATE_X = 40 }; /* m */
static drove_error error;

static void check(drove_status status) {
    if (status == DROVE_OK) return;
    fprintf(stderr, "drove: %s\n", error.message);
    exit(1);
}

int main(void) {
    static const float field[] = {0, 0, 60, 0, 60, 12, 0, 12};
    static const float gate[] = {GATE_X, 0, GATE_X, 12};
    static const float paddock[] = {15, 0, 38, 0, 38, 12, 15, 12};
    const size_t pair = 2 * sizeof(float);
    drove_shape shapes[] = {{DROVE_FIELD, 4, drove_floats(field, field + 1, pair), "the field"},
                            {DROVE_GATE, 2, drove_floats(gate, gate + 1, pair), "the gate"}};
    drove_ground_plan plan;
    drove_ground_plan_init(&plan, sizeof plan);
    plan.shapes = shapes;
    plan.shape_count = 2;
    drove_ground *ground;
    check(drove_ground_create(&plan, &ground, &error));

    drove_sim_options options;
    drove_sim_options_init(&options, sizeof options);
    options.ground = ground;
    drove_sim *sim;
    check(drove_sim_create(&options, &sim, &error));
    check(drove_sim_scatter(sim, COUNT, drove_floats(paddock, paddock + 1, pair), 4, &error));
    drove_dog_options collie;
    drove_dog_options_init(&collie, sizeof collie);
    collie.x = 2;
    collie.y = 6;
    collie.speed = 0.5f;
    uint32_t dog;
    check(drove_sim_add_dog(sim, &collie, &dog, &error));
    check(drove_sim_send_dog(sim, dog, 38, 6, &error));
    check(drove_sim_set_gate(sim, 0, 1, &error));

    static float x[COUNT], y[COUNT];
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = COUNT;
    sheep.shown = drove_floats(x, y, 0);
    for (int frame = 0; frame < 80 * 144; frame++) {
        check(drove_sim_advance(sim, 1.0 / 144, &error));
        check(drove_sim_read(sim, &sheep, &error)); /* now draw x and y */
    }
    int through = 0;
    for (int s = 0; s < COUNT; s++) through += x[s] > GATE_X;
    printf("%d of %d sheep went through the gate\n", through, COUNT);
    drove_sim_destroy(sim);
    drove_ground_destroy(ground);
    return 0;
}
