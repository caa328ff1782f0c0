/* The names under `places`, each of which may stand wherever a point or an area may. */
#include "io/scene/scene.h"
#include "io/text/decimal.h"

static const char *name_in(const Node *node) {
    Decimal number;
    if (!node || node->type != YAML_SCALAR_NODE) return NULL;
    const char *text = (const char *)node->data.scalar.value;
    return drove_parse_decimal(text, &number) ? NULL : text;
}

const Node *drove_resolved(const Reader *reader, const Node *node) {
    const char *name = name_in(node);
    const Node *place = name ? drove_member(reader, section(reader, "places"), name) : NULL;
    return place ? place : node;
}

void drove_refuse_unknown_place(Reader *reader, const Node *node) {
    const Node *places = section(reader, "places");
    if (!places || !name_in(node)) return;
    Buffer names = {0};
    const Node *key, *value;
    bool has_room = true;
    for (size_t k = 0; has_room && drove_pair(reader, places, k, &key, &value); k++)
        has_room =
            !value || buffer_append(&names, (const void *)&key->data.scalar.value, sizeof(char *));
    has_room =
        has_room && buffer_append(&names, (const void *)&(const char *){NULL}, sizeof(char *));
    drove_reader_check_alloc(reader, has_room);
    if (has_room)
        drove_read_choice(reader, node, "place", (const char *const *)(void *)names.bytes);
    free(names.bytes);
}

/* So no name can lead back to itself. */
static void refuse_names_in(Reader *reader, const Node *node) {
    if (drove_resolved(reader, node) != node)
        drove_reader_fail(reader, node,
                          "a place must be given in numbers, and not by another's name");
    for (size_t i = 0; drove_item(reader, node, i); i++)
        refuse_names_in(reader, drove_item(reader, node, i));
    const Node *key, *value;
    for (size_t k = 0; drove_pair(reader, node, k, &key, &value); k++)
        refuse_names_in(reader, value);
}

void drove_check_places(Reader *reader) {
    const Node *places = section(reader, "places");
    const Node *key, *value;
    drove_check_keys(reader, places, "places", NULL);
    for (size_t k = 0; drove_pair(reader, places, k, &key, &value); k++) {
        if (!name_in(key)) drove_reader_fail(reader, key, "a place's name must not be a number");
        refuse_names_in(reader, value);
        Buffer points = {0};
        drove_read_place(reader, value, "a place", &points);
        drove_read_floor(reader, value);
        free(points.bytes);
    }
}
