/* A dog's body against other dogs and sheep. It runs first, and presses a little way into a sheep.
 * The sheep then give way to it as to a wall, and the kernel's contacts pass that on. */
#include "dog/dog.h"

enum { MAX_NEAR_BODIES = 32 };
#define NEAR_RANGE (4.4f * DROVE_BODY_RADIUS) /* m: those that it touches, and that they touch */

typedef struct NearBody {
    Vec at;
    float wanted, needed; /* m between the centres: what it makes for, and the least it accepts */
    bool is_sheep;
} NearBody;

/* The nearest. More than this are in range only while they overlap one another. */
typedef struct NearBodies {
    NearBody body[MAX_NEAR_BODIES];
    uint32_t count;
} NearBodies;

/* One that it overlaps already is eased out of. */
static void keep_apart(NearBody *body, const Runner *dog, float apart) {
    const float easing = 0.03f;    /* m in a step */
    const float tolerance = 1e-3f; /* m */
    float had = distance(body->at, dog->was_at);
    body->wanted = least(had + easing, apart);
    body->needed = least(had, apart - tolerance);
}

static NearBody *farthest_from(NearBodies *near, Vec at) {
    NearBody *farthest = near->body;
    for (NearBody *body = near->body; body < near->body + near->count; body++)
        if (distance(body->at, at) > distance(farthest->at, at)) farthest = body;
    return farthest;
}

static void add_if_near(NearBodies *near, const Runner *dog, Vec at, bool is_sheep) {
    Vec offset = minus(at, dog->at);
    if (inner(offset, offset) >= NEAR_RANGE * NEAR_RANGE) return;
    bool is_full = near->count == MAX_NEAR_BODIES;
    NearBody *body = is_full ? farthest_from(near, dog->at) : &near->body[near->count++];
    if (is_full && distance(body->at, dog->at) <= norm(offset)) return;
    *body = (NearBody){at, .is_sheep = is_sheep};
    keep_apart(body, dog, is_sheep ? SHOVING_DISTANCE : 2 * DROVE_BODY_RADIUS);
}

/* A sheep that is squeezed against another has nowhere to go, so the dog does not press into it. */
static void spare_the_squeezed(NearBodies *near, const Runner *dog) {
    const float squeezed = 0.996f * 2 * DROVE_BODY_RADIUS; /* m between two sheep */
    const NearBody *end = near->body + near->count;
    for (NearBody *one = near->body; one < end; one++)
        for (const NearBody *other = near->body; one->is_sheep && other < end; other++)
            if (other != one && other->is_sheep && distance(one->at, other->at) < squeezed)
                keep_apart(one, dog, 2 * DROVE_BODY_RADIUS);
}

static void find_near_bodies(const drove_sim *sim, const SheepColumns *sheep, const Dog *dog,
                             NearBodies *near) {
    enum { MAX_ROWS = 32 };
    const float reach = NEAR_RANGE;
    Vec at = dog->body.at;
    near->count = 0;
    for (const Dog *other = sim->pack->dogs; other < sim->pack->dogs + sim->pack->count; other++)
        if (other != dog) add_if_near(near, &dog->body, dog_beside(sim, other, at), false);
    drove_span rows[MAX_ROWS];
    size_t count = drove_flock_spans(sim->flock, at.x - reach, at.y - reach, at.x + reach,
                                     at.y + reach, rows, MAX_ROWS);
    for (size_t r = 0; r < count && r < MAX_ROWS; r++)
        for (uint32_t i = rows[r].begin; i < rows[r].end; i++)
            add_if_near(near, &dog->body, position_of(sheep, i), true);
    spare_the_squeezed(near, &dog->body);
}

static Vec pushed_out(const NearBodies *near, const Runner *dog) {
    enum { PASSES = 4 };
    const Vec veer = {0.995f, 0.0999f}; /* so that it slips past one that it meets head on */
    Vec at = dog->at;
    for (int pass = 0; pass < PASSES; pass++) {
        for (const NearBody *body = near->body; body < near->body + near->count; body++) {
            float gap = distance(at, body->at);
            if (gap >= body->wanted) continue;
            Vec away = gap > 0 ? times(minus(at, body->at), 1 / gap) : dog->heading;
            at = along(at, turned(away, veer), (body->wanted - gap) / veer.x);
        }
    }
    return at;
}

void drove_keep_dog_clear(const drove_sim *sim, const SheepColumns *sheep, Dog *dog) {
    Runner *runner = &dog->body;
    NearBodies near;
    find_near_bodies(sim, sheep, dog, &near);
    Vec at = pushed_out(&near, runner);
    if (same_point(at, runner->at)) return;
    at = drove_slide(barriers_of(sim), runner->was_at, within_range(at));
    for (const NearBody *body = near.body; body < near.body + near.count; body++)
        if (distance(at, body->at) < body->needed) at = runner->was_at;
    runner->at = at;
    runner->velocity =
        no_longer_than(times(minus(at, runner->was_at), 1 / sim->dt), norm(runner->velocity));
}
