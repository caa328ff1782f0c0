#include "nav/hex.h"

static void order_pair(HexWeights *corners, int first) {
    if (corners->weight[first] >= corners->weight[first + 1]) return;
    HexWeights was = *corners;
    for (int n = 0; n < 2; n++) {
        corners->hex[first + n] = was.hex[first + 1 - n];
        corners->weight[first + n] = was.weight[first + 1 - n];
    }
}

HexWeights drove_hex_weights_at(Vec at) {
    float r = at.y / ROW_HEIGHT;
    float q = at.x - 0.5f * r;
    Hex base = {round_down(q), round_down(r)};
    float right = q - (float)base.q;
    float up = r - (float)base.r;
    HexWeights corners = {{base, {base.q + 1, base.r}, {base.q, base.r + 1}},
                          {1 - right - up, right, up}};
    if (right + up > 1) {
        corners.hex[0] = (Hex){base.q + 1, base.r + 1};
        corners.weight[0] = right + up - 1;
        corners.weight[1] = 1 - up;
        corners.weight[2] = 1 - right;
    }
    order_pair(&corners, 0);
    order_pair(&corners, 1);
    order_pair(&corners, 0);
    return corners;
}

/* Baking narrows a gap of 1 m, so a row of centres could miss it. A centre that is just off a mesh
 * therefore counts as being at the nearest edge, or at one that faces a narrow passage. */
static Vec site_of(const drove_ground *ground, Hex hex) {
    const float reach = 0.25f;  /* m: more than baking wears off */
    const float inside = 0.03f; /* m */
    const float narrow = 1.1f;  /* m */
    Barriers all_shut = {ground, NULL};
    Vec centre = centre_of_hex(hex);
    if (!ground->mesh.count) return centre;
    float room = drove_nearest_wall(all_shut, centre).distance;
    if (room >= reach || (room > CRACK && drove_is_walkable(ground, centre))) return centre;
    Vec best = centre;
    float least_cost = INFINITY;
    List list = list_at(&ground->near, centre);
    for (const uint32_t *number = list.begin; number < list.end; number++) {
        const Wall *wall = &ground->walls[*number];
        Vec offset = offset_from(wall, centre);
        if (wall->kind != DROVE_EDGE || norm(offset) >= reach) continue;
        Vec inward = unit(left_of(minus(wall->to, wall->from)));
        Vec site = along(minus(centre, offset), inward, inside);
        float cost =
            norm(offset) + reach * drove_line_of_sight(all_shut, site, along(site, inward, narrow));
        if (cost >= least_cost || !drove_is_walkable(ground, site)) continue;
        least_cost = cost;
        best = site;
    }
    return best;
}

static bool is_in_view(Barriers barriers, Vec at, Hex hex) {
    return drove_line_of_sight(barriers, at, centre_of_hex(hex)) ||
           (barriers.ground->mesh.count &&
            drove_line_of_sight(barriers, at, site_of(barriers.ground, hex)));
}

HexWeights drove_hex_weights_in_view(Barriers barriers, Vec at) {
    HexWeights corners = drove_hex_weights_at(at);
    List near = list_at(&barriers.ground->near, at);
    if (near.begin == near.end) return corners;
    for (int c = 0; c < 3; c++)
        corners.weight[c] =
            is_in_view(barriers, at, corners.hex[c]) ? corners.weight[c] + 1e-6f : 0;
    return corners;
}

bool drove_hex_beside(Barriers barriers, Vec at, Hex *hex) {
    Hex nearest = drove_hex_weights_at(at).hex[0];
    float gap = INFINITY;
    for (int direction = -1; direction < HEX_NEIGHBOURS && !(direction == 0 && gap < INFINITY);
         direction++) {
        Hex other = direction < 0 ? nearest : hex_plus(nearest, hex_steps[direction]);
        float its = distance(at, centre_of_hex(other));
        if (its < gap && is_in_view(barriers, at, other)) {
            gap = its;
            *hex = other;
        }
    }
    return gap < INFINITY;
}

Vec drove_anchor_of(Barriers barriers, Hex hex) {
    enum { MAX_PUSHES = 3 };
    Vec centre = site_of(barriers.ground, hex);
    Vec at = centre;
    for (int push = 0; push < MAX_PUSHES; push++) {
        Nearest wall = drove_nearest_wall(barriers, at);
        if (wall.distance >= DROVE_BODY_RADIUS) break;
        Vec further = along(at, wall.away, 1.04f * DROVE_BODY_RADIUS - wall.distance);
        if (!drove_line_of_sight(barriers, centre, further)) break;
        at = further;
    }
    return at;
}

HexPatch drove_patch_over(Bounds bounds) {
    bounds = widened(bounds, 2);
    Vec size = minus(bounds.high, bounds.low);
    return (HexPatch){drove_hex_weights_at(bounds.low).hex[0], 2 + (uint32_t)size.x,
                      2 + (uint32_t)(size.y / ROW_HEIGHT)};
}
