/* The network as it is trained: in double, in the order of drove_network's weights. It uses only
 * arithmetic that is the same on every machine. */
#ifndef DROVE_BACKPROP_H
#define DROVE_BACKPROP_H

#include <drove/learning.h>

enum {
    LAYERS = 3,
    MAX_HIDDEN = 32,
    MAX_WEIGHTS = MAX_HIDDEN * (1 + DROVE_LESSON_INPUTS) + (MAX_HIDDEN + 2) * (1 + MAX_HIDDEN)
};

typedef struct Weights {
    uint32_t widths[1 + LAYERS]; /* of the input, and then of each layer */
    uint32_t count;
    double value[MAX_WEIGHTS];
} Weights;

/* All 0. `inputs` is 2 or DROVE_LESSON_INPUTS. */
Weights zero_weights(void);

typedef struct Example {
    float input[DROVE_LESSON_INPUTS], output[2];
} Example;

/* The pseudo-Huber loss, sqrt(1 + r^2) - 1, of the residual r in metres: quadratic for a small one
 * and linear for a large one, so that a slip of the hand counts for little. Adds its gradient to
 * `gradient`, unless that is NULL. */
double loss_of(const Weights *weights, const Example *example, Weights *gradient);

#endif
