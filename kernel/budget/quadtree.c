#include "budget/quadtree.h"

#include "base/compiler.h"
#include "grid/window.h"
#include "storage/parallel.h"
#include "storage/scratch.h"

/* Squares run from `space` wide down to 1/1024 of that, which is well inside the softening. A
 * crowd that is too tight even there is sampled. */
enum { HALVINGS = 10, SMALLEST_QUOTA = 64, LAST_LINE = INT32_MAX, MIDDLE = NODES_AROUND / 2 };

typedef struct Tree {
    const CrowdJob *job;
    float space;
    double per_metre; /* smallest squares */
    Point corner, extent;
    uint32_t depth, quota, count;
    float *x, *y; /* in tree order */
} Tree;

/* Puts a 0 between each two of the low 16 bits, in both halves at once. */
static uint64_t interleave_zeros(uint64_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ffu;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fu;
    bits = (bits | bits << 2) & 0x3333333333333333u;
    return (bits | bits << 1) & 0x5555555555555555u;
}

/* The place along a Z curve, also called the Morton code. */
static uint64_t z_order(uint32_t x, uint32_t y) {
    uint64_t both = (uint64_t)y << 32 | x;
    uint64_t low = interleave_zeros(both & 0x0000ffff0000ffffu);
    uint64_t code = (uint32_t)(low | low >> 31);
    if ((x | y) >> 16 == 0) return code;
    uint64_t high = interleave_zeros(both >> 16 & 0x0000ffff0000ffffu);
    return (high | high >> 31) << 32 | code;
}

static uint32_t line_of(double squares) {
    return squares < LAST_LINE ? (uint32_t)squares : LAST_LINE;
}

/* Appends the agent at `place` to `items` if it is in or near the crowd. */
static void add_if_near(const Tree *tree, uint32_t place, KeyValues items, uint32_t *count) {
    const Columns *agents = &tree->job->storage->front;
    double x = agents->x[place] * tree->per_metre - tree->corner.x;
    double y = agents->y[place] * tree->per_metre - tree->corner.y;
    if (!(x >= 0 && y >= 0 && x < tree->extent.x && y < tree->extent.y)) return;
    items.key[*count] = z_order(line_of(x), line_of(y));
    items.value[(*count)++] = place;
}

/* Covers the crowd and a margin with squares whose borders do not depend on the crowd. */
static void fit_to_crowd(Tree *tree, Aabb crowd) {
    double per_space = grid_for_reach(tree->space).rows_per_metre;
    double finest = 1 << HALVINGS;
    tree->per_metre = per_space * finest;
    tree->corner = (Point){(floor(crowd.min_x * per_space) - 1) * finest,
                           (floor(crowd.min_y * per_space) - 1) * finest};
    tree->extent = (Point){(floor(crowd.max_x * per_space) + 2) * finest - tree->corner.x,
                           (floor(crowd.max_y * per_space) + 2) * finest - tree->corner.y};
    tree->depth = bit_width(line_of(fmax(tree->extent.x, tree->extent.y)));
}

static void divide_squares(const Tree *tree, SampleSort *sort, uint32_t parts) {
    enum { SAMPLES_PER_PART = 32 };
    uint32_t tries = parts == 1 ? 0 : parts * SAMPLES_PER_PART;
    uint32_t samples = 0;
    sort->buffers->received.key[0] =
        0; /* stands in if no try hits the crowd, which is then small */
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
 * between them. Batches are the same at any thread count. */
static void send_agents(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Tree *tree = context;
    const SampleSort *sort = tree->job->sort;
    const uint64_t *cells = tree->job->storage->cell;
    uint32_t count = tree->job->storage->count;
    Range batches = partition_of(divide_up(count, MAX_LANES), parts.begin, sort->parts);
    Range sent = {batches.begin * MAX_LANES, batches.begin * MAX_LANES};
    Window window = window_at(cells, count, cells[sent.begin]);
    for (uint32_t batch = batches.begin; batch < batches.end; batch++) {
        uint32_t first = batch * MAX_LANES;
        uint32_t end = min_u32(first + MAX_LANES, count);
        window_advance(&window, cells, cells[first], cells[end - 1]);
        if (!sample_shifts(tree->job->storage)[first] && !holds_anyone_sampled(tree, &window))
            continue;
        for (uint32_t place = first; place < end; place++)
            add_if_near(tree, place, sort->buffers->sent, &sent.end);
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
        tree->x[i] = storage->front.x[sorted.value[i]];
        tree->y[i] = storage->front.y[sorted.value[i]];
    }
}

/* Squares at level 0 are the smallest. */
static float radius_at(const Tree *tree, uint32_t level) {
    return tree->space * (float)(1u << min_u32(level, HALVINGS)) / (1 << HALVINGS);
}

/* `halves` is 6 by 6, and gets the quarters of each of the nine. */
NEVER_INLINE void quarter(const uint64_t *keys, uint32_t count, const QuadNode *node,
                          uint32_t level, Range halves[6][6]) {
    enum { BORDERS = 3, SEARCHES = NODES_AROUND * BORDERS };
    uint32_t longest = 0;
    for (uint32_t s = 0; s < NODES_AROUND; s++)
        longest = max_u32(longest, length_of(node->around[s]));
    uint64_t wanted[SEARCHES];
    uint32_t border[SEARCHES];
    for (uint32_t s = 0; s < NODES_AROUND; s++) {
        uint64_t first = keys[min_u32(node->around[s].begin, count - 1)] >> 2 * level << 2 * level;
        for (uint32_t b = 0; b < BORDERS; b++) {
            wanted[s * BORDERS + b] = first + ((uint64_t)(b + 1) << 2 * (level - 1));
            border[s * BORDERS + b] = min_u32(node->around[s].begin, count - longest);
        }
    }
    search_together(keys, wanted, border, SEARCHES, longest);
    UNROLLED
    for (uint32_t s = 0; s < NODES_AROUND; s++) {
        Range rest = node->around[s];
        for (uint32_t q = 0; q < 4; q++) {
            /* The limits only matter for an empty square, whose keys were another's. */
            uint32_t end = q == BORDERS
                               ? rest.end
                               : min_u32(max_u32(border[s * BORDERS + q], rest.begin), rest.end);
            halves[s / 3 * 2 + q / 2][s % 3 * 2 + q % 2] = (Range){rest.begin, end};
            rest.begin = end;
        }
    }
}

/* Finds the leaves for the agents in `wanted`. */
static void descend(const Tree *tree, const QuadNode *node, uint32_t level, Range wanted) {
    const KeyValues *sorted = &tree->job->storage->sort.received;
    Range own = node->around[MIDDLE];
    wanted = (Range){max_u32(wanted.begin, own.begin), min_u32(wanted.end, own.end)};
    if (wanted.begin >= wanted.end) return;
    if (level == 0 || total_length(node->around, NODES_AROUND) <= tree->quota) {
        QuadLeaf leaf = {tree->job->storage,
                         tree->job->profiles,
                         tree->x,
                         tree->y,
                         sorted->value,
                         node,
                         wanted,
                         tree->quota,
                         tree->count == tree->job->crowd.count};
        tree->job->separate_leaf(&leaf);
        return;
    }
    Range halves[6][6];
    quarter(sorted->key, tree->count, node, level, halves);
    /* All four are filled before any is read, or the reads would wait for the writes. */
    QuadNode smaller[4];
    UNROLLED
    for (uint32_t q = 0; q < 4; q++) {
        smaller[q].radius = radius_at(tree, level - 1);
        smaller[q].parent = level <= HALVINGS ? node : NULL;
        UNROLLED
        for (uint32_t s = 0; s < NODES_AROUND; s++)
            smaller[q].around[s] = halves[1 + q / 2 + s / 3][1 + q % 2 + s % 3];
    }
    for (uint32_t q = 0; q < 4; q++) descend(tree, &smaller[q], level - 1, wanted);
}

static uint32_t agents_in(const SampleSort *sort) {
    uint32_t count = 0;
    for (uint32_t sender = 0; sender < sort->parts; sender++)
        count += length_of(sent_by(sort, sender));
    return count;
}

typedef struct Traversal {
    const Tree *tree;
    QuadNode root;
} Traversal;

static void separate_chunk(void *context, Range range, uint32_t worker) {
    (void)worker;
    const Traversal *traversal = context;
    descend(traversal->tree, &traversal->root, traversal->tree->depth, range);
}

void drove_separate_crowd(const CrowdJob *job) {
    const Storage *storage = job->storage;
    Tree tree = {
        .job = job,
        .space = fmaxf(job->profiles->max_space, (float)DROVE_MIN_SIGHT),
        .quota = max_u32(job->budget, SMALLEST_QUOTA),
        .x = quadtree_xy(storage).x,
        .y = quadtree_xy(storage).y,
    };
    uint32_t parts = workers_of(storage);
    fit_to_crowd(&tree, job->crowd.bounds);
    divide_squares(&tree, job->sort, parts);
    for_each_part(storage, parts, send_agents, &tree);
    for_each_part(storage, parts, sort_agents, &tree);
    tree.count = agents_in(job->sort);
    Traversal traversal = {&tree, {.radius = radius_at(&tree, tree.depth)}};
    traversal.root.around[MIDDLE] = (Range){0, tree.count};
    for_each_chunk(storage, tree.count, separate_chunk, &traversal);
}
