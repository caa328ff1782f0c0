/* 100,000 starlings wheel over their roost, and a falcon stoops through them. Writes a picture for
 * each simulated second, starlings-01.ppm and so on, into the present folder.
 * Usage: example-murmuration [SECONDS] */
#include <drove/kernel.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BIRDS = 100000, STEPS_PER_SECOND = 20, WIDTH = 1200, HEIGHT = 640 };

typedef struct Flyer {
    float at[3], velocity[3]; /* z is up, and the roost is at the origin */
} Flyer;

static Flyer birds[BIRDS];
static drove_error error;

static void check(drove_status status) {
    if (status == DROVE_OK) return;
    fprintf(stderr, "drove: %s\n", error.message);
    exit(1);
}

static float length_of(const float v[3]) { return sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]); }

/* From -1 to 1. */
static float next_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (float)(state >> 40) * 0x1p-23f - 1;
}

static void take_off(Flyer *bird) {
    const float radii[3] = {90, 60, 25}; /* m */
    do {
        for (int axis = 0; axis < 3; axis++) bird->at[axis] = next_random();
    } while (length_of(bird->at) > 1);
    for (int axis = 0; axis < 3; axis++) {
        bird->at[axis] *= radii[axis];
        bird->velocity[axis] = (axis == 0 ? 10.0f : 0) + next_random();
    }
}

/* drove calls this on each piece of the flock, between its own forces and the move. */
static void keep_to_roost_and_flee(void *context, const drove_arrays *a, uint32_t begin,
                                   uint32_t end, uint32_t worker) {
    (void)worker;
    const Flyer *falcon = context;
    const float pull_home[3] = {0.035f, 0.05f, 0.12f}; /* /s^2 */
    const float fear_range = 28;                       /* m */
    float *acceleration[3] = {a->acceleration_x, a->acceleration_y, a->acceleration_z};
    for (uint32_t i = begin; i < end; i++) {
        float at[3] = {(float)a->origin_x + a->x[i], (float)a->origin_y + a->y[i],
                       (float)a->origin_z + a->z[i]};
        float away[3];
        for (int axis = 0; axis < 3; axis++) away[axis] = at[axis] - falcon->at[axis];
        float distance = length_of(away) + 0.1f;
        float fear = distance < fear_range ? 3 * (fear_range - distance) / distance : 0;
        for (int axis = 0; axis < 3; axis++)
            acceleration[axis][i] += fear * away[axis] - pull_home[axis] * at[axis];
    }
}

static void hunt(Flyer *falcon, const Flyer *prey, float dt) {
    const float speed = 24;   /* m/s */
    const float turning = 20; /* m/s^2 */
    float towards[3];
    for (int axis = 0; axis < 3; axis++) towards[axis] = prey->at[axis] - falcon->at[axis];
    for (int axis = 0; axis < 3; axis++)
        falcon->velocity[axis] += dt * turning * towards[axis] / (length_of(towards) + 0.1f);
    float scale = speed / length_of(falcon->velocity);
    for (int axis = 0; axis < 3; axis++) {
        falcon->velocity[axis] *= scale;
        falcon->at[axis] += dt * falcon->velocity[axis];
    }
}

/* Darkens a square of the sky, as seen from 330 m to the south and a little below. */
static void draw(float light[HEIGHT][WIDTH], const Flyer *flyer, int size, float shade) {
    float depth = 330 + 0.92f * flyer->at[1] + 0.39f * flyer->at[2];
    float up = 0.92f * flyer->at[2] - 0.39f * flyer->at[1];
    if (depth < 1) return;
    int left = (WIDTH - size) / 2 + (int)floorf(1150 * (flyer->at[0] - 45) / depth);
    int top = (HEIGHT - size) / 2 - (int)floorf(1150 * up / depth);
    for (int row = top; row < top + size; row++)
        for (int column = left; column < left + size; column++)
            if (row >= 0 && row < HEIGHT && column >= 0 && column < WIDTH)
                light[row][column] *= shade;
}

static int write_picture(const char *name, const Flyer *falcon) {
    static float light[HEIGHT][WIDTH];
    const float zenith[3] = {150, 175, 215};
    const float horizon[3] = {255, 215, 170};
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) light[pixel / WIDTH][pixel % WIDTH] = 1;
    for (const Flyer *bird = birds; bird < birds + BIRDS; bird++) draw(light, bird, 1, 0.55f);
    draw(light, falcon, 7, -1); /* the sign marks it, to be drawn in red */
    FILE *file = fopen(name, "wb");
    if (!file) return 0;
    fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int row = 0; row < HEIGHT; row++) {
        for (int n = 0; n < 3 * WIDTH; n++) {
            float sky = zenith[n % 3] + (horizon[n % 3] - zenith[n % 3]) * (float)row / HEIGHT;
            int red = n % 3 ? 0 : 200;
            fputc(signbit(light[row][n / 3]) ? red : (int)(sky * light[row][n / 3]), file);
        }
    }
    return !(ferror(file) | fclose(file));
}

static drove_flock *release_starlings(const drove_agents *agents) {
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.dimensions = 3;
    drove_profile starling;
    drove_profile_init(&starling, sizeof starling);
    starling.sight = 3.5f;
    starling.space = 1.8f;
    starling.cohesion = 2;
    starling.alignment = 4;
    starling.separation = 12;
    starling.min_speed = 9;
    starling.max_speed = 15;
    drove_flock *flock;
    check(drove_flock_create(&options, &flock, &error));
    check(drove_flock_set_profiles(flock, &starling, 1, &error));
    check(drove_flock_add(flock, agents, &error));
    return flock;
}

int main(int argc, char **argv) {
    char *rest = "";
    long seconds = argc > 1 ? strtol(argv[1], &rest, 10) : 30;
    if (argc > 2 || *rest || seconds < 1) {
        fprintf(stderr, "usage: example-murmuration [SECONDS], as in: example-murmuration 30\n");
        return 2;
    }
    for (Flyer *bird = birds; bird < birds + BIRDS; bird++) take_off(bird);
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = BIRDS;
    agents.position = drove_floats(birds->at, birds->at + 1, sizeof(Flyer));
    agents.position.z = drove_strided(birds->at + 2, sizeof(Flyer));
    agents.velocity = drove_floats(birds->velocity, birds->velocity + 1, sizeof(Flyer));
    agents.velocity.z = drove_strided(birds->velocity + 2, sizeof(Flyer));
    drove_flock *flock = release_starlings(&agents);

    const float dt = 1.0f / STEPS_PER_SECOND;
    Flyer falcon = {{-150, 0, 70}, {24, 0, 0}};
    for (long second = 1; second <= seconds; second++) {
        for (int step = 0; step < STEPS_PER_SECOND; step++) {
            hunt(&falcon, &birds[second / 8 % BIRDS], dt);
            check(drove_flock_step_with(flock, dt, keep_to_roost_and_flee, NULL, &falcon, &error));
            check(drove_flock_read(flock, NULL, &agents, &error));
        }
        char name[48];
        snprintf(name, sizeof name, "starlings-%02ld.ppm", second);
        if (!write_picture(name, &falcon)) {
            perror(name);
            return 1;
        }
        puts(name);
    }
    drove_flock_destroy(flock);
    return 0;
}
