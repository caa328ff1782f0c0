#include "nav/flee_field.h"

#define CUT_OFF (2.0f * FLEE_RADIUS) /* the detour where the dog has no way within the window */

static HexPatch window_round(Hex centre) {
    enum { MIDDLE_ROW = FLEE_ROWS / 2 };
    return (HexPatch){hex_minus(centre, (Hex){FLEE_COLUMNS / 2 - MIDDLE_ROW / 2, MIDDLE_ROW}),
                      FLEE_COLUMNS, FLEE_ROWS};
}

size_t drove_flee_workspace_bytes(void) {
    return (FLEE_HEXES * sizeof(float) + drove_march_bytes(FLEE_HEXES) + CACHE_LINE - 1) /
           CACHE_LINE * CACHE_LINE;
}

/* Ground near the dog is dear, so that no way out leads through it. Where it costs more than the
 * gain, sheep simply run from the dog, which is how one that works close can pen them. */
static float cost_of_passing(const void *distances, uint32_t index, Hex hex, HexLinks links_here) {
    const float berth = 8;      /* m from the dog, where the cost begins to rise */
    const float ramp = 6.6f;    /* m over which it rises */
    const float dearest = 4.9f; /* the cost of a step beside the dog */
    (void)hex;
    (void)links_here;
    float gap = ((const float *)distances)[index];
    float nearness = clamped((berth - gap) / ramp, 0, 1);
    return gap < INFINITY ? 1 + (dearest - 1) * nearness : 0;
}

/* Leaves D at the start of the workspace, and returns F. */
static March relax_twice(Hex centre, float gain, const LinkFinder *finder, float *distances) {
    HexPatch window = window_round(centre);
    March march = drove_march_in(distances + FLEE_HEXES, FLEE_HEXES);
    drove_march_begin(&march, window, 0);
    drove_march_relax(&march, index_in(&window, centre), 0);
    drove_march(&march,
                &(MarchOptions){.finder = finder, .limit = FLEE_RADIUS - 1, .goal = OFF_PATCH});
    memcpy(distances, march.value, FLEE_HEXES * sizeof *distances);

    /* The rim is level, or its highest hexes would draw sheep from the side. */
    const float rim = FLEE_RADIUS - 1;
    drove_march_begin(&march, window, -gain * rim);
    for (uint32_t i = 0; i < FLEE_HEXES; i++)
        if (distances[i] < INFINITY) drove_march_relax(&march, i, -gain * least(distances[i], rim));
    drove_march(&march, &(MarchOptions){.finder = finder,
                                        .cost = cost_of_passing,
                                        .context = distances,
                                        .limit = INFINITY,
                                        .goal = OFF_PATCH});
    return march;
}

void drove_fill_open_ground_field(OpenGroundField *open, float gain, void *workspace) {
    March flight = relax_twice((Hex){0, 0}, gain, NULL, workspace);
    open->gain = gain;
    memcpy(open->distance, workspace, sizeof open->distance);
    for (uint32_t i = 0; i < FLEE_HEXES; i++) open->direction[i] = drove_downhill(&flight, i);
}

static bool has_wall_near(const drove_ground *ground, Vec centre) {
    const float spacing = 11; /* squares this wide lie within FAR_REACH of their middles */
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            List list =
                list_at(&ground->far, along(centre, (Vec){column - 1.5f, row - 1.5f}, spacing));
            for (const uint32_t *number = list.begin; number < list.end; number++)
                if (norm(offset_from(&ground->walls[*number], centre)) < FLEE_RADIUS - 1)
                    return true;
        }
    }
    return false;
}

void drove_fill_flee_field(FleeField *field, const OpenGroundField *open, const LinkFinder *finder,
                           void *workspace) {
    field->bends = has_wall_near(finder->barriers.ground, centre_of_hex(field->centre));
    if (!field->bends) return;
    const float *distances = workspace;
    March flight = relax_twice(field->centre, open->gain, finder, workspace);
    for (uint32_t i = 0; i < FLEE_HEXES; i++) {
        FleeSample *sample = &field->samples[i];
        *sample = (FleeSample){{1, 0}, open->distance[i] < FLEE_RADIUS - 2 ? CUT_OFF : 0};
        if (distances[i] == INFINITY || sample->detour == 0) continue;
        Vec bend =
            turned(drove_downhill(&flight, i), (Vec){open->direction[i].x, -open->direction[i].y});
        if (inner(bend, bend) > 0) sample->bend = bend;
        sample->detour = greatest(distances[i] - open->distance[i], 0);
    }
}

FleeSample drove_sample_flee_field(const FleeField *field, Barriers barriers, Vec at,
                                   bool near_a_wall) {
    const FleeSample straight = {{1, 0}, 0};
    if (!field || !field->bends) return straight;
    HexPatch window = window_round(field->centre);
    HexWeights corners =
        near_a_wall ? drove_hex_weights_in_view(barriers, at) : drove_hex_weights_at(at);
    FleeSample sum = {{0, 0}, 0};
    float total = 0;
    for (int c = 0; c < 3; c++) {
        uint32_t index = index_in(&window, corners.hex[c]);
        if (index == OFF_PATCH) return straight;
        sum.bend = along(sum.bend, field->samples[index].bend, corners.weight[c]);
        sum.detour += field->samples[index].detour * corners.weight[c];
        total += corners.weight[c];
    }
    return total > 0 && inner(sum.bend, sum.bend) > 1e-20f
               ? (FleeSample){unit(sum.bend), sum.detour / total}
               : straight;
}
