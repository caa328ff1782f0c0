#include "io/yaml/document.h"

#include "io/text/decimal.h"
#include "io/text/letters.h"
#include "io/text/spelling.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

/* ---- Errors ---- */

void drove_reader_fail(Reader *reader, const Node *node, const char *format, ...) {
    if (!reader_ok(reader)) return;
    drove_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    if (node && node->start_mark.line == NO_LINE)
        reader->status = source_reject(&reader->source, 0, "with %.80s: %s",
                                       reader->changes[node->start_mark.index], cause.message);
    else
        reader->status = source_reject(&reader->source, line_of(node), "%s", cause.message);
}

void drove_reader_check(Reader *reader, const Node *node, drove_status status,
                        const drove_error *error) {
    if (status == DROVE_OK || !reader_ok(reader)) return;
    drove_reader_fail(reader, node, "%s", error->message);
    reader->status = status;
}

void drove_reader_check_alloc(Reader *reader, bool allocated) {
    if (!allocated && reader_ok(reader)) reader->status = source_out_of_memory(&reader->source);
}

/* ---- Structure ---- */

static const char *text_of(const Node *node) {
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

static const Node *node_at(const Reader *reader, int id) {
    return reader->document->nodes.start + id - 1;
}

bool drove_is_empty(const Node *node) {
    const char *text = text_of(node);
    return text && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!*text || !strcmp(text, "~") || equals_ignore_case(text, "null"));
}

static const Node *unless_empty(const Node *node) { return drove_is_empty(node) ? NULL : node; }

bool drove_pair(const Reader *reader, const Node *mapping, size_t index, const Node **key,
                const Node **value) {
    if (!mapping || !reader_ok(reader) || mapping->type != YAML_MAPPING_NODE) return false;
    const yaml_node_pair_t *pairs = mapping->data.mapping.pairs.start;
    if (index >= (size_t)(mapping->data.mapping.pairs.top - pairs)) return false;
    *key = node_at(reader, pairs[index].key);
    *value = unless_empty(node_at(reader, pairs[index].value));
    return true;
}

void drove_check_keys(Reader *reader, const Node *node, const char *what, const char *const *keys) {
    enum { MAX_KEYS = 10000 }; /* each is compared with all the others */
    if (node && node->type != YAML_MAPPING_NODE)
        drove_reader_fail(reader, node, "%s must be a mapping of keys to values, as in {%s: ...}",
                          what, keys ? keys[0] : "name");
    const Node *key, *earlier, *value;
    for (size_t k = 0; drove_pair(reader, node, k, &key, &value); k++) {
        const char *name = drove_read_string(reader, key, "a key", "");
        if (k == MAX_KEYS) drove_reader_fail(reader, key, "%s has over %d keys", what, MAX_KEYS);
        if (keys) drove_read_choice(reader, key, "key", keys);
        for (size_t e = 0; e < k && drove_pair(reader, node, e, &earlier, &value); e++)
            if (equals_ignore_case(text_of(earlier), name))
                drove_reader_fail(reader, key, "'%.60s' is already given on line %zu", name,
                                  line_of(earlier));
    }
}

const Node *drove_member(const Reader *reader, const Node *mapping, const char *key) {
    const Node *name, *value;
    for (size_t k = 0; drove_pair(reader, mapping, k, &name, &value); k++)
        if (text_of(name) && equals_ignore_case(text_of(name), key)) return value;
    return NULL;
}

const Node *drove_required_member(Reader *reader, const Node *mapping, const char *what,
                                  const char *key) {
    const Node *value = drove_member(reader, mapping, key);
    if (!value) drove_reader_fail(reader, mapping, "%s needs '%s'", what, key);
    return value;
}

size_t drove_list_length(Reader *reader, const Node *node, const char *what) {
    if (node && node->type != YAML_SEQUENCE_NODE)
        drove_reader_fail(reader, node, "%s must be a list", what);
    if (!node || !reader_ok(reader)) return 0;
    return (size_t)(node->data.sequence.items.top - node->data.sequence.items.start);
}

const Node *drove_item(const Reader *reader, const Node *list, size_t index) {
    if (!list || !reader_ok(reader) || list->type != YAML_SEQUENCE_NODE) return NULL;
    const yaml_node_item_t *items = list->data.sequence.items.start;
    return index < (size_t)(list->data.sequence.items.top - items) ? node_at(reader, items[index])
                                                                   : NULL;
}

/* ---- Values ---- */

const char *drove_read_string(Reader *reader, const Node *node, const char *what,
                              const char *fallback) {
    if (node && !text_of(node))
        drove_reader_fail(reader, node, "%s must be a single value, not a list or a mapping", what);
    if (!node || !reader_ok(reader)) return fallback;
    if (strlen(text_of(node)) != node->data.scalar.length)
        drove_reader_fail(reader, node, "%s holds a NUL", what);
    return text_of(node);
}

double drove_read_number(Reader *reader, const Node *node, const char *what, double min, double max,
                         double fallback) {
    const char *text = drove_read_string(reader, node, what, NULL);
    if (!text) return fallback;
    Decimal decimal = {.value = INFINITY};
    if (!equals_ignore_case(text, ".inf") && !drove_parse_decimal(text, &decimal))
        drove_reader_fail(reader, node, "%s is '%.40s', which is not a number", what, text);
    else if (decimal.mark == ',')
        drove_reader_fail(reader, node,
                          "%s is '%.40s'; write numbers with a decimal point and no commas", what,
                          text);
    else if (!(decimal.value >= min && decimal.value <= max))
        drove_reader_fail(reader, node, "%s is %.40s; it must be from %g to %g", what, text, min,
                          max);
    return reader_ok(reader) ? decimal.value : fallback;
}

double drove_read_integer(Reader *reader, const Node *node, const char *what, double max,
                          double fallback) {
    double number = drove_read_number(reader, node, what, 0, max, fallback);
    Decimal decimal;
    if (node && reader_ok(reader) && drove_parse_decimal(text_of(node), &decimal) &&
        decimal.could_be_integer)
        drove_reader_fail(reader, node, "%s is %s; write a whole number without a separator", what,
                          text_of(node));
    if (number != floor(number))
        drove_reader_fail(reader, node, "%s is %g; it must be a whole number", what, number);
    return number;
}

bool drove_read_bool(Reader *reader, const Node *node, const char *what, bool fallback) {
    const char *text = drove_read_string(reader, node, what, NULL);
    if (!text) return fallback;
    if (equals_ignore_case(text, "true") || equals_ignore_case(text, "yes")) return true;
    if (!equals_ignore_case(text, "false") && !equals_ignore_case(text, "no"))
        drove_reader_fail(reader, node, "%s is '%.40s'; it must be true or false", what, text);
    return false;
}

size_t drove_read_choice(Reader *reader, const Node *node, const char *what,
                         const char *const *choices) {
    const char *text = drove_read_string(reader, node, what, NULL);
    if (!text) return 0;
    char all[320] = "";
    for (size_t c = 0; choices[c]; c++)
        if (!strcmp(text, choices[c])) return c;
    for (size_t c = 0; choices[c]; c++)
        if (equals_ignore_case(text, choices[c])) return c;
    for (size_t c = 0; choices[c]; c++) {
        size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s%s", c ? ", " : "", choices[c]);
    }
    const char *suggestion = drove_nearest_word(text, choices);
    if (*text >= '0' && *text <= '9')
        drove_reader_fail(reader, node,
                          "unknown %s '%.40s'; is there a comma in a number? Write 0.5 and 1000",
                          what, text);
    else if (suggestion)
        drove_reader_fail(reader, node, "unknown %s '%.40s'; did you mean '%s'? The choices are %s",
                          what, text, suggestion, all);
    else
        drove_reader_fail(reader, node, "unknown %s '%.40s'; the choices are %s", what, text, all);
    return 0;
}
