/* The calls that tests/sim/random_calls_test.c makes in random order. */
#ifndef DROVE_CALLS_H
#define DROVE_CALLS_H

#include "farm.h"

#include <drove/learning.h>

enum { MAX_AGENTS = 300, MAX_AT_ONCE = 40, FIELD_SIDE = 40 };

typedef struct World {
    drove_options options;
    drove_flock *resident, *steering_only;
    bool is_volume, uses_ids; /* of those two */
    bool suits_devices;       /* they are never given a budget */
    bool will_roll_back;      /* so it makes no change that would outlast that */
    drove_ground *ground;
    drove_sim *sim;
    drove_goal *goal; /* or NULL */
    uint64_t random;
    uint64_t digest; /* of everything that the calls have given back */
} World;

typedef struct Call {
    void (*make)(World *world);
    bool read_only; /* leaving it out must not change the state */
    bool needs_cpu; /* a flock on a device refuses it */
} Call;

/* Each ends with a Call whose `make` is NULL. */
extern const Call kernel_calls[], ground_calls[], sheep_calls[], dog_calls[], people_calls[],
    site_calls[], unit_calls[], planning_calls[];

void change_a_site(World *world, drove_router *router);

static inline double between(World *world, double low, double high) {
    return low + (high - low) * next_random(&world->random);
}

static inline uint32_t below(World *world, size_t count) {
    return (uint32_t)between(world, 0, (double)count);
}

/* Mostly in the field, sometimes outside it, and now and then not a place at all. */
static inline Position any_spot(World *world) {
    Position spot;
    spot.x = between(world, -3, FIELD_SIDE + 3);
    spot.y = between(world, -3, FIELD_SIDE + 3);
    uint32_t oddity = below(world, 200);
    if (oddity < 3) spot.x = oddity == 0 ? NAN : oddity == 1 ? 1e12 : 900;
    return spot;
}

static inline double any_height(World *world) {
    uint32_t oddity = below(world, 20);
    return oddity == 0 ? INFINITY : oddity < 5 ? NAN : between(world, -1, 5);
}

/* The corners of a square. */
static inline drove_vectors any_area(World *world, Position corners[4]) {
    Position at = any_spot(world);
    double side = between(world, 0.5, 12);
    for (int c = 0; c < 4; c++)
        corners[c] = (Position){at.x + side * (c == 1 || c == 2), at.y + side * (c >= 2)};
    return view_of_pairs(&corners->x);
}

/* Adds a result to the digest. Comparing digests then makes Valgrind check that it was all set. */
static inline void note_bytes(World *world, const void *bytes, size_t length) {
    for (size_t b = 0; b < length; b++)
        world->digest = (world->digest ^ ((const uint8_t *)bytes)[b]) * 0x100000001b3u;
}

static inline void note(World *world, double value) { note_bytes(world, &value, sizeof value); }

/* A refusal must explain itself. Returns whether the call succeeded. */
static inline bool note_status(World *world, drove_status status) {
    note(world, status);
    assert_true(status == DROVE_OK || *last_error.message);
    *last_error.message = '\0';
    return status == DROVE_OK;
}

#endif
