#include "train/backprop.h"

#include <math.h>
#include <string.h>

/* value[0] is the input, and value[n] what layer n gives. */
typedef struct Activations {
    double value[LAYERS + 1][MAX_HIDDEN];
} Activations;

Weights zero_weights(void) {
    Weights weights = {.widths = {DROVE_LESSON_INPUTS, MAX_HIDDEN, MAX_HIDDEN, 2}};
    for (int layer = 0; layer < LAYERS; layer++)
        weights.count += weights.widths[layer + 1] * (1 + weights.widths[layer]);
    return weights;
}

static void forward_pass(const Weights *weights, Activations *activations) {
    const double *weight = weights->value;
    for (int layer = 0; layer < LAYERS; layer++) {
        for (uint32_t unit = 0; unit < weights->widths[layer + 1]; unit++) {
            double sum = *weight++;
            for (uint32_t i = 0; i < weights->widths[layer]; i++)
                sum += *weight++ * activations->value[layer][i];
            activations->value[layer + 1][unit] = layer + 1 < LAYERS ? sum / (1 + fabs(sum)) : sum;
        }
    }
}

/* `delta` is the loss's gradient with respect to each sum of the last layer. */
static void backward_pass(const Weights *weights, const Activations *activations,
                          double delta[MAX_HIDDEN], Weights *gradient) {
    size_t first = weights->count;
    for (int layer = LAYERS - 1; layer >= 0; layer--) {
        const double *input = activations->value[layer];
        double earlier[MAX_HIDDEN] = {0};
        first -= (size_t)weights->widths[layer + 1] * (1 + weights->widths[layer]);
        for (size_t unit = 0, at = first; unit < weights->widths[layer + 1]; unit++) {
            gradient->value[at++] += delta[unit];
            for (uint32_t i = 0; i < weights->widths[layer]; i++, at++) {
                gradient->value[at] += delta[unit] * input[i];
                earlier[i] += delta[unit] * weights->value[at];
            }
        }
        for (uint32_t i = 0; i < weights->widths[layer]; i++)
            delta[i] = earlier[i] * (1 - fabs(input[i])) * (1 - fabs(input[i]));
    }
}

double loss_of(const Weights *weights, const Example *example, Weights *gradient) {
    Activations activations = {0};
    for (uint32_t i = 0; i < weights->widths[0]; i++) activations.value[0][i] = example->input[i];
    forward_pass(weights, &activations);
    double residual[2];
    for (int n = 0; n < 2; n++)
        residual[n] = DROVE_NETWORK_METRES * (activations.value[LAYERS][n] - example->output[n]);
    double root = sqrt(1 + residual[0] * residual[0] + residual[1] * residual[1]);
    double delta[MAX_HIDDEN] = {DROVE_NETWORK_METRES * residual[0] / root,
                                DROVE_NETWORK_METRES * residual[1] / root};
    if (gradient) backward_pass(weights, &activations, delta, gradient);
    return root - 1;
}
