/* The network as it is trained: in double, in the order of drove_network's weights. It uses only
 * arithmetic that is the same on every machine. */
#ifndef DROVE_BACKPROP_H
#define DROVE_BACKPROP_H

#include <drove/learning.h>

enum { LAYERS = 3, HIDDEN = 16, WEIGHTS = HIDDEN * 3 + HIDDEN * (1 + HIDDEN) + 2 * (1 + HIDDEN) };
static const uint32_t layer_widths[LAYERS] = {HIDDEN, HIDDEN, 2};

typedef struct Weights {
    double value[WEIGHTS];
} Weights;

typedef struct Example {
    float input[2], output[2];
} Example;

/* The pseudo-Huber loss, sqrt(1 + r^2) - 1, of the residual r in metres: quadratic for a small one
 * and linear for a large one, so that a slip of the hand counts for little. Adds its gradient to
 * `gradient`, unless that is NULL. */
double loss_of(const Weights *weights, const Example *example, Weights *gradient);

#endif
