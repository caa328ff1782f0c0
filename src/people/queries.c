/* Finds the people in a disc or a cone, along a ray, or nearest to a point. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "people/batch.h"

#define LONGEST_RAY 1e4f /* m */

drove_status drove_query_init(drove_query *query, size_t size) {
    const drove_query defaults = {size, .range = INFINITY, .degrees = 90, .groups = UINT32_MAX};
    return drove_export_sized(query, size, &defaults, sizeof defaults);
}

typedef struct Batch {
    const drove_sim *sim;
    drove_arrays arrays;
    drove_query query;
    Vec half_angle; /* of a cone, as a unit vector */
    uint32_t *few;  /* the places of all who are sought, if those are few; else NULL */
    uint32_t few_count;
} Batch;

typedef struct Question {
    const Batch *batch;
    Vec at, direction;
    float height; /* only where there are floors */
    float range;
    float begin, end; /* m: the stretch of a ray in which bodies now count */
    uint32_t groups, except;
    drove_hit *hits; /* a heap, with the farthest first */
    uint32_t found;
} Question;

/* ---- Keeping the nearest ---- */

static bool is_farther(drove_hit a, drove_hit b) {
    return a.distance == b.distance ? a.id > b.id : a.distance > b.distance;
}

static void sift_down(drove_hit *heap, uint32_t count, drove_hit hit) {
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && is_farther(heap[child + 1], heap[child]);
        if (!is_farther(heap[child], hit)) break;
        heap[at] = heap[child];
    }
    heap[at] = hit;
}

static void add_hit(Question *question, drove_hit hit) {
    const uint32_t most = question->batch->query.most;
    drove_hit *heap = question->hits;
    uint32_t at = question->found++;
    if (!heap) return;
    if (at >= most) {
        if (is_farther(heap[0], hit)) sift_down(heap, most, hit);
        return;
    }
    for (; at && is_farther(hit, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = hit;
}

static void sort_hits(const Question *question) {
    const uint32_t most = question->batch->query.most;
    drove_hit *hits = question->hits;
    if (!hits) return;
    for (uint32_t n = question->found; n < most; n++) hits[n] = (drove_hit){DROVE_NOBODY, INFINITY};
    for (uint32_t left = min_u32(question->found, most); left-- > 1;) {
        const drove_hit farthest = hits[0];
        sift_down(hits, left, hits[left]);
        hits[left] = farthest;
    }
}

/* ---- One body ---- */

static bool reaches_into_cone(const Question *question, Vec offset, float radius) {
    const Vec edge = question->batch->half_angle;
    const Vec own = {inner(offset, question->direction), fabsf(cross(question->direction, offset))};
    return cross(edge, own) <= 0 || edge.x == -1 ||
           distance(own, times(edge, clamped(inner(own, edge), 0, question->range))) <= radius;
}

/* False if the shape misses it. */
static bool measure(const Question *question, Vec offset, float radius, float *gap) {
    const uint32_t shape = question->batch->query.shape;
    if (shape == DROVE_RAY) {
        const float aside = cross(question->direction, offset);
        const float ahead = inner(question->direction, offset);
        if (fabsf(aside) > radius) return false;
        const float half_chord = sqrtf(radius * radius - aside * aside);
        *gap = greatest(ahead - half_chord, 0);
        return ahead + half_chord >= 0 && *gap >= question->begin && *gap < question->end;
    }
    const float farthest = question->range + radius;
    if (inner(offset, offset) > farthest * farthest) return false;
    *gap = norm(offset) - radius;
    return shape != DROVE_CONE || reaches_into_cone(question, offset, radius);
}

static bool is_on_its_floor(const Question *question, Vec at, Vec offset) {
    const float step = 1; /* m */
    const float steepest = 0.8f;
    const drove_ground *ground = question->batch->sim->ground;
    return drove_is_on_nearest_floor(ground, at, question->height, step + steepest * norm(offset));
}

static bool is_among(const Batch *batch, uint32_t place, uint32_t groups) {
    return groups >> group_bit_of(&person_at(batch->sim, &batch->arrays, place)->trip) & 1;
}

static bool is_wanted(const Question *question, uint32_t place, Vec offset) {
    const Batch *batch = question->batch;
    const drove_arrays *a = &batch->arrays;
    if (a->id[place] == question->except) return false;
    if (question->groups != UINT32_MAX && !is_among(batch, place, question->groups)) return false;
    if (has_floors(batch->sim->ground) &&
        !is_on_its_floor(question, (Vec){a->x[place], a->y[place]}, offset))
        return false;
    return !batch->query.in_sight || is_zero(offset) ||
           drove_raycast_over_floors(barriers_of(batch->sim), question->at, unit(offset),
                                     norm(offset)) >= norm(offset);
}

/* ---- One question ---- */

/* The question's point is at `from` in that layer. */
static inline void try_body(Question *question, const Layer *layer, Vec from, uint32_t place) {
    const drove_arrays *a = &question->batch->arrays;
    const Vec offset = minus((Vec){a->x[place], a->y[place]}, from);
    float gap;
    if (measure(question, offset, a->radius[place], &gap) && a->radius[place] > 0 &&
        a->x[place] >= layer->low_x && a->x[place] < layer->high_x &&
        is_wanted(question, place, offset))
        add_hit(question, (drove_hit){a->id[place], gap});
}

/* The box is round the point. */
static void search_layer(Question *question, const Layer *layer, Vec from, Bounds box) {
    enum { MAX_ROWS = 256 };
    const drove_sim *sim = question->batch->sim;
    const drove_arrays *a = &question->batch->arrays;
    for (uint32_t n = 0; n < question->batch->few_count; n++)
        try_body(question, layer, from, question->batch->few[n]);
    if (question->batch->few) return;
    drove_span rows[MAX_ROWS];
    size_t count = drove_flock_spans(sim->people.flock, greatest(from.x + box.low.x, layer->low_x),
                                     from.y + box.low.y, least(from.x + box.high.x, layer->high_x),
                                     from.y + box.high.y, rows, MAX_ROWS);
    if (count > MAX_ROWS) {
        rows[0] = (drove_span){0, (uint32_t)a->count};
        count = 1;
    }
    for (const drove_span *row = rows; row < rows + count; row++)
        for (uint32_t i = row->begin; i < row->end; i++) try_body(question, layer, from, i);
}

static void search(Question *question, Bounds box) {
    const float rounding = 0.05f; /* m */
    const drove_sim *sim = question->batch->sim;
    box = widened(box, sim->crowd->widest + rounding);
    for (uint32_t n = 0; n < count_layers(sim->ground); n++) {
        const Layer layer = layer_numbered(sim->ground, n);
        search_layer(question, &layer, in_layer(&layer, in_plan(sim->ground, question->at)), box);
    }
}

static void search_disc(Question *question, float range) {
    question->range = least(range, 4 * (float)DROVE_MAX_RANGE);
    question->found = 0;
    search(question, widened((Bounds){{0, 0}, {0, 0}}, question->range));
}

static uint32_t count_among(const Crowd *crowd, uint32_t groups) {
    uint32_t count = 0;
    for (uint32_t bit = 0; bit < 32; bit++)
        count += groups >> bit & 1 ? crowd->with_group_bit[bit] : 0;
    return count;
}

static void search_nearest(Question *question) {
    const Batch *batch = question->batch;
    const uint32_t most =
        min_u32(batch->query.most, count_among(batch->sim->crowd, question->groups));
    const float farthest = least(question->range, 4 * (float)DROVE_MAX_RANGE);
    float range = batch->few ? farthest : 1;
    while (most) {
        range = least(2 * range, farthest);
        search_disc(question, range);
        if (question->found >= most || range == farthest) break;
    }
    question->found = min_u32(question->found, most);
}

/* The nearest of a few are far off, and each search would pass much of the crowd. Without the
 * memory for a list, it just does. */
static void list_if_few(Batch *batch, drove_sim *sim) {
    const drove_query *query = &batch->query;
    uint32_t groups = 0;
    for (size_t n = 0; n < query->count; n++) groups |= word_at(&query->masks, n, query->groups);
    const uint64_t sought = count_among(sim->crowd, groups);
    const uint64_t asked = (uint64_t)query->count * query->most;
    const bool is_far = !query->ranges.data && query->range == INFINITY;
    if (!is_far || !sought || sought > asked || sought * sought > 16 * batch->arrays.count) return;
    batch->few = drove_heap_allocate(&sim->heap, sought * sizeof *batch->few);
    for (uint32_t i = 0; batch->few && i < batch->arrays.count && batch->few_count < sought; i++)
        if (is_among(batch, i, groups)) batch->few[batch->few_count++] = i;
}

/* In stretches, since the box round a slanting line is large. */
static void search_ray(Question *question) {
    const float stretch = 12; /* m */
    for (question->end = 0; question->end < question->range;) {
        question->begin = question->end;
        question->end = least(question->begin + stretch, question->range);
        const Vec first = times(question->direction, question->begin);
        search(question,
               including((Bounds){first, first}, times(question->direction, question->end)));
    }
}

static void answer(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const Batch *batch = context;
    const drove_query *query = &batch->query;
    const drove_ground *ground = batch->sim->ground;
    for (uint32_t n = begin; n < end; n++) {
        const double z = z_at(&query->position, n, MAIN_FLOOR);
        Question question = {batch,
                             on_floor(ground, read_vector(&query->position, n), z),
                             .range = float_at(&query->ranges, n, query->range),
                             .groups = word_at(&query->masks, n, query->groups),
                             .except = word_at(&query->except, n, DROVE_NOBODY),
                             .hits = query->most ? query->hits + (size_t)n * query->most : NULL};
        if (query->direction.x)
            drove_take_direction(read_vector(&query->direction, n), "", n, "", &question.direction,
                                 NULL);
        if (has_floors(ground))
            question.height = isnan(z) || drove_is_walkable(ground, question.at)
                                  ? surface_at(&ground->mesh, question.at).height
                                  : (float)z;
        if (query->shape == DROVE_RAY)
            question.range = drove_raycast_over_floors(barriers_of(batch->sim), question.at,
                                                       question.direction, question.range);
        give_word(&query->reach, n, &question.range);
        if (batch->arrays.count && query->shape == DROVE_RAY)
            search_ray(&question);
        else if (batch->arrays.count && query->shape == DROVE_NEAREST)
            search_nearest(&question);
        else if (batch->arrays.count)
            search_disc(&question, question.range);
        sort_hits(&question);
        give_word(&query->found, n, &question.found);
    }
}

/* ---- Checking ---- */

static drove_status check_question(const drove_sim *sim, const drove_query *query, size_t n,
                                   drove_error *error) {
    const float range = float_at(&query->ranges, n, query->range);
    const float most = query->shape == DROVE_RAY ? LONGEST_RAY : INFINITY;
    if (!(range >= 0 && range <= most))
        return drove_refuse_item(error, "query", n, ": range is %g; it must be from 0 to %g", range,
                                 most);
    drove_status status =
        drove_check_point(sim->ground, read_vector(&query->position, n),
                          z_at(&query->position, n, MAIN_FLOOR), "query", n, error);
    if (status != DROVE_OK || (query->shape != DROVE_RAY && query->shape != DROVE_CONE))
        return status;
    Vec direction = {0, 0};
    if (query->direction.x)
        status = drove_take_direction(read_vector(&query->direction, n), "query", n, "direction",
                                      &direction, error);
    return status == DROVE_OK && is_zero(direction)
               ? drove_refuse_item(error, "query", n, " needs a direction that is not 0")
               : status;
}

static drove_status check_query(const drove_sim *sim, drove_query *query, drove_error *error) {
    if (query->shape > DROVE_NEAREST || query->in_sight > 1)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "shape is %u and in_sight %u; they must be at most %u and 1",
                          query->shape, query->in_sight, DROVE_NEAREST);
    if (!(query->degrees > 0 && query->degrees <= 360))
        return drove_fail(error, DROVE_BAD_INPUT,
                          "degrees is %g; it must be above 0, and at most 360", query->degrees);
    if (query->count > DROVE_MAX_AGENTS || query->most > DROVE_MAX_AGENTS)
        return drove_fail(error, DROVE_BAD_INPUT, "count and most must each be at most %u",
                          DROVE_MAX_AGENTS);
    if (query->count && !query->position.x) return drove_fail_null(error, "position");
    if (query->count && query->most && !query->hits) return drove_fail_null(error, "hits");
    ViewCheck check = {query->count, error, DROVE_OK};
    drove_check_vectors3(&check, "position", &query->position);
    drove_check_vectors(&check, "direction", &query->direction);
    drove_check_values(&check, "ranges", &query->ranges, sizeof(float));
    drove_check_values(&check, "masks", &query->masks, sizeof(uint32_t));
    drove_check_values(&check, "except", &query->except, sizeof(uint32_t));
    drove_check_values(&check, "found", &query->found, sizeof(uint32_t));
    drove_check_values(&check, "reach", &query->reach, sizeof(float));
    for (size_t n = 0; check.status == DROVE_OK && n < query->count; n++)
        check.status = check_question(sim, query, n, error);
    return check.status;
}

drove_status drove_sim_find_people(drove_sim *sim, const drove_query *query, drove_error *error) {
    enum { GRAIN = 64 };
    if (!sim || !query) return drove_fail_null(error, sim ? "query" : "sim");
    Batch batch = {.sim = sim};
    drove_query_init(&batch.query, sizeof batch.query);
    FloatMode mode = drove_float_mode_enter();
    drove_status status =
        drove_import_sized(&batch.query, SIZED(drove_query), query, query->size, error);
    if (status == DROVE_OK) status = check_query(sim, &batch.query, error);
    if (status == DROVE_OK && batch.query.count) {
        batch.half_angle = at_angle(batch.query.degrees / 2);
        if (sim->people.count) batch.arrays = drove_binned_people(sim);
        if (sim->people.count && batch.query.shape == DROVE_NEAREST) list_if_few(&batch, sim);
        drove_flock_parallel_for(sim->people.count ? sim->people.flock : sim->sheep.flock,
                                 (uint32_t)batch.query.count, GRAIN, answer, &batch);
        drove_heap_free(&sim->heap, batch.few);
    }
    drove_float_mode_leave(mode);
    return status;
}
