#include "budget/quadtree.h"

#include "budget/tree_keys.h"
#include "grid/images.h"
#include "grid/window.h"
#include "storage/parallel.h"
#include "storage/scratch.h"

/* A volume has three times the squares around each. */
enum { SMALLEST_QUOTA = DIMENSIONS == 3 ? 192 : 64, MIDDLE = NODES_AROUND / 2 };

typedef struct Tree {
    const CrowdJob *job;
    float space;
    TreeShape shape;
    uint32_t quota, count;
    VectorColumns positions; /* in tree order */
} Tree;

/* ---- Sorting the crowd ---- */

/* Appends the agent at `place` to `items` if it is in or near the crowd. */
static inline void add_if_near(const Tree *tree, uint32_t place, KeyValues items, uint32_t *count) {
    if (find_tree_key(&tree->shape, &tree->job->storage->front, place, &items.key[*count]))
        items.value[(*count)++] = place;
}

static void divide_squares(const Tree *tree, SampleSort *sort, uint32_t parts) {
    enum { SAMPLES_PER_PART = 32 };
    uint32_t tries = parts == 1 ? 0 : parts * SAMPLES_PER_PART;
    uint32_t samples = 0;
    /* This stands in if no try hits the crowd, which is then small. */
    sort->buffers->received.key[0] = 0;
    for (uint32_t n = 0; n < tries; n++)
        add_if_near(tree, partition_of(tree->job->storage->count, n, tries).begin,
                    sort->buffers->received, &samples);
    drove_sample_sort_split(sort, parts, samples);
}

static bool holds_anyone_sampled(const Tree *tree, const Window *window) {
    const uint32_t *sample_shift = sample_shifts(tree->job->storage);
    for (uint32_t row = 0; row < WINDOW_ROWS; row++)
        for (uint32_t place = window->row[row].begin; place < window->row[row].end; place++)
            if (sample_shift[place]) return true;
    return false;
}

/* Only those within reach of someone sampled, so that a few clumps do not cost a sort of everyone
 * between them. That takes in all the squares around a sampled agent, unless they are wide. */
static void send_agents(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Tree tree = *(const Tree *)context;
    const Storage *storage = tree.job->storage;
    const SampleSort *sort = tree.job->sort;
    const uint64_t *cells = storage->cell;
    bool sends_all = 2 * tree.shape.widest > tree.job->grid->reach;
    Range batches = partition_of(divide_up(storage->count, MAX_LANES), parts.begin, sort->parts);
    Range sent = {batches.begin * MAX_LANES, batches.begin * MAX_LANES};
    Window window = window_at(storage, sent.begin);
    for (uint32_t batch = batches.begin; batch < batches.end; batch++) {
        uint32_t first = batch * MAX_LANES;
        uint32_t end = min_u32(first + MAX_LANES, storage->count);
        window_advance(&window, cells, cells[first], cells[end - 1]);
        if (!sends_all && !sample_shifts(storage)[first] &&
            !may_have_images(tree.job->grid, DIMENSIONS, cells[first], cells[end - 1]) &&
            !holds_anyone_sampled(&tree, &window))
            continue;
        for (uint32_t place = first; place < end; place++)
            add_if_near(&tree, place, sort->buffers->sent, &sent.end);
    }
    drove_sample_sort_send(sort, parts.begin, sent);
}

static void sort_agents(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Tree *tree = context;
    const Storage *storage = tree->job->storage;
    KeyValues sorted = storage->sort.received;
    KeyValues spare = sort_spare(storage);
    Range own = drove_sample_sort_receive(tree->job->sort, parts.begin);
    drove_radix_sort(key_values_from(sorted, own.begin), key_values_from(spare, own.begin),
                     own.end - own.begin);
    for (uint32_t i = own.begin; i < own.end; i++) {
        tree->positions.x[i] = storage->front.x[sorted.value[i]];
        tree->positions.y[i] = storage->front.y[sorted.value[i]];
        IF_3D(tree->positions.z[i] = storage->front.z[sorted.value[i]]);
    }
}

static uint32_t agents_in(const SampleSort *sort) {
    uint32_t count = 0;
    for (uint32_t sender = 0; sender < sort->parts; sender++)
        count += length_of(sent_by(sort, sender));
    return count;
}

/* ---- Finding the leaves ---- */

static float radius_at(const Tree *tree, uint32_t level) {
    uint32_t space_level = tree->shape.space_level;
    return tree->space * (float)(1u << min_u32(level, space_level)) / (float)(1u << space_level);
}

/* A square has four parts on a plane. The halves of those around it make a grid six wide. */
enum { PARTS = 1 << DIMENSIONS, HALVES = NODES_AROUND * PARTS };

/* The position in that grid of so many columns, rows and slabs, given as digits of `base`. */
static inline uint32_t in_halves(uint32_t digits, uint32_t base) {
    return digits % base + digits / base % base * 6 + digits / base / base * 36;
}

NEVER_INLINE void halve(const Tree *tree, const Range *around, uint32_t level,
                        Range halves[HALVES]) {
    enum { BORDERS = PARTS - 1, SEARCHES = NODES_AROUND * BORDERS };
    const uint64_t *keys = tree->job->storage->sort.received.key;
    uint32_t longest = 0;
    for (uint32_t s = 0; s < NODES_AROUND; s++) longest = max_u32(longest, length_of(around[s]));
    uint64_t wanted[SEARCHES];
    uint32_t border[SEARCHES];
    uint32_t bits = DIMENSIONS * level;
    for (uint32_t s = 0; s < NODES_AROUND; s++) {
        uint64_t first = keys[min_u32(around[s].begin, tree->count - 1)] >> bits << bits;
        for (uint32_t b = 0; b < BORDERS; b++) {
            wanted[s * BORDERS + b] = first + ((uint64_t)(b + 1) << (bits - DIMENSIONS));
            border[s * BORDERS + b] = min_u32(around[s].begin, tree->count - longest);
        }
    }
    search_together(keys, wanted, border, SEARCHES, longest);
    UNROLLED
    for (uint32_t s = 0; s < NODES_AROUND; s++) {
        Range rest = around[s];
        for (uint32_t q = 0; q < PARTS; q++) {
            /* The limits only matter for an empty square, whose keys were another's. */
            uint32_t end = q == BORDERS
                               ? rest.end
                               : min_u32(max_u32(border[s * BORDERS + q], rest.begin), rest.end);
            halves[2 * in_halves(s, 3) + in_halves(q, 2)] = (Range){rest.begin, end};
            rest.begin = end;
        }
    }
}

/* The squares around each part of a square make a grid four wide. */
enum { INNER_HALVES = DIMENSIONS == 3 ? 64 : 16 };

static inline uint32_t in_inner_halves(uint32_t digits, uint32_t base) {
    return digits % base + digits / base % base * 4 + digits / base / base * 16;
}

/* Apart from the descent, whose frames are then small. */
NEVER_INLINE void find_inner_halves(const Tree *tree, const Range *around, uint32_t level,
                                    Range inner[INNER_HALVES]) {
    Range halves[HALVES];
    halve(tree, around, level, halves);
    UNROLLED
    for (uint32_t n = 0; n < INNER_HALVES; n++)
        inner[n] = halves[in_halves(PARTS - 1, 2) + in_halves(n, 4)];
}

/* Finds the leaves for the agents in `wanted`. `around` is the node's own, but for a top square
 * that meets one neighbour on two sides. */
static void descend(const Tree *tree, const QuadNode *node, const Range *around, uint32_t level,
                    Range wanted) {
    if (level == 0 || total_length(node->around, NODES_AROUND) <= tree->quota) {
        const CrowdJob *job = tree->job;
        job->separate_leaf(&(QuadLeaf){job->storage, job->profiles, job->grid, tree->positions,
                                       job->storage->sort.received.value, node, wanted, tree->quota,
                                       tree->count == job->crowd.count});
        return;
    }
    Range inner[INNER_HALVES];
    find_inner_halves(tree, around, level, inner);
    Range smaller[NODES_AROUND];
    QuadNode part = {smaller, radius_at(tree, level - 1),
                     level <= tree->shape.space_level ? node : NULL};
    for (uint32_t q = 0; q < PARTS; q++) {
        const Range *corner = inner + in_inner_halves(q, 2);
        Range own = corner[in_inner_halves(MIDDLE, 3)];
        own = (Range){max_u32(wanted.begin, own.begin), min_u32(wanted.end, own.end)};
        if (own.begin >= own.end) continue;
        UNROLLED
        for (uint32_t s = 0; s < NODES_AROUND; s++) smaller[s] = corner[in_inner_halves(s, 3)];
        descend(tree, &part, smaller, level - 1, own);
    }
}

/* The top squares around the last one that was visited. */
typedef struct TopSquares {
    uint32_t number[NODES_AROUND];
    Range around[NODES_AROUND];
    Range once[NODES_AROUND]; /* the same, less any repeat in a ring of two */
    uint32_t easy_steps;      /* along the row, before a neighbour comes round the ring */
} TopSquares;

static uint32_t end_of_top_square(const Tree *tree, uint32_t begin, uint32_t number) {
    enum { FEW = 8 };
    const uint64_t *keys = tree->job->storage->sort.received.key;
    uint64_t next = ((uint64_t)number + 1) << 32;
    if (begin + FEW > tree->count || keys[begin + FEW - 1] < next)
        return gallop_keys(keys, (Range){begin, tree->count}, next);
    uint32_t end = begin;
    UNROLLED
    for (size_t n = 0; n < FEW - 1; n++) end += keys[begin + n] < next;
    return end;
}

/* To the next square of the row, which has one new neighbour in each row of three. */
static void step_along_row(TopSquares *top, const Tree *tree) {
    for (uint32_t s = 0; s < NODES_AROUND; s += 3) {
        Range last = top->around[s + 2];
        top->around[s] = top->around[s + 1];
        top->around[s + 1] = last;
        top->around[s + 2] =
            (Range){last.end, end_of_top_square(tree, last.end, top->number[s + 2] + 1)};
    }
    for (uint32_t s = 0; s < NODES_AROUND; s++) top->number[s]++;
    top->easy_steps--;
}

/* Each neighbour is seldom far on from where it was for the last square. */
static void move_to_top_square(TopSquares *top, const Tree *tree, uint32_t number) {
    uint32_t ring_steps[AXES][3] = {{0}};
    bool has_repeats = false;
    for (uint32_t axis = 0, stride = 1; axis < DIMENSIONS; axis++) {
        uint32_t ring = tree->shape.axis[axis].ring;
        uint32_t at = number / stride % ring;
        ring_steps[axis][0] = (at ? at - 1 : ring - 1) * stride;
        ring_steps[axis][1] = at * stride;
        ring_steps[axis][2] = (at + 1 < ring ? at + 1 : 0) * stride;
        stride *= ring;
        has_repeats |= ring == 2;
    }
    uint32_t column = ring_steps[AXIS_X][1];
    uint32_t columns = tree->shape.axis[AXIS_X].ring;
    top->easy_steps = has_repeats || column == 0 || column + 2 > columns ? 0 : columns - column - 2;
    const uint64_t *keys = tree->job->storage->sort.received.key;
    for (uint32_t s = 0; s < NODES_AROUND; s++) {
        const uint32_t side[AXES] = {s % 3, s / 3 % 3, s / 9};
        uint32_t wanted = 0;
        bool repeats = false;
        for (uint32_t axis = 0; axis < DIMENSIONS; axis++) {
            wanted += ring_steps[axis][side[axis]];
            repeats |= side[axis] == 2 && tree->shape.axis[axis].ring == 2;
        }
        Range *found = &top->around[s];
        uint32_t from = wanted > top->number[s] ? found->end : 0;
        found->begin = gallop_keys(keys, (Range){from, tree->count}, (uint64_t)wanted << 32);
        found->end = end_of_top_square(tree, found->begin, wanted);
        top->number[s] = wanted;
        top->once[s] = repeats ? (Range){0, 0} : *found;
    }
}

static void separate_chunk(void *context, Range range, uint32_t worker) {
    (void)worker;
    const Tree *tree = context;
    const uint64_t *keys = tree->job->storage->sort.received.key;
    TopSquares top;
    for (uint32_t s = 0; s < NODES_AROUND; s++) top.number[s] = UINT32_MAX;
    top.easy_steps = 0;
    while (range.begin < range.end) {
        uint32_t number = (uint32_t)(keys[range.begin] >> 32);
        bool is_near = top.easy_steps && number - top.number[MIDDLE] <= min_u32(top.easy_steps, 4);
        if (!is_near) move_to_top_square(&top, tree, number);
        while (top.number[MIDDLE] != number) step_along_row(&top, tree);
        QuadNode node = {is_near ? top.around : top.once, tree->space, NULL};
        Range own = {range.begin, min_u32(top.around[MIDDLE].end, range.end)};
        descend(tree, &node, top.around, tree->shape.levels, own);
        range.begin = own.end;
    }
}

void IN_DIMENSIONS(drove_separate_crowd)(const CrowdJob *job) {
    const Storage *storage = job->storage;
    Tree tree = {
        .job = job,
        .space = fmaxf(job->profiles->max_space, (float)DROVE_MIN_SIGHT),
        .quota = max_u32(job->budget, SMALLEST_QUOTA),
        .positions = tree_positions(storage),
    };
    uint32_t parts = workers_of(storage);
    tree.shape = tree_shape_for(job->grid, tree.space, &job->crowd.bounds);
    divide_squares(&tree, job->sort, parts);
    for_each_part(storage, parts, send_agents, &tree);
    for_each_part(storage, parts, sort_agents, &tree);
    tree.count = agents_in(job->sort);
    for_each_chunk(storage, tree.count, separate_chunk, &tree);
}
