#include "io/text/json.h"

#include <drove/io.h>
#include <math.h>

/* The format says how many inputs the network has. */
static drove_status read_format(const Source *source, const json_t *root, size_t *inputs) {
    const json_t *format = json_object_get(root, "drove_weights_format");
    if (!json_is_number(format))
        return source_reject(source, 0,
                             "it has no 'drove_weights_format', so it is not a file of weights; "
                             "drove train makes those");
    double number = json_number_value(format);
    if (number != DROVE_WEIGHTS_FORMAT && number != DROVE_LESSON_WEIGHTS_FORMAT)
        return source_reject(source, 0, "its format is %g, and this release reads only %d and %d",
                             number, DROVE_WEIGHTS_FORMAT, DROVE_LESSON_WEIGHTS_FORMAT);
    *inputs = number == DROVE_WEIGHTS_FORMAT ? 2 : DROVE_LESSON_INPUTS;
    return DROVE_OK;
}

static drove_status read_unit(const Source *source, const json_t *unit, const char *name,
                              size_t inputs, Buffer *block) {
    if (json_array_size(unit) != 1 + inputs)
        return source_reject(source, 0, "%s must be a list of a bias and %zu weights", name,
                             inputs);
    for (size_t n = 0; n <= inputs; n++) {
        const json_t *number = json_array_get(unit, n);
        if (!json_is_number(number) || fabs(json_number_value(number)) > DROVE_MAX_MAGNITUDE)
            return source_reject(source, 0, "entry %zu of %s must be a number from %g to %g", n,
                                 name, -DROVE_MAX_MAGNITUDE, DROVE_MAX_MAGNITUDE);
        float weight = (float)json_number_value(number);
        if (!buffer_append(block, &weight, sizeof weight)) return source_out_of_memory(source);
    }
    return DROVE_OK;
}

/* The block is the network, and then its weights. */
static drove_status read_layers(const Source *source, const json_t *layers, size_t inputs,
                                Buffer *block) {
    size_t count = json_array_size(layers);
    if (count < 1 || count > DROVE_MAX_LAYERS)
        return source_reject(source, 0, "'layers' must be a list of 1 to %u layers",
                             DROVE_MAX_LAYERS);
    drove_network network = {.size = sizeof network, .layers = (uint32_t)count, .inputs = inputs};
    if (!buffer_append(block, &network, sizeof network)) return source_out_of_memory(source);
    for (size_t l = 0; l < count; inputs = network.widths[l++]) {
        const json_t *layer = json_array_get(layers, l);
        size_t width = json_array_size(layer);
        if (width < 1 || width > DROVE_MAX_LAYER_WIDTH || (l + 1 == count && width != 2))
            return source_reject(source, 0,
                                 "layer %zu has %zu units; a layer has 1 to %u, and the last has 2",
                                 l, width, DROVE_MAX_LAYER_WIDTH);
        network.widths[l] = (uint32_t)width;
        for (size_t u = 0; u < width; u++) {
            char name[64];
            snprintf(name, sizeof name, "unit %zu of layer %zu", u, l);
            drove_status status = read_unit(source, json_array_get(layer, u), name, inputs, block);
            if (status != DROVE_OK) return status;
        }
    }
    network.weights = (const void *)(block->bytes + sizeof network);
    memcpy(block->bytes, &network, sizeof network);
    return DROVE_OK;
}

drove_status drove_weights_read(const char *path, drove_network **network, drove_error *error) {
    Source source = {.name = "drove_weights_read", .error = error};
    if (!path || !network)
        return source_reject(&source, 0, "%s is NULL", path ? "network" : "path");
    json_t *root = NULL;
    Buffer block = {0};
    size_t inputs = 0;
    drove_status status = drove_source_open(&source, path, error);
    if (status == DROVE_OK) status = parse_json(&source, &root);
    if (status == DROVE_OK) status = read_format(&source, root, &inputs);
    if (status == DROVE_OK)
        status = read_layers(&source, json_object_get(root, "layers"), inputs, &block);
    json_decref(root);
    drove_source_close(&source);
    if (status != DROVE_OK) free(block.bytes);
    *network = status == DROVE_OK ? (void *)block.bytes : NULL;
    return status;
}

void drove_weights_destroy(drove_network *network) { free(network); }
