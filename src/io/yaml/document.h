/* A YAML document, and typed reads of it whose errors name the line. */
#ifndef DROVE_IO_YAML_DOCUMENT_H
#define DROVE_IO_YAML_DOCUMENT_H

#include "io/text/source.h"

#include <yaml.h>

typedef yaml_node_t Node;

drove_status drove_document_load(yaml_document_t *document, const Source *source);

/* Applies "KEY.PATH=VALUE". The nodes that it adds have no line, and carry `number` instead. */
drove_status drove_document_change(yaml_document_t *document, const Source *source,
                                   const char *change, size_t number);
#define NO_LINE SIZE_MAX

/* Whether it is a blank, ~ or null. */
bool drove_is_empty(const Node *node);

/* The first failure wins. After it every read finds nothing, so a caller checks only at the end. */
typedef struct Reader {
    const yaml_document_t *document;
    Source source; /* its name and error; the text is gone */
    drove_status status;
    char *const *changes; /* by number */
} Reader;

static inline bool reader_ok(const Reader *reader) { return reader->status == DROVE_OK; }
static inline size_t line_of(const Node *node) {
    return node && node->start_mark.line != NO_LINE ? node->start_mark.line + 1 : 0;
}

__attribute__((format(printf, 3, 4))) void drove_reader_fail(Reader *reader, const Node *node,
                                                             const char *format, ...);

/* Passes on a failure of the simulation's, with the node's line before it. */
void drove_reader_check(Reader *reader, const Node *node, drove_status status,
                        const drove_error *error);
void drove_reader_check_alloc(Reader *reader, bool allocated);

/* In all of these a node may be NULL, for one that is absent or empty. `what` names it in errors.
 */

/* Checks that it is a mapping with no key twice and, unless `keys` is NULL, none but those. */
void drove_check_keys(Reader *reader, const Node *node, const char *what, const char *const *keys);
const Node *drove_member(const Reader *reader, const Node *mapping, const char *key);
const Node *drove_required_member(Reader *reader, const Node *mapping, const char *what,
                                  const char *key);

/* The entries of a mapping, in order; false past the last. */
bool drove_pair(const Reader *reader, const Node *mapping, size_t index, const Node **key,
                const Node **value);

size_t drove_list_length(Reader *reader, const Node *node, const char *what);
const Node *drove_item(const Reader *reader, const Node *list, size_t index);

double drove_read_number(Reader *reader, const Node *node, const char *what, double min, double max,
                         double fallback);
double drove_read_integer(Reader *reader, const Node *node, const char *what, double max,
                          double fallback);
bool drove_read_bool(Reader *reader, const Node *node, const char *what, bool fallback);
const char *drove_read_string(Reader *reader, const Node *node, const char *what,
                              const char *fallback);

/* The place of its text in a list that ends with NULL. An error suggests the nearest. */
size_t drove_read_choice(Reader *reader, const Node *node, const char *what,
                         const char *const *choices);

#endif
