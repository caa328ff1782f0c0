/* A dog's own network. */
#ifndef DROVE_DOG_NETWORK_H
#define DROVE_DOG_NETWORK_H

#include "base/memory.h"

#include <drove/learning.h>

/* With no weights yet; they follow it in the same block. NULL if there is no memory. */
drove_network *drove_new_network(Heap *heap, const drove_network *shape);

static inline float *weights_after(drove_network *network) { return (float *)(network + 1); }

/* 0 if the shape is not allowed. */
uint32_t drove_weight_count(const drove_network *shape);

drove_status drove_check_network(const drove_network *network, drove_error *error);
void drove_evaluate_network(const drove_network *network, const float *input, float output[2]);

static inline bool takes_lessons(const drove_network *network) {
    return network->inputs == DROVE_LESSON_INPUTS;
}

/* Built in, from the weights files of these names. */
extern const drove_network drove_standoff_network, drove_shepherd_network;

#endif
