/* No search at all: every agent against every other, vectorised by the compiler. */
#include "peers/searcher.h"

#if defined __x86_64__ && defined __linux__
__attribute__((target_clones("avx512f", "fma", "default")))
#endif
static Sums
sum_all(const void *index, const AgentArrays *shared, uint32_t agent) {
    (void)index;
    const AgentArrays agents = *shared;
    float seen = 0;
    float dx = 0;
    float dy = 0;
    float vx = 0;
    float vy = 0;
    float push_x = 0;
    float push_y = 0;
#pragma omp simd reduction(+ : seen, dx, dy, vx, vy, push_x, push_y)
    for (size_t other = 0; other < agents.count; other++) {
        seen += pair_terms(&agents, agent, other, false).seen;
        dx += pair_terms(&agents, agent, other, false).dx;
        dy += pair_terms(&agents, agent, other, false).dy;
        vx += pair_terms(&agents, agent, other, false).vx;
        vy += pair_terms(&agents, agent, other, false).vy;
        push_x += pair_terms(&agents, agent, other, false).push_x;
        push_y += pair_terms(&agents, agent, other, false).push_y;
    }
    return (Sums){seen, dx, dy, vx, vy, push_x, push_y, 0, 0, 0};
}

static void *open_all_pairs(const Scene *scene, const drove_options *options) {
    static const Search search = {.sum = sum_all};
    return open_searcher(&search, scene, options->threads);
}

const Engine all_pairs_engine = {
    .name = "all-pairs",
    .extra_cost = 20,
    .open = open_all_pairs,
    SEARCHER_FUNCTIONS,
    .max_agents = 3000,
    .difference = "The same rules over every pair, vectorised by the compiler, with OpenMP.",
};
