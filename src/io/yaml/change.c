/* Changes one value of a document, as in "flocks.0.count=50". Nodes are named by id here, since
 * adding one moves them all. An id of 0 is a node that is absent, or could not be made. */
#include "io/text/letters.h"
#include "io/yaml/document.h"

#include <stdio.h>

enum { ROOT = 1, MAX_KEY_PATH = 200 };

typedef struct Change {
    yaml_document_t *document;
    yaml_document_t value;
    Source source; /* named after the file and the change */
    const char *text;
    size_t number;
    drove_status status;
} Change;

static Node *node_of(const Change *change, int id) {
    return yaml_document_get_node(change->document, id);
}

static bool succeeded(Change *change, int result) {
    if (!result && change->status == DROVE_OK)
        change->status = source_out_of_memory(&change->source);
    return change->status == DROVE_OK;
}

static int marked(Change *change, int id) {
    if (!succeeded(change, id)) return 0;
    node_of(change, id)->start_mark = (yaml_mark_t){.index = change->number, .line = NO_LINE};
    return id;
}

static int add_collection(Change *change, yaml_node_type_t type) {
    return marked(change,
                  type == YAML_SEQUENCE_NODE
                      ? yaml_document_add_sequence(change->document, NULL, YAML_ANY_SEQUENCE_STYLE)
                      : yaml_document_add_mapping(change->document, NULL, YAML_ANY_MAPPING_STYLE));
}

static int add_scalar(Change *change, const void *text, size_t length, yaml_scalar_style_t style) {
    return marked(change, yaml_document_add_scalar(change->document, NULL, (yaml_char_t *)text,
                                                   (int)length, style));
}

static void add_item(Change *change, int list, int item) {
    if (change->status == DROVE_OK)
        succeeded(change, yaml_document_append_sequence_item(change->document, list, item));
}

static void add_pair(Change *change, int mapping, int key, int value) {
    if (change->status == DROVE_OK)
        succeeded(change, yaml_document_append_mapping_pair(change->document, mapping, key, value));
}

static int import_value(Change *change, int id) {
    const Node *node = yaml_document_get_node(&change->value, id);
    if (node->type == YAML_SCALAR_NODE)
        return add_scalar(change, node->data.scalar.value, node->data.scalar.length,
                          node->data.scalar.style);
    int copy = add_collection(change, node->type);
    if (node->type == YAML_SEQUENCE_NODE) {
        for (const int *item = node->data.sequence.items.start;
             item < node->data.sequence.items.top; item++)
            add_item(change, copy, import_value(change, *item));
        return copy;
    }
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        int key = import_value(change, pair->key);
        add_pair(change, copy, key, import_value(change, pair->value));
    }
    return copy;
}

/* An alias may share the original, and must keep its old value. */
static int shallow_copy(Change *change, int id) {
    const Node old = *node_of(change, id);
    int copy = add_collection(change, old.type);
    if (!copy) return 0;
    node_of(change, copy)->start_mark = old.start_mark;
    if (old.type == YAML_SEQUENCE_NODE)
        for (const int *item = old.data.sequence.items.start; item < old.data.sequence.items.top;
             item++)
            add_item(change, copy, *item);
    else
        for (const yaml_node_pair_t *pair = old.data.mapping.pairs.start;
             pair < old.data.mapping.pairs.top; pair++)
            add_pair(change, copy, pair->key, pair->value);
    return copy;
}

/* One key or index of the path. */
typedef struct Step {
    char name[MAX_KEY_PATH + 1];
    const char *rest;
    int before; /* the length of the path that leads to it */
    bool is_index;
} Step;

static Step first_step(const Change *change, const char *path) {
    Step step = {.before = (int)(path - change->text)};
    while (step.before && strchr(".[", change->text[step.before - 1])) step.before--;
    size_t length = strcspn(path, ".[]=");
    memcpy(step.name, path, length);
    step.rest = path + length + strspn(path + length, ".[]");
    step.is_index = strspn(step.name, "0123456789") == length;
    return step;
}

static int changed(Change *change, int id, const char *path);

static void change_item(Change *change, int list, const Step *step) {
    int *items = node_of(change, list)->data.sequence.items.start;
    size_t count = (size_t)(node_of(change, list)->data.sequence.items.top - items);
    size_t index = step->is_index ? strtoul(step->name, NULL, 10) : SIZE_MAX;
    if (index < count)
        items[index] = changed(change, items[index], step->rest);
    else if (index == count)
        add_item(change, list, changed(change, 0, step->rest));
    else
        change->status =
            source_reject(&change->source, 0,
                          "%.*s is a list of %zu, so '%s' must be an index from 0; %zu adds to it",
                          step->before, change->text, count, step->name, count);
}

static void change_member(Change *change, int mapping, const Step *step) {
    const yaml_node_pair_t *end = node_of(change, mapping)->data.mapping.pairs.top;
    for (yaml_node_pair_t *pair = node_of(change, mapping)->data.mapping.pairs.start; pair < end;
         pair++) {
        const Node *key = node_of(change, pair->key);
        if (key->type != YAML_SCALAR_NODE ||
            !equals_ignore_case((const char *)key->data.scalar.value, step->name))
            continue;
        pair->value = changed(change, pair->value, step->rest);
        return;
    }
    int key = add_scalar(change, step->name, strlen(step->name), YAML_PLAIN_SCALAR_STYLE);
    add_pair(change, mapping, key, changed(change, 0, step->rest));
}

/* Returns the node that takes the place of this one. */
static int changed(Change *change, int id, const char *path) {
    if (*path == '=') return import_value(change, ROOT);
    Step step = first_step(change, path);
    if (id != ROOT && (!id || drove_is_empty(node_of(change, id))))
        id = add_collection(change, step.is_index ? YAML_SEQUENCE_NODE : YAML_MAPPING_NODE);
    else if (node_of(change, id)->type == YAML_SCALAR_NODE)
        change->status =
            source_reject(&change->source, 0, "%.*s is a single value, with no '%s' in it",
                          step.before, change->text, step.name);
    else if (id != ROOT)
        id = shallow_copy(change, id);
    if (change->status != DROVE_OK) return 0;
    if (node_of(change, id)->type == YAML_SEQUENCE_NODE)
        change_item(change, id, &step);
    else
        change_member(change, id, &step);
    return id;
}

static drove_status check_form(const char *text, const Source *source) {
    const char *letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.[]";
    size_t length = strspn(text, letters);
    if (text[length] != '=' || strcspn(text, ".[]=") == 0 || length > MAX_KEY_PATH)
        return source_reject(source, 0, "a change must be KEY.PATH=VALUE, as in flocks.0.count=50");
    /* Most likely a shell variable that was never set. */
    if (!text[length + 1 + strspn(text + length + 1, " \t")])
        return source_reject(source, 0, "the value is missing; to remove a key, give null");
    return DROVE_OK;
}

drove_status drove_document_change(yaml_document_t *document, const Source *source,
                                   const char *change, size_t number) {
    /* The scene's own checks refuse that. */
    if (document->nodes.start->type != YAML_MAPPING_NODE) return DROVE_OK;
    char name[4200];
    snprintf(name, sizeof name, "%.4096s: with %.80s", source->name, change);
    Change own = {document, .source = {.name = name, .error = source->error}, .text = change,
                  .number = number};
    own.status = check_form(change, &own.source);
    if (own.status == DROVE_OK)
        own.status =
            drove_source_from_text(&own.source, name, strchr(change, '=') + 1, source->error);
    if (own.status == DROVE_OK) own.status = drove_document_load(&own.value, &own.source);
    if (own.status == DROVE_OK) changed(&own, ROOT, change);
    yaml_document_delete(&own.value);
    drove_source_close(&own.source);
    return own.status;
}
