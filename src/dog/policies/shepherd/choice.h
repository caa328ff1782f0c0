/* Which sheep each shepherd goes for. The rule is the farthest from home first, so that mobs are
 * swept up on the way in, less what it costs the dog to get there and what others already cover. */
#ifndef DROVE_SHEPHERD_CHOICE_H
#define DROVE_SHEPHERD_CHOICE_H

#include "dog/policies/shepherd/census.h"

#define OWN_REACH 7.0f /* m from its mark: those are the mob that it has now */

/* Whether the dog will come by on its way home. */
static inline bool passes(const Shepherd *shepherd, const Candidate *c) {
    const float on_the_way = 40; /* m of detour */
    return distance(c->at, shepherd->mark) + c->to_go < shepherd->best + on_the_way;
}

/* NULL if the dog can reach none within `range` of its mark. */
const Candidate *drove_best_candidate(const drove_sim *sim, const Census *census, const Dog *dog,
                                      Herd herd, float range);

#endif
