/* The kernel's calls in random order must give on a device what they give on the CPU.
 * DROVE_RANDOM_SEEDS sets how many sequences, in tens. */
#include "../sim/random_calls/calls.h"
#include "any_device.h"

static const Call *any_call(World *world) {
    size_t count = 0;
    while (kernel_calls[count].make) count++;
    const Call *call = &kernel_calls[below(world, count)];
    return call->needs_cpu ? any_call(world) : call;
}

static World open_world(drove_device *device) {
    World world = {.options = options_on_device(device), .suits_devices = true};
    succeeds(drove_flock_create(&world.options, &world.resident, &last_error));
    succeeds(drove_flock_create(&world.options, &world.steering_only, &last_error));
    return world;
}

/* The third world is never read, so its newest state stays on the device between calls. */
static void try_sequence(drove_device *device, uint64_t seed) {
    enum { CPU, WATCHED, UNWATCHED, WORLDS, CALLS = 200 };
    World worlds[WORLDS] = {open_world(NULL), open_world(device), open_world(device)};
    for (uint64_t number = 0; number < CALLS; number++) {
        const Call *call = NULL;
        for (int w = 0; w < WORLDS; w++) {
            worlds[w].random = seed << 32 | number << 16;
            call = any_call(&worlds[w]);
            if (w != UNWATCHED || !call->read_only) call->make(&worlds[w]);
        }
        if (worlds[CPU].digest != worlds[WATCHED].digest)
            fail_msg("seed %d: call %d, which is kernel_calls[%d], gives another result", (int)seed,
                     (int)number, (int)(call - kernel_calls));
    }
    for (int w = WORLDS - 1; w >= 0; w--) {
        if (drove_flock_hash(worlds[w].resident) != drove_flock_hash(worlds[CPU].resident))
            fail_msg("seed %d: world %d ends in another state", (int)seed, w);
        drove_flock_destroy(worlds[w].resident);
        drove_flock_destroy(worlds[w].steering_only);
    }
}

TEST(a_device_answers_as_the_cpu_does) {
    drove_device *device = any_device();
    for (uint64_t seed = 1; seed <= 10 * (uint64_t)setting("DROVE_RANDOM_SEEDS", 10); seed++)
        try_sequence(device, seed);
    drove_device_close(device);
}

RUN_TESTS(T(a_device_answers_as_the_cpu_does))
