#include "check.h"

#include "reference.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SAMPLES = 128, MIN_SAMPLES = 8, PAIR_BUDGET = 10000000 };

/* Every `spacing`-th agent, after the step. */
typedef struct Sample {
    uint32_t spacing;
    Agent agent[MAX_SAMPLES];
    uint32_t seen[MAX_SAMPLES];
} Sample;

static void keep_if_sampled(void *context, uint32_t index, Agent agent, uint32_t seen) {
    Sample *sample = context;
    if (index % sample->spacing) return;
    sample->agent[index / sample->spacing] = agent;
    sample->seen[index / sample->spacing] = seen;
}

enum { POSITION_ULPS = 4 }; /* how far a position may be off, in units of `slack` */

typedef struct Subject {
    const Scene *scene;
    drove_profile profile;
    double origin; /* how far the engine has moved it */
    double slack;  /* a float's last bit, where the agent being checked is */
    drove_error *why;
} Subject;

static bool check_seen(const Subject *subject, uint32_t index, uint32_t seen, uint32_t min,
                       uint32_t max) {
    if (seen >= min && seen <= max) return true;
    snprintf(subject->why->message, sizeof subject->why->message,
             "agent %u sees %u, but the reference says %s%u", index, seen,
             min == max   ? ""
             : seen < min ? "at least "
                          : "at most ",
             seen < min ? min : max);
    return false;
}

static bool near_a_wall(const Subject *subject, Agent agent) {
    float side = subject->scene->side;
    float margin = (float)(POSITION_ULPS * subject->slack);
    float z = subject->scene->is_volume ? agent.z : agent.y;
    return side > 0 && (fminf(fminf(agent.x, agent.y), z) < margin ||
                        fmaxf(fmaxf(agent.x, agent.y), z) > side - margin);
}

static double length(float x, float y, float z) { return hypotf(hypotf(x, y), z); }

static bool check_motion(const Subject *subject, uint32_t index, Agent got, const Expected *rules) {
    const double relative_tolerance = 1e-5; /* of the speed plus 1 m/s */
    Agent want = reference_step(subject->scene, index, &subject->profile, rules, STEP_SECONDS);
    const Agent *was = &subject->scene->agents[index];
    double velocity_error = length(got.vx - want.vx, got.vy - want.vy, got.vz - want.vz);
    if (near_a_wall(subject, want)) /* rounding decides whether it has bounced yet */
        velocity_error = length(fabsf(got.vx) - fabsf(want.vx), fabsf(got.vy) - fabsf(want.vy),
                                fabsf(got.vz) - fabsf(want.vz));
    double push = subject->profile.separation * rules->separation_tolerance;
    double allowed = relative_tolerance * (1 + length(was->vx, was->vy, was->vz)) +
                     STEP_SECONDS * (push + subject->slack);
    double position_error = distance_in_scene(subject->scene, got, want);
    if (velocity_error <= allowed &&
        position_error <= POSITION_ULPS * subject->slack + STEP_SECONDS * allowed)
        return true;
    snprintf(subject->why->message, sizeof subject->why->message,
             "agent %u ends at (%g, %g, %g) moving (%g, %g, %g), but the reference says "
             "(%g, %g, %g) moving (%g, %g, %g)",
             index, got.x, got.y, got.z, got.vx, got.vy, got.vz, want.x, want.y, want.z, want.vx,
             want.vy, want.vz);
    return false;
}

static uint32_t min_count(uint32_t a, uint32_t b) { return a < b ? a : b; }

typedef enum Verdict { WRONG, PLAUSIBLE, RIGHT } Verdict;

static Verdict judge(Subject *subject, const Engine *engine, uint32_t index, Agent got,
                     uint32_t seen) {
    const Scene *scene = subject->scene;
    const Agent *was = &scene->agents[index];
    subject->profile = profile_of(scene, index);
    if (engine->max_neighbours || scene->pedestrians) subject->profile.view_degrees = 360;
    /* One who crosses a seam is rounded as at the far side. */
    float longest_period = fmaxf(fmaxf(scene->period[0], scene->period[1]), scene->period[2]);
    double far = fmaxf(fmaxf(fabsf(was->x), fabsf(was->y)), fmaxf(fabsf(was->z), longest_period)) +
                 subject->origin + subject->profile.sight;
    subject->slack = far * FLT_EPSILON;
    Expected rules = reference_rules(scene, index, &subject->profile, NULL,
                                     subject->origin > 0 ? subject->slack : 0);
    uint32_t min = rules.seen - min_count(rules.borderline, rules.seen);
    uint32_t max = rules.seen + rules.borderline;
    if (engine->max_neighbours)
        return check_seen(subject, index, seen, min > 0, min_count(max, engine->max_neighbours))
                   ? RIGHT
                   : WRONG;
    if (scene->budget && scene->budget < scene->count)
        return check_seen(subject, index, seen, 0, min_count(max, scene->budget)) ? PLAUSIBLE
                                                                                  : WRONG;
    if (!check_seen(subject, index, seen, min, max)) return WRONG;
    /* The reference has no avoidance. */
    if (rules.borderline || rules.stacked || scene->pedestrians) return PLAUSIBLE;
    return check_motion(subject, index, got, &rules) ? RIGHT : WRONG;
}

static double origin_of(const Engine *engine, void *state) {
    drove_arrays arrays = {0};
    if (engine->flock) drove_flock_arrays(engine->flock(state), &arrays, sizeof arrays);
    return fmax(fmax(fabs(arrays.origin_x), fabs(arrays.origin_y)), fabs(arrays.origin_z));
}

/* RIGHT if at least half of the sample could be compared in full. */
static Verdict check_scene(const Engine *engine, void *state, const Scene *scene,
                           drove_error *why) {
    uint32_t samples = min_count(PAIR_BUDGET / scene->count + MIN_SAMPLES, MAX_SAMPLES);
    if (scene->budget) samples = MIN_SAMPLES;
    Sample sample = {.spacing = (scene->count + samples - 1) / samples};
    start_engine(engine, state, 1);
    engine->visit(state, keep_if_sampled, &sample);

    Subject subject = {scene, .origin = origin_of(engine, state), .why = why};
    uint32_t taken = 0;
    uint32_t right = 0;
    for (uint32_t index = 0; index < scene->count; index += sample.spacing, taken++) {
        Verdict verdict = judge(&subject, engine, index, sample.agent[taken], sample.seen[taken]);
        if (verdict == WRONG) return WRONG;
        right += verdict == RIGHT;
    }
    return 2 * right >= taken ? RIGHT : PLAUSIBLE;
}

bool check_on_random_flock(const Engine *engine, const drove_options *options, drove_error *why) {
    uint32_t count = 500; /* and no more than it takes to keep the same workers busy */
    while (drove_workers_for(count, options->threads) < options->threads) count += 500;
    Scene plain = uniform_scene(count, STANDARD_NEIGHBOURS, 1);
    drove_options same_path = options_for(&plain, options->isa, options->threads);
    same_path.device = options->device;
    void *again = engine->open(&plain, &same_path);
    Verdict verdict = check_scene(engine, again, &plain, why);
    if (verdict == PLAUSIBLE)
        snprintf(why->message, sizeof why->message, "too few agents could be compared");
    engine->close(again);
    free_scene(&plain);
    return verdict == RIGHT;
}

/* A sum, so that the order of the visit does not matter. */
static void add_to_hash(void *hash, uint32_t index, Agent agent, uint32_t seen) {
    (void)seen;
    enum { WORDS = sizeof agent / sizeof(uint32_t) };
    uint32_t words[WORDS];
    uint64_t digest = index;
    memcpy(words, &agent, sizeof words);
    for (int w = 0; w < WORDS; w++) {
        digest = (digest + words[w] + 1) * 0x9e3779b97f4a7c15u;
        digest ^= digest >> 29;
    }
    *(uint64_t *)hash += digest;
}

uint64_t hash_of_engine(const Engine *engine, void *state) {
    uint64_t hash = 0;
    engine->visit(state, add_to_hash, &hash);
    return hash;
}

/* After its first step. */
static bool has_the_cpus_bits(const Engine *engine, void *state, const Scene *scene,
                              drove_options options, drove_error *why) {
    options.device = NULL;
    void *on_cpu = engine->open(scene, &options);
    start_engine(engine, on_cpu, 1);
    bool agrees = hash_of_engine(engine, state) == hash_of_engine(engine, on_cpu);
    engine->close(on_cpu);
    if (!agrees) snprintf(why->message, sizeof why->message, "its bits are not those of the CPU");
    return agrees;
}

bool check_engine(const Engine *engine, void *state, const Scene *scene,
                  const drove_options *options, drove_error *why) {
    if (engine->check) return engine->check(state, why);
    Verdict verdict = check_scene(engine, state, scene, why);
    if (options->device && !has_the_cpus_bits(engine, state, scene, *options, why)) return false;
    return verdict == PLAUSIBLE ? check_on_random_flock(engine, options, why) : verdict == RIGHT;
}
