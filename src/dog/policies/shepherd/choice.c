#include "dog/policies/shepherd/choice.h"

/* One dog's search for the best candidate within `range` of its mark. */
typedef struct Choice {
    const Dog *dog;
    uint32_t region;
    Herd herd;
    float range;
    const Candidate *best;
    float best_worth;
} Choice;

/* m to add. One dog moves the most with a full mob, so it builds one and stays. Within its herd it
 * works the thick of it, since stragglers follow by themselves. */
static float worth_in_a_great_flock(const Choice *choice, const Candidate *c) {
    const float per_needless_dog = 300;
    const float passed_by_another = 200;
    const float per_sheep_in_hand = 1.5f;
    const float per_sheep_huddled = 0.8f;
    const float ample_huddle = 100;
    const bool has_enough_dogs = c->herd < FULL_MOB * (c->dogs + 0.5f);
    const float crowded = has_enough_dogs ? per_needless_dog * c->dogs : 0;
    const Shepherd *shepherd = choice->dog->state;
    if (!is_of_its_herd(shepherd, c)) {
        /* A dog that may go anywhere cannot count on its own way home. */
        const bool is_its_own = choice->range == INFINITY && shepherd->busy && passes(shepherd, c);
        return -crowded - passed_by_another * least(c->passing - (float)is_its_own, 1);
    }
    return per_sheep_in_hand * least(choice->herd.size, FULL_MOB) +
           per_sheep_huddled * least(c->huddle, ample_huddle) - crowded;
}

static float cost_per_metre_run(const Census *census) { return census->is_great ? 0.5f : 0.6f; }

static void consider(const Census *census, Choice *choice, const Candidate *c, float run) {
    /* A candidate's worth is in metres from home. These are added to it or taken from it. */
    const float loyalty = 20;
    const float per_other_dog = 150;
    const float avoided_cost = 1000;
    const Shepherd *shepherd = choice->dog->state;
    const float gap = distance(c->at, shepherd->mark);
    if (gap > choice->range) return;
    if (c->region != choice->region && c->region != NO_REGION && choice->region != NO_REGION)
        return;
    const bool own = shepherd->busy && gap < OWN_REACH;
    float worth = c->to_go - cost_per_metre_run(census) * run - per_other_dog * c->dogs +
                  (own ? loyalty * (1 + 2 * shepherd->held) : 0);
    if (census->is_great) worth += worth_in_a_great_flock(choice, c);
    if (shepherd->avoid_seconds > 0 && distance(c->at, shepherd->avoided) < OWN_REACH)
        worth -= avoided_cost;
    if (worth < choice->best_worth || (worth == choice->best_worth && c > choice->best)) return;
    choice->best_worth = worth;
    choice->best = c;
}

/* m, if one outside its herd is to beat the best so far. Such a one has nothing added. */
static float longest_run(const Census *census, const Choice *choice, const Candidate *c) {
    const float rounding = 1; /* m */
    return (c->to_go - choice->best_worth) * (1 / cost_per_metre_run(census)) + rounding;
}

/* Its own herd goes first, since that rules out most of the others. */
const Candidate *drove_best_candidate(const drove_sim *sim, const Census *census, const Dog *dog,
                                      Herd herd, float range) {
    const Shepherd *shepherd = dog->state;
    const Vec at = dog->body.at;
    const uint32_t region = drove_region_at(census->goal->field->roadmap, at);
    Choice choice = {dog, region, herd, range, NULL, -INFINITY};
    Census near = drove_census_near(census, shepherd->mark, HERD_REACH);
    for (const Candidate *c = near.candidates; c < near.candidates + near.count; c++)
        if (is_of_its_herd(shepherd, c))
            consider(census, &choice, c, norm(offset_in_plan(sim->ground, c->at, at)));
    near = drove_census_near(census, shepherd->mark, range);
    for (const Candidate *c = near.candidates; c < near.candidates + near.count; c++) {
        const Vec run = offset_in_plan(sim->ground, c->at, at);
        const float longest = longest_run(census, &choice, c);
        if (inner(run, run) < longest * fabsf(longest) && !is_of_its_herd(shepherd, c))
            consider(census, &choice, c, norm(run));
    }
    return choice.best;
}
