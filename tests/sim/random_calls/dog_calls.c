/* The functions of <drove/sim.h> for dogs, and those of <drove/learning.h>. */
#include "calls.h"

enum { IDS_TRIED = 5 };

/* Now and then one that does not exist. */
static const char *any_policy(World *world) {
    const char *name = drove_policy_name(below(world, 9));
    return name ? name : below(world, 4) ? "shepherd" : "collie";
}

static void add_dog(World *world) {
    Position path[4];
    Position at = any_spot(world);
    drove_dog_options options;
    drove_dog_options_init(&options, sizeof options);
    options.x = at.x;
    options.y = at.y;
    options.policy = any_policy(world);
    options.speed = (float)below(world, 6);
    options.loop = below(world, 2);
    options.path = any_area(world, path);
    options.path_count = below(world, 5);
    uint32_t id;
    if (note_status(world, drove_sim_add_dog(world->sim, &options, &id, &last_error)))
        note(world, id);
}

static void remove_dog(World *world) {
    note_status(world,
                drove_sim_remove_dog(world->sim, below(world, (size_t)2 * IDS_TRIED), &last_error));
}

static void send_dog(World *world) {
    Position to = any_spot(world);
    note_status(world,
                drove_sim_send_dog(world->sim, below(world, IDS_TRIED), to.x, to.y, &last_error));
}

static void move_dog(World *world) {
    Position to = any_spot(world);
    note_status(world,
                drove_sim_move_dog(world->sim, below(world, IDS_TRIED), to.x, to.y, &last_error));
}

static void set_policy(World *world) {
    const char *policy = any_policy(world);
    note_status(world,
                drove_sim_set_policy(world->sim, below(world, IDS_TRIED), policy, &last_error));
}

static void circle_the_first_sheep(void *context, const drove_observation *seen,
                                   drove_order *order) {
    (void)context;
    if (!seen->sheep->count) return;
    order->berth_x = seen->sheep->origin_x + seen->sheep->x[0];
    order->berth_y = seen->sheep->origin_y + seen->sheep->y[0];
    order->berth = 3;
    order->x = 2 * order->berth_x - seen->dog->x;
    order->y = 2 * order->berth_y - seen->dog->y;
}

static void guide_dog(World *world) {
    uint32_t id = below(world, (size_t)2 * IDS_TRIED);
    note_status(world,
                drove_sim_guide_dog(world->sim, id, circle_the_first_sheep, NULL, &last_error));
}

static void teach_dog(World *world) {
    static const float weights[] = {-0.7f, 0.1f, 0, 0, 0, 0.2f};
    drove_network network;
    drove_network_init(&network, sizeof network);
    if (!below(world, 3)) network = *drove_default_network();
    if (below(world, 2))
        network = (drove_network){sizeof network, 1, {1 + below(world, 2)}, weights};
    note_status(world,
                drove_sim_teach_dog(world->sim, below(world, IDS_TRIED), &network, &last_error));
}

static void watch_dog(World *world) {
    uint32_t index = below(world, IDS_TRIED);
    drove_dog dog;
    if (drove_sim_dog(world->sim, index, &dog, sizeof dog))
        note(world, dog.shown_x + dog.target_y + dog.vx + dog.heading_y + dog.shown_surface.height);
    Position at;
    if (drove_sim_dog_route(world->sim, index, below(world, 3), &at.x, &at.y))
        note_bytes(world, &at, sizeof at);
    drove_demonstration shown;
    double centre[2];
    if (!drove_sim_demonstration(world->sim, index, &shown, centre)) return;
    note_bytes(world, &shown, sizeof shown);
    note_bytes(world, centre, sizeof centre);
    drove_lesson lesson;
    float input[DROVE_LESSON_INPUTS], output[2];
    if (!drove_sim_lesson(world->sim, index, &lesson, centre)) return;
    drove_lesson_encode(&lesson, input, output);
    note_bytes(world, input, sizeof input);
}

const Call dog_calls[] = {
    {add_dog, false},   {remove_dog, false}, {send_dog, false},
    {move_dog, false},  {set_policy, false}, {guide_dog, false},
    {teach_dog, false}, {watch_dog, true},   {0},
};
