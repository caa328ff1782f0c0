/* How a stray or a small group finds a herd beyond its sight. */
#include "sheep/senses.h"

/* Offsets to other sheep, with the nearer counting for more. */
typedef struct Pull {
    Vec sum;
    float weight;
} Pull;

enum { SECTORS = 8 };

static uint32_t sector_of(Vec a) {
    return (a.x > 0) * 4 + (a.y > 0) * 2 + (fabsf(a.x) > fabsf(a.y));
}
static Vec mean_of(Pull pull) {
    return pull.weight > 0 ? times(pull.sum, 1 / pull.weight) : pull.sum;
}
static Pull joined(Pull a, Pull b) { return (Pull){plus(a.sum, b.sum), a.weight + b.weight}; }

typedef struct HerdSearch {
    const Sheep *sheep;
    float sight, range;
    uint32_t sampled_to;     /* the place where the last row that was sampled ends */
    Pull pulls[SECTORS + 1]; /* those in sight go last, after the sectors */
} HerdSearch;

/* It takes a few from each row of the grid, so a great herd costs no more than a small one. */
static void sample_row(HerdSearch *search, drove_span row) {
    enum { SAMPLES_PER_ROW = 4 };
    const float softening = 100; /* m^2: within about 10 m, nearer sheep pull no harder */
    const Sheep *sheep = search->sheep;
    uint32_t length = row.end - row.begin;
    uint32_t samples = min_u32(length, SAMPLES_PER_ROW);
    for (uint32_t s = 0; s < samples; s++) {
        uint32_t other =
            row.begin + (uint32_t)((2 * s + 1) * (uint64_t)length / (2 * (uint64_t)samples));
        Vec offset = minus(position_of(&sheep->step->columns, other), sheep->at);
        float squared = inner(offset, offset);
        if (other == sheep->place || squared > search->range * search->range) continue;
        float weight = (float)length / ((float)samples * (squared + softening));
        Pull *pull =
            &search->pulls[squared < search->sight * search->sight ? SECTORS : sector_of(offset)];
        *pull = joined(*pull, (Pull){times(offset, weight), weight});
    }
    search->sampled_to = row.end;
}

/* A band with too many rows to list at once is taken in halves, which may share a row. */
static void sample_band(HerdSearch *search, double min_y, double max_y) {
    enum { ROWS_AT_ONCE = 512 };
    const Sheep *sheep = search->sheep;
    drove_span rows[ROWS_AT_ONCE];
    size_t count = drove_flock_spans(sheep->step->sim->sheep.flock, sheep->at.x - search->range,
                                     min_y, sheep->at.x + search->range, max_y, rows, ROWS_AT_ONCE);
    if (count > ROWS_AT_ONCE) {
        sample_band(search, min_y, (min_y + max_y) / 2);
        sample_band(search, (min_y + max_y) / 2, max_y);
        return;
    }
    for (size_t r = 0; r < count; r++)
        if (rows[r].begin >= search->sampled_to) sample_row(search, rows[r]);
}

/* Straight there, or bent round a rock; nothing if a fence is in the way. */
static Pull around_walls(const Sheep *sheep, Pull pull) {
    static const Vec bends[] = {
        {0.906f, 0.423f}, {0.906f, -0.423f}, {0.707f, 0.707f}, {0.707f, -0.707f}};
    Barriers barriers = barriers_of(sheep->step->sim);
    Vec offset = mean_of(pull);
    Vec there = plus(sheep->at, offset);
    if (pull.weight == 0 || drove_line_of_sight(barriers, sheep->at, there)) return pull;
    for (size_t b = 0; b < sizeof bends / sizeof bends[0]; b++) {
        Vec halfway = along(sheep->at, turned(offset, bends[b]), 0.5f);
        if (drove_line_of_sight(barriers, sheep->at, halfway) &&
            drove_line_of_sight(barriers, halfway, there))
            return (Pull){turned(pull.sum, bends[b]), pull.weight};
    }
    return (Pull){0};
}

static uint32_t packed(float part) { return (uint32_t)clamped(32768 * (part + 1), 1, 65535); }

uint32_t drove_look_for_herd(const Sheep *sheep, float sight) {
    HerdSearch search = {
        .sheep = sheep, .sight = sight, .range = sheep->step->sim->breed.traits.herd_range};
    sample_band(&search, sheep->at.y - search.range, sheep->at.y + search.range);
    const Pull *pulls = search.pulls;
    Pull all = pulls[SECTORS];
    Pull reachable = all;
    for (int s = 0; s < SECTORS; s++) all = joined(all, pulls[s]);
    const float many = 0.5f; /* the weight of 50 sheep close by */
    bool in_the_midst = all.weight > many && norm(mean_of(all)) <= sight;
    for (int s = 0; s < SECTORS && !in_the_midst; s++)
        reachable = joined(reachable, around_walls(sheep, pulls[s]));
    Vec direction = unit(reachable.sum);
    return norm(mean_of(reachable)) > sight ? packed(direction.y) << 16 | packed(direction.x) : 0;
}
