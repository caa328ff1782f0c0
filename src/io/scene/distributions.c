/* One number, [low, high], or a bell curve with its limits. */
#include "io/scene/scene.h"
#include "state/distribution.h"

static void read_range(Reader *reader, const Node *node, const char *what, double most,
                       drove_distribution *it) {
    const bool is_list = node->type == YAML_SEQUENCE_NODE;
    if (is_list && drove_list_length(reader, node, what) != 2)
        drove_reader_fail(reader, node, "%s must be one number, or [from, to]", what);
    *it = (drove_distribution){
        DROVE_UNIFORM, .min = drove_read_number(
                           reader, is_list ? drove_item(reader, node, 0) : node, what, 0, most, 0)};
    it->max =
        drove_read_number(reader, is_list ? drove_item(reader, node, 1) : node, what, 0, most, 0);
    if (it->min > it->max)
        drove_reader_fail(reader, node, "%s is [%g, %g]; put the lower first", what, it->min,
                          it->max);
}

static void read_curve(Reader *reader, const Node *node, const char *what, double floor,
                       double most, drove_distribution *it) {
    static const char *const keys[] = {"normal", "lognormal", "min", "max", NULL};
    const double largest_logarithm = 30;
    drove_check_keys(reader, node, what, keys);
    const Node *normal = drove_member(reader, node, "normal");
    const Node *pair = normal ? normal : drove_member(reader, node, "lognormal");
    if (!pair || (normal && drove_member(reader, node, "lognormal")) ||
        pair->type != YAML_SEQUENCE_NODE || drove_list_length(reader, pair, what) != 2)
        drove_reader_fail(reader, node,
                          "%s needs either 'normal: [mean, deviation]' or 'lognormal: [mu, sigma]'",
                          what);
    const double limit = normal ? most : largest_logarithm;
    it->kind = normal ? DROVE_NORMAL : DROVE_LOGNORMAL;
    it->mean = drove_read_number(reader, drove_item(reader, pair, 0), normal ? "the mean" : "mu",
                                 normal ? 0 : -limit, limit, 0);
    it->deviation = drove_read_number(reader, drove_item(reader, pair, 1),
                                      normal ? "the deviation" : "sigma", 0, limit, 0);
    it->max = drove_read_number(reader, drove_member(reader, node, "max"), "max", 0, most, most);
    it->min = drove_read_number(reader, drove_member(reader, node, "min"), "min", 0, it->max,
                                normal ? fmin(floor, fmin(it->mean, it->max)) : 0);
    if (flaw_in(it)) drove_reader_fail(reader, node, "%s %s", what, flaw_in(it));
}

void drove_read_distribution(Reader *reader, const Node *node, const char *what, double floor,
                             double most, drove_distribution *it) {
    if (!node) return;
    if (node->type == YAML_MAPPING_NODE)
        read_curve(reader, node, what, floor, most, it);
    else
        read_range(reader, node, what, most, it);
}
