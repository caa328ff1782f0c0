/* Walls on a ground that has floors: from the plan to the layers, and back for drawing. */
#include "ground/floors/layout.h"

static Vec point_on(Wall wall, float share) {
    return share >= 1 ? wall.to : along(wall.from, minus(wall.to, wall.from), greatest(share, 0));
}

static Wall part_of_wall(Wall wall, float from, float to, float shift) {
    return wall_between(shifted(point_on(wall, from), shift), shifted(point_on(wall, to), shift),
                        wall.gate_slot, wall.kind);
}

static bool has_shift(const Copies *copies, float shift) {
    for (uint32_t c = 0; c < copies->count; c++)
        if (copies->shift[c] == shift) return true;
    return false;
}

static bool has_copy_at(const drove_ground *ground, Vec at, float shift) {
    Copies copies;
    drove_find_copies(ground, at, INFINITY, &copies);
    return has_shift(&copies, shift);
}

/* Each run of samples that has a copy gives a wall there, which reaches a sample beyond its ends.
 */
static void copy_into_aprons(drove_ground *ground, Wall wall, DynamicArray *walls) {
    const float spacing = 0.1f; /* m */
    uint32_t last = 1 + (uint32_t)(distance(wall.from, wall.to) / spacing);
    float each = 1 / (float)last;
    Copies before = {0};
    for (uint32_t s = 0; s <= last; s++) {
        Copies here;
        drove_find_copies(ground, point_on(wall, (float)s * each), INFINITY, &here);
        for (uint32_t c = 0; c < here.count; c++) {
            if (has_shift(&before, here.shift[c])) continue;
            uint32_t end = s + 1;
            while (end <= last &&
                   has_copy_at(ground, point_on(wall, (float)end * each), here.shift[c]))
                end++;
            Wall copy = part_of_wall(wall, ((float)s - 1) * each, (float)end * each, here.shift[c]);
            append(&ground->heap, walls, &copy, sizeof copy);
        }
        before = here;
    }
}

void drove_lay_wall(drove_ground *ground, const Layer *layer, Wall wall, DynamicArray *walls) {
    float start = wall.from.x + layer->shift;
    float run = wall.to.x - wall.from.x;
    float from = 0;
    float to = start > layer->low_x && start < layer->high_x;
    if (run != 0) {
        float low = (layer->low_x - start) / run;
        float high = (layer->high_x - start) / run;
        from = greatest(least(low, high), 0);
        to = least(greatest(low, high), 1);
    }
    if (from >= to) return;
    wall = part_of_wall(wall, from, to, layer->shift);
    append(&ground->heap, walls, &wall, sizeof wall);
    copy_into_aprons(ground, wall, walls);
}

/* The parts that stand where bodies do. A level run of them is one. */
static void list_drawn_parts(drove_ground *ground, Wall wall, DynamicArray *drawn) {
    const float longest = 0.5f; /* m */
    const float level = 0.05f;  /* m */
    uint32_t parts = 1 + (uint32_t)(distance(wall.from, wall.to) / longest);
    Vec inward = times(unit(left_of(minus(wall.to, wall.from))), CRACK);
    DrawnWall *last = NULL;
    for (uint32_t p = 0; p < parts; p++) {
        Vec middle = plus(point_on(wall, ((float)p + 0.5f) / (float)parts), inward);
        uint32_t triangle = drove_mesh_locate(&ground->mesh, middle).triangle;
        if (triangle == NO_TRIANGLE || ground->floors.placements[triangle].gap >= 0) {
            last = NULL;
            continue;
        }
        DrawnWall part = {part_of_wall(wall, (float)p / (float)parts, (float)(p + 1) / (float)parts,
                                       -shift_at(ground, middle)),
                          height_on(slope_of(&ground->mesh, triangle), middle)};
        if (last && fabsf(last->height - part.height) < level) {
            last->wall.to = part.wall.to;
            continue;
        }
        append(&ground->heap, drawn, &part, sizeof part);
        if (drawn->out_of_memory) return;
        last = (DrawnWall *)drawn->items + drawn->count - 1;
    }
}

bool drove_list_drawn_walls(drove_ground *ground) {
    DynamicArray drawn = {0};
    for (uint32_t w = 0; w < ground->wall_count; w++)
        list_drawn_parts(ground, ground->walls[w], &drawn);
    ground->floors.walls = drawn.items;
    ground->floors.wall_count = drawn.count;
    return !drawn.out_of_memory;
}
