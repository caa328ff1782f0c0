/* What the parts of a scene come to, however they are written. Saves hold these. */
#include "base/digest.h"
#include "base/views.h"
#include "io/scene/scene.h"
#include "io/text/decimal.h"
#include "io/text/letters.h"

static uint64_t digest_of_scalar(const char *text) {
    Decimal decimal;
    if (drove_parse_decimal(text, &decimal)) return splitmix64(bits_of_double(decimal.value + 0));
    uint64_t digest = 1;
    for (; *text; text++) digest = with_word(digest, (uint8_t)ascii_lower(*text));
    return digest;
}

uint64_t drove_digest_of_node(const Reader *reader, const Node *node, const char *but) {
    node = drove_resolved(reader, node);
    if (!node) return 0;
    if (node->type == YAML_SCALAR_NODE)
        return digest_of_scalar((const char *)node->data.scalar.value);
    uint64_t digest = 0;
    for (size_t i = 0; drove_item(reader, node, i); i++)
        digest = with_word(digest, drove_digest_of_node(reader, drove_item(reader, node, i), but));
    const Node *key, *value;
    for (size_t k = 0; drove_pair(reader, node, k, &key, &value); k++) {
        uint64_t name = key->type == YAML_SCALAR_NODE
                            ? digest_of_scalar((const char *)key->data.scalar.value)
                            : 0;
        if (value && name != digest_of_scalar(but))
            digest += with_word(splitmix64(name), drove_digest_of_node(reader, value, but));
    }
    return digest;
}

static uint64_t with_points(uint64_t digest, drove_vectors points, size_t count) {
    for (size_t i = 0; points.x && i < count; i++) {
        Point point = read_vector(&points, i);
        digest = with_millimetres(with_millimetres(digest, point.x), point.y);
    }
    return digest;
}

static uint64_t with_floats(uint64_t digest, drove_values values, size_t count) {
    for (size_t i = 0; values.data && i < count; i++)
        digest = with_millimetres(digest, float_at(&values, i, 0));
    return digest;
}

static uint64_t with_floors(uint64_t digest, drove_vectors points, size_t count) {
    for (size_t i = 0; points.z.data && i < count; i++)
        digest = with_millimetres(digest, z_at(&points, i, 0));
    return digest;
}

static uint64_t with_place(uint64_t digest, const Buffer *corners, double z) {
    return with_points(with_millimetres(digest, z), view_of_points(corners, 0),
                       point_count(corners));
}

static uint64_t digest_of_group(const drove_scene *scene, const Group *group) {
    uint64_t digest = with_place(splitmix64(group->count), &group->area, group->z);
    if (!group->file) return digest;
    drove_people rows = drove_rows_of_group(scene, group);
    const drove_vectors points[] = {rows.position, rows.velocity, rows.own_goal};
    const drove_values floats[] = {rows.speed, rows.radius};
    for (size_t p = 0; p < sizeof points / sizeof points[0]; p++)
        digest = with_points(splitmix64(digest), points[p], rows.count);
    for (size_t f = 0; f < sizeof floats / sizeof floats[0]; f++)
        digest = with_floats(splitmix64(digest), floats[f], rows.count);
    digest = with_floors(splitmix64(digest), rows.position, rows.count);
    return with_floors(splitmix64(digest), rows.own_goal, rows.count);
}

static uint64_t with_goal(uint64_t digest, const drove_scene *scene, uint32_t number) {
    if (number >= count_goals(scene)) return with_millimetres(digest, NAN);
    const SceneGoal *goal = goal_numbered(scene, number);
    for (size_t p = 0, first = 0; p < count_places(goal); first += place_numbered(goal, p++)->count)
        digest = with_points(with_millimetres(digest, place_numbered(goal, p)->z),
                             view_of_points(&goal->points, first), place_numbered(goal, p)->count);
    return goal->is_by_nearest ? splitmix64(digest) : digest;
}

static uint64_t with_distribution(uint64_t digest, const drove_distribution *it) {
    const double numbers[] = {it->kind, it->mean, it->deviation, it->min, it->max};
    for (size_t n = 0; n < sizeof numbers / sizeof numbers[0]; n++)
        digest = with_word(digest, bits_of_double(numbers[n]));
    return digest;
}

static uint64_t with_journey(uint64_t digest, const drove_scene *scene, uint32_t number) {
    if (number == DROVE_NO_JOURNEY) return digest;
    digest = with_distribution(with_word(digest, number), &journey_numbered(scene, number)->delay);
    const drove_stage *stage;
    for (size_t n = 0; (stage = stage_numbered(scene, number, n)); n++) {
        digest = with_goal(with_word(digest, stage->goal), scene, stage->goal);
        digest = with_word(with_distribution(digest, &stage->wait),
                           bits_of_double(stage->until_seconds));
    }
    return digest;
}

/* What a group leaves at its default adds nothing, so that the digests in older saves hold. */
static uint64_t with_population(uint64_t digest, const drove_entry *entry) {
    if (entry->speed.kind != DROVE_UNIFORM) digest = with_distribution(digest, &entry->speed);
    if (entry->stair_speed_up.max > 0 || entry->stair_speed_down.max > 0)
        digest = with_distribution(with_distribution(digest, &entry->stair_speed_up),
                                   &entry->stair_speed_down);
    if (entry->wave)
        digest = with_word(with_word(digest, entry->wave), bits_of_double(entry->every_seconds));
    return entry->per_second > 0 ? with_word(digest, bits_of_double(entry->per_second)) : digest;
}

static uint64_t with_walk(uint64_t digest, const drove_scene *scene, const Walk *walk) {
    const drove_entry *entry = &walk->entry;
    const double numbers[] = {entry->speed.min,     entry->speed.max,    entry->radius,
                              entry->first_seconds, entry->last_seconds, entry->leaves,
                              walk->enters_later,   entry->goal};
    for (size_t n = 0; n < sizeof numbers / sizeof numbers[0]; n++)
        digest = with_word(digest, bits_of_double(numbers[n]));
    if (entry->or_nearest) digest = splitmix64(digest);
    if (entry->mass != 1 || entry->turn_degrees > 0 || entry->priority)
        digest = with_word(with_word(digest, bits_of_float(entry->mass)),
                           (uint64_t)entry->priority << 32 | bits_of_float(entry->turn_degrees));
    digest = with_journey(with_population(digest, entry), scene, entry->journey);
    return with_goal(digest, scene, entry->goal);
}

uint64_t drove_digest_of_events(const Reader *reader, const drove_scene *scene) {
    uint64_t digest = drove_digest_of_node(reader, section(reader, "events"), "send");
    for (size_t e = 0; event_numbered(scene, e); e++)
        digest = with_word(digest, event_numbered(scene, e)->announcement.group);
    return digest;
}

/* Their order counts, and their names do not. */
uint64_t drove_digest_of_measures(const drove_scene *scene) {
    uint64_t digest = 0;
    const NamedShape *shape;
    for (drove_scene_part part = DROVE_SCENE_LINE; part <= DROVE_SCENE_AREA; part++)
        for (size_t n = 0; (shape = drove_named_shape(scene, part, n)); n++)
            digest = with_place(digest, &shape->points, shape->z);
    return digest;
}

void drove_digest_groups(drove_scene *scene) {
    for (size_t g = 0; g < scene->sheep.group_count; g++)
        scene->sheep.groups[g].digest = digest_of_group(scene, &scene->sheep.groups[g]);
    for (size_t g = 0; g < scene->people.group_count; g++) {
        Group *group = &scene->people.groups[g];
        group->digest = with_walk(digest_of_group(scene, group), scene, &scene->walks[g]);
    }
}

uint64_t drove_digest_of_first_people(const drove_scene *scene) {
    uint64_t digest = 0;
    for (size_t g = 0; g < scene->people.group_count; g++)
        if (!scene->walks[g].enters_later)
            digest = with_word(digest, scene->people.groups[g].digest);
    return digest;
}

static uint64_t with_network(uint64_t digest, const drove_network *network) {
    const float *weight = network->weights;
    uint64_t inputs = network->inputs ? network->inputs : 2;
    for (uint32_t layer = 0; layer < network->layers; inputs = network->widths[layer++])
        for (uint64_t w = 0; w < (inputs + 1) * network->widths[layer]; w++)
            digest = with_word(digest, bits_of_float(*weight++));
    return digest;
}

uint64_t drove_digest_of_dogs(const Reader *reader, const drove_scene *scene) {
    uint64_t digest = drove_digest_of_node(reader, section(reader, "dogs"), "weights");
    for (size_t d = 0; d < scene->dog_count; d++)
        if (scene->networks[d]) digest = with_network(with_word(digest, d), scene->networks[d]);
    return digest;
}
