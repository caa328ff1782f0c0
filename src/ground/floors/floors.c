#include "ground/floors/floors.h"

const Layer *drove_layer_at(const drove_ground *ground, Vec at) {
    const Layer *layers = ground->floors.layers;
    Range range = {0, ground->floors.layer_count - 1};
    while (range.begin < range.end) {
        uint32_t middle = range.begin + length_of(range) / 2;
        if (at.x >= layers[middle].high_x)
            range.begin = middle + 1;
        else
            range.end = middle;
    }
    return layers + range.begin;
}

FloorHit drove_floor_at(const drove_ground *ground, PlanPoint plan, float z) {
    const Floors *floors = &ground->floors;
    FloorHit best = {NULL, 0};
    float best_area = 0;
    for (const Layer *layer = floors->layers; layer < floors->layers + floors->layer_count;
         layer++) {
        Vec at = in_layer(layer, plan);
        if (at.x < layer->low_x || at.x >= layer->high_x) continue;
        uint32_t triangle = drove_mesh_locate(&ground->mesh, at).triangle;
        if (triangle == NO_TRIANGLE) continue;
        const Placement *its = &floors->placements[triangle];
        float height = height_on(slope_of(&ground->mesh, triangle), at);
        bool is_better = !isnan(z) ? fabsf(height - z) < fabsf(best.height - z)
                         : its->region_area != best_area ? its->region_area > best_area
                                                         : height < best.height;
        if (best.home && !is_better) continue;
        best = (FloorHit){floors->layers + its->home, height};
        best_area = its->region_area;
    }
    return best;
}

Vec drove_lay_point(const drove_ground *ground, PlanPoint plan, float z) {
    if (!has_floors(ground)) return (Vec){plan.x, plan.y};
    const Layer *home = drove_floor_at(ground, plan, z).home;
    if (home) return in_layer(home, plan);
    return (Vec){least(plan.x, ground->floors.layers->high_x - 1), plan.y};
}

static void insert_copy(Copies *copies, float shift, float gap) {
    uint32_t at = copies->count++;
    for (; at && copies->gap[at - 1] > gap; at--) {
        copies->shift[at] = copies->shift[at - 1];
        copies->gap[at] = copies->gap[at - 1];
    }
    copies->shift[at] = shift;
    copies->gap[at] = gap;
}

void drove_find_copies(const drove_ground *ground, Vec at, float range, Copies *copies) {
    copies->count = 0;
    if (!within(widened(ground->mesh.bounds, 1), at) || least_gap_near(ground, at) >= range) return;
    uint32_t own = drove_mesh_locate(&ground->mesh, at).triangle;
    if (own != NO_TRIANGLE) drove_list_copies(ground, own, range, copies);
}

void drove_list_copies(const drove_ground *ground, uint32_t own, float range, Copies *copies) {
    const Floors *floors = &ground->floors;
    copies->count = 0;
    float own_shift = floors->layers[floors->placements[own].layer].shift;
    for (uint32_t t = floors->placements[own].next_copy; t != own;
         t = floors->placements[t].next_copy) {
        const Placement *copy = &floors->placements[t];
        if (copy->gap < range)
            insert_copy(copies, floors->layers[copy->layer].shift - own_shift, copy->gap);
    }
}

Vec drove_copy_beside(const drove_ground *ground, Vec other, Vec at) {
    float wanted = shift_at(ground, other) - shift_at(ground, at);
    Copies copies;
    if (wanted == 0) return at;
    drove_find_copies(ground, at, INFINITY, &copies);
    for (uint32_t c = 0; c < copies.count; c++)
        if (copies.shift[c] == wanted) return shifted(at, wanted);
    return at;
}

bool drove_areas_contain_copy(const drove_ground *ground, const Areas *areas, Vec at) {
    Copies copies;
    if (!has_areas(areas) || at.y < areas->bounds.low.y || at.y > areas->bounds.high.y)
        return false;
    drove_find_copies(ground, at, INFINITY, &copies);
    for (uint32_t c = 0; c < copies.count; c++)
        if (drove_areas_contain(areas, shifted(at, copies.shift[c]))) return true;
    return false;
}

bool drove_is_on_nearest_floor(const drove_ground *ground, Vec at, float z, float range) {
    const float step = 0.5f; /* m */
    const float height = surface_at(&ground->mesh, at).height;
    return fabsf(height - z) <= range &&
           fabsf(drove_floor_at(ground, in_plan(ground, at), z).height - height) < step;
}
