#include "dog/network.h"

#include "base/errors.h"
#include "base/sized.h"

#include <math.h>
#include <string.h>

drove_status drove_network_init(drove_network *network, size_t size) {
    drove_network own = drove_standoff_network;
    own.size = size;
    return drove_export_sized(network, size, &own, sizeof own);
}

const drove_network *drove_default_network(void) { return &drove_shepherd_network; }

static uint32_t inputs_of(const drove_network *network) {
    return takes_lessons(network) ? DROVE_LESSON_INPUTS : 2;
}

uint32_t drove_weight_count(const drove_network *shape) {
    if (shape->layers < 1 || shape->layers > DROVE_MAX_LAYERS ||
        shape->widths[shape->layers - 1] != 2)
        return 0;
    uint32_t count = 0;
    for (uint32_t layer = 0, inputs = inputs_of(shape); layer < shape->layers;
         inputs = shape->widths[layer++]) {
        if (shape->widths[layer] < 1 || shape->widths[layer] > DROVE_MAX_LAYER_WIDTH) return 0;
        count += shape->widths[layer] * (1 + inputs);
    }
    return count;
}

drove_status drove_check_network(const drove_network *network, drove_error *error) {
    if (network->inputs && network->inputs != inputs_of(network))
        return drove_fail(error, DROVE_BAD_INPUT, "a network has 2 inputs or %u",
                          DROVE_LESSON_INPUTS);
    uint32_t count = drove_weight_count(network);
    if (!count)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "a network has 1 to %u layers of 1 to %u units, and 2 in the last",
                          DROVE_MAX_LAYERS, DROVE_MAX_LAYER_WIDTH);
    if (!network->weights) return drove_fail_null(error, "weights");
    for (uint32_t w = 0; w < count; w++)
        if (!(fabsf(network->weights[w]) <= DROVE_MAX_MAGNITUDE))
            return drove_fail(error, DROVE_BAD_INPUT, "weight %u is %g; it must be from %g to %g",
                              w, network->weights[w], -DROVE_MAX_MAGNITUDE, DROVE_MAX_MAGNITUDE);
    return DROVE_OK;
}

drove_network *drove_new_network(Heap *heap, const drove_network *shape) {
    drove_network *network =
        drove_heap_allocate(heap, sizeof *network + drove_weight_count(shape) * sizeof(float));
    if (!network) return NULL;
    *network = *shape;
    network->weights = weights_after(network);
    return network;
}

void drove_evaluate_network(const drove_network *network, const float *input, float output[2]) {
    float signals[2][DROVE_MAX_LAYER_WIDTH] = {{0}};
    memcpy(signals[0], input, inputs_of(network) * sizeof *input);
    const float *weight = network->weights;
    for (uint32_t layer = 0, inputs = inputs_of(network); layer < network->layers;
         inputs = network->widths[layer++]) {
        for (uint32_t unit = 0; unit < network->widths[layer]; unit++) {
            float sum = *weight++;
            for (uint32_t i = 0; i < inputs; i++) sum += *weight++ * signals[layer % 2][i];
            signals[1 - layer % 2][unit] =
                layer + 1 < network->layers ? sum / (1 + fabsf(sum)) : sum;
        }
    }
    memcpy(output, signals[network->layers % 2], 2 * sizeof *output);
}
