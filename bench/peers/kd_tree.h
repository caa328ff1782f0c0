/* The C face of nanoflann. */
#ifndef DROVE_BENCH_KD_TREE_H
#define DROVE_BENCH_KD_TREE_H

#include "peers/rules.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The arrays must outlive the tree. */
void *kd_tree_open(const AgentArrays *agents);
void kd_tree_close(void *tree);
void kd_tree_rebuild(void *tree);
Sums kd_tree_sum(const void *tree, const AgentArrays *agents, uint32_t agent);

#ifdef __cplusplus
}
#endif

#endif
