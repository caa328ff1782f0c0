/* A k-d tree, rebuilt in every step. */
#include "peers/kd_tree.h"
#include "peers/searcher.h"

static void *open_nanoflann(const Scene *scene, const drove_options *options) {
    static const Search search = {kd_tree_open, kd_tree_close, kd_tree_rebuild, kd_tree_sum};
    return open_searcher(&search, scene, options->threads);
}

const Engine nanoflann_engine = {
    .name = "nanoflann",
    .extra_cost = 28,
    .open = open_nanoflann,
    SEARCHER_FUNCTIONS,
    .takes_volumes = true,
    .difference =
        "The same rules, with neighbours from a k-d tree that is rebuilt each step on one "
        "thread and searched with OpenMP. Its agents are put in spatial order untimed.",
};
