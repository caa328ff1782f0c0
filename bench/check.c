#include "check.h"

#include "reference.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { MOST_SAMPLES = 128, FEWEST_SAMPLES = 8, PAIRS_TO_SPEND = 10000000 };

/* Every `spacing`-th agent, after the step. */
typedef struct Sample {
    uint32_t spacing;
    Agent agent[MOST_SAMPLES];
    uint32_t seen[MOST_SAMPLES];
} Sample;

static void keep_if_sampled(void *context, uint32_t index, Agent agent, uint32_t seen) {
    Sample *sample = context;
    if (index % sample->spacing) return;
    sample->agent[index / sample->spacing] = agent;
    sample->seen[index / sample->spacing] = seen;
}

/* A float's last bit at the scene's far edge: moving the origin may round a position by that. */
static double slack_of(const Scene *scene) {
    float farthest = 1;
    for (uint32_t i = 0; i < scene->count; i++)
        farthest = fmaxf(farthest, fmaxf(fabsf(scene->agents[i].x), fabsf(scene->agents[i].y)));
    return farthest * FLT_EPSILON;
}

typedef struct Subject {
    const Scene *scene;
    drove_profile profile;
    double slack;
    drove_error *why;
} Subject;

static bool sees_right(const Subject *subject, uint32_t index, uint32_t seen, uint32_t least,
                       uint32_t most) {
    if (seen >= least && seen <= most) return true;
    snprintf(subject->why->message, sizeof subject->why->message,
             "agent %u sees %u, but the reference says %s%u", index, seen,
             least == most  ? ""
             : seen < least ? "at least "
                            : "at most ",
             seen < least ? least : most);
    return false;
}

static bool near_a_wall(const Subject *subject, Agent agent) {
    float side = subject->scene->side, margin = (float)(4 * subject->slack);
    return side > 0 &&
           (fminf(agent.x, agent.y) < margin || fmaxf(agent.x, agent.y) > side - margin);
}

static bool moves_right(const Subject *subject, uint32_t index, Agent got, const Expected *rules) {
    Agent want = reference_step(subject->scene, index, &subject->profile, rules, STEP_SECONDS);
    const Agent *was = &subject->scene->agents[index];
    double off = hypotf(got.vx - want.vx, got.vy - want.vy);
    if (near_a_wall(subject, want)) /* rounding decides whether it has bounced yet */
        off = hypotf(fabsf(got.vx) - fabsf(want.vx), fabsf(got.vy) - fabsf(want.vy));
    double push = subject->profile.separation * rules->separation_tolerance;
    double allowed = 1e-5 * (1 + hypotf(was->vx, was->vy)) + STEP_SECONDS * (push + subject->slack);
    double astray = hypotf(got.x - want.x, got.y - want.y);
    if (off <= allowed && astray <= 4 * subject->slack + STEP_SECONDS * allowed) return true;
    snprintf(subject->why->message, sizeof subject->why->message,
             "agent %u ends at (%g, %g) moving (%g, %g), but the reference says (%g, %g) moving "
             "(%g, %g)",
             index, got.x, got.y, got.vx, got.vy, want.x, want.y, want.vx, want.vy);
    return false;
}

static uint32_t lesser(uint32_t a, uint32_t b) { return a < b ? a : b; }

bool check_engine(const Engine *engine, void *state, const Scene *scene, drove_error *why) {
    uint32_t samples = lesser(PAIRS_TO_SPEND / scene->count + FEWEST_SAMPLES, MOST_SAMPLES);
    Sample sample = {.spacing = (scene->count + samples - 1) / samples};
    engine->restore(state);
    engine->step(state);
    if (engine->after_step) engine->after_step(state);
    engine->visit(state, keep_if_sampled, &sample);

    Subject subject = {scene, standard_profile(), slack_of(scene), why};
    if (engine->most_neighbours) subject.profile.view_degrees = 360;
    bool thinned = engine->flock && scene->budget && scene->budget < scene->count;
    for (uint32_t index = 0, n = 0; index < scene->count; index += sample.spacing, n++) {
        Expected rules = reference_rules(scene, index, &subject.profile, NULL, subject.slack);
        uint32_t seen = sample.seen[n];
        bool right = true;
        if (thinned)
            right = sees_right(&subject, index, seen, 0,
                               lesser(rules.seen + rules.borderline, scene->budget));
        else if (rules.borderline)
            continue;
        else if (engine->most_neighbours)
            right = sees_right(&subject, index, seen, rules.seen > 0,
                               lesser(rules.seen, engine->most_neighbours));
        else
            right = sees_right(&subject, index, seen, rules.seen, rules.seen) &&
                    (rules.stacked || moves_right(&subject, index, sample.agent[n], &rules));
        if (!right) return false;
    }
    return true;
}
