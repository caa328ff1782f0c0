#include "train/backprop.h"

#include <math.h>
#include <string.h>

/* signal[0] is the input, and signal[n] what layer n gives. */
typedef struct Signals {
    double signal[LAYERS + 1][HIDDEN];
} Signals;

static uint32_t inputs_of(int layer) { return layer ? layer_widths[layer - 1] : 2; }

static void go_forwards(const Weights *weights, Signals *signals) {
    const double *weight = weights->value;
    for (int layer = 0; layer < LAYERS; layer++) {
        for (uint32_t unit = 0; unit < layer_widths[layer]; unit++) {
            double sum = *weight++;
            for (uint32_t i = 0; i < inputs_of(layer); i++)
                sum += *weight++ * signals->signal[layer][i];
            signals->signal[layer + 1][unit] = layer + 1 < LAYERS ? sum / (1 + fabs(sum)) : sum;
        }
    }
}

/* `blame` is the loss's slope against each sum of the last layer. */
static void go_backwards(const Weights *weights, const Signals *signals, double blame[HIDDEN],
                         Weights *gradient) {
    size_t first = WEIGHTS;
    for (int layer = LAYERS - 1; layer >= 0; layer--) {
        const double *input = signals->signal[layer];
        double earlier[HIDDEN] = {0};
        first -= (size_t)layer_widths[layer] * (1 + inputs_of(layer));
        for (size_t unit = 0, at = first; unit < layer_widths[layer]; unit++) {
            gradient->value[at++] += blame[unit];
            for (uint32_t i = 0; i < inputs_of(layer); i++, at++) {
                gradient->value[at] += blame[unit] * input[i];
                earlier[i] += blame[unit] * weights->value[at];
            }
        }
        for (uint32_t i = 0; i < inputs_of(layer); i++)
            blame[i] = earlier[i] * (1 - fabs(input[i])) * (1 - fabs(input[i]));
    }
}

double loss_of(const Weights *weights, const Lesson *lesson, Weights *gradient) {
    Signals signals = {{{lesson->input[0], lesson->input[1]}}};
    go_forwards(weights, &signals);
    double miss[2];
    for (int n = 0; n < 2; n++)
        miss[n] = DROVE_NETWORK_METRES * (signals.signal[LAYERS][n] - lesson->output[n]);
    double root = sqrt(1 + miss[0] * miss[0] + miss[1] * miss[1]);
    double blame[HIDDEN] = {DROVE_NETWORK_METRES * miss[0] / root,
                            DROVE_NETWORK_METRES * miss[1] / root};
    if (gradient) go_backwards(weights, &signals, blame, gradient);
    return root - 1;
}
