/* Loads a YAML document, within limits that keep its time and memory in proportion to the file. */
#include "io/yaml/document.h"

enum { MAX_DEPTH = 32, MAX_ANCHORS = 10000 };

static drove_status reject_syntax(const yaml_parser_t *parser, const Source *source) {
    if (parser->error == YAML_MEMORY_ERROR) return source_out_of_memory(source);
    size_t line = parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR) {
        for (size_t at = 0; at < parser->problem_offset && at < source->text.length; at++)
            line += source->text.bytes[at] == '\n';
        return source_reject(source, line, "%s; the file must be UTF-8 or UTF-16 text",
                             parser->problem);
    }
    const char *hint = parser->problem_mark.index < source->text.length &&
                               source->text.bytes[parser->problem_mark.index] == '\t'
                           ? "; YAML is indented with spaces, not tabs"
                           : "";
    if (!parser->context) return source_reject(source, line, "%s%s", parser->problem, hint);
    return source_reject(source, line, "%s, %s from line %zu%s", parser->problem, parser->context,
                         parser->context_mark.line + 1, hint);
}

static bool has_anchor(const yaml_event_t *event) {
    return (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor) ||
           (event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.anchor) ||
           (event->type == YAML_MAPPING_START_EVENT && event->data.mapping_start.anchor);
}

/* libyaml's time grows with the square of the depth and of the anchors, so those are counted first.
 */
static drove_status check_limits(yaml_parser_t *parser, const Source *source) {

    int depth = 0;
    int anchors = 0;
    int documents = 0;
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) return reject_syntax(parser, source);
        yaml_event_type_t type = event.type;
        size_t line = event.start_mark.line + 1;
        anchors += has_anchor(&event);
        yaml_event_delete(&event);
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        documents += type == YAML_DOCUMENT_START_EVENT;
        if (depth > MAX_DEPTH)
            return source_reject(source, line, "it is nested over %d deep", MAX_DEPTH);
        if (anchors > MAX_ANCHORS)
            return source_reject(source, line, "it has over %d anchors", MAX_ANCHORS);
        if (documents > 1)
            return source_reject(source, line, "a second document starts here; a file holds one");
        if (type == YAML_STREAM_END_EVENT)
            return documents ? DROVE_OK : source_reject(source, 0, "it is empty");
    }
}

/* The nodes that a walk from this one would meet, up to `max` and a few more. */
static size_t expanded_size(const yaml_document_t *document, int id, int depth, size_t max) {
    const Node *node = document->nodes.start + id - 1;
    if (depth > MAX_DEPTH) return max + 1; /* only through aliases, which may form a ring */
    size_t size = 1;
    if (node->type == YAML_SEQUENCE_NODE)
        for (const yaml_node_item_t *item = node->data.sequence.items.start;
             item < node->data.sequence.items.top && size <= max; item++)
            size += expanded_size(document, *item, depth + 1, max - size);
    if (node->type == YAML_MAPPING_NODE)
        for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
             pair < node->data.mapping.pairs.top && size <= max; pair++)
            size += expanded_size(document, pair->value, depth + 1, max - size);
    return size;
}

static drove_status check_aliases(const yaml_document_t *document, const Source *source) {
    enum { MAX_ALIAS_NODES = 5000000 };
    size_t max = (size_t)(document->nodes.top - document->nodes.start) + MAX_ALIAS_NODES;
    if (expanded_size(document, 1, 0, max) <= max) return DROVE_OK;
    return source_reject(source, 0, "its aliases add over %d values, or nest over %d deep",
                         MAX_ALIAS_NODES, MAX_DEPTH);
}

drove_status drove_document_load(yaml_document_t *document, const Source *source) {
    drove_status status = DROVE_OK;
    *document = (yaml_document_t){0};
    for (int pass = 0; pass < 2 && status == DROVE_OK; pass++) {
        yaml_parser_t parser;
        if (!yaml_parser_initialize(&parser)) return source_out_of_memory(source);
        yaml_parser_set_input_string(&parser, (const unsigned char *)source->text.bytes,
                                     source->text.length);
        if (pass == 0)
            status = check_limits(&parser, source);
        else if (!yaml_parser_load(&parser, document))
            status = reject_syntax(&parser, source);
        yaml_parser_delete(&parser);
    }
    return status == DROVE_OK ? check_aliases(document, source) : status;
}
