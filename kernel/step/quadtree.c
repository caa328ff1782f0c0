#include "step/quadtree.h"

#include "grid/bin.h"
#include "grid/window.h"

/* Squares run from `space` wide down to 1/1024 of that, which is well inside the softening. A
 * crowd that is too tight even there is sampled. */
enum { HALVINGS = 10, SMALLEST_QUOTA = 64, LAST_LINE = INT32_MAX, MIDDLE = SQUARES_AROUND / 2 };

typedef struct Tree {
    const drove_flock *flock;
    const Crowding *crowding;
    float space;
    double per_metre; /* smallest squares */
    Point corner, extent;
    uint32_t depth, quota;
    float *x, *y; /* in tree order */
} Tree;

/* Puts a 0 between each two bits. */
static uint64_t spread_out(uint64_t bits) {
    bits = (bits | bits << 16) & 0x0000ffff0000ffffu;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ffu;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fu;
    bits = (bits | bits << 2) & 0x3333333333333333u;
    return (bits | bits << 1) & 0x5555555555555555u;
}

static uint32_t line_of(double squares) {
    return squares < LAST_LINE ? (uint32_t)squares : LAST_LINE;
}

/* Appends the agent at `place` to `items` if it is in or near the crowd. */
static void add_if_near(const Tree *tree, uint32_t place, Items items, uint32_t *count) {
    const Columns *agents = &tree->flock->storage.front;
    double x = agents->x[place] * tree->per_metre - tree->corner.x;
    double y = agents->y[place] * tree->per_metre - tree->corner.y;
    if (!(x >= 0 && y >= 0 && x < tree->extent.x && y < tree->extent.y)) return;
    items.key[*count] = spread_out(line_of(y)) << 1 | spread_out(line_of(x));
    items.value[(*count)++] = place;
}

/* Covers the crowd and a margin with squares whose borders do not depend on the crowd. */
static void frame(Tree *tree, Box crowd) {
    double per_space = grid_for_reach(tree->space).rows_per_metre, finest = 1 << HALVINGS;
    tree->per_metre = per_space * finest;
    tree->corner = (Point){(floor(crowd.min_x * per_space) - 1) * finest,
                           (floor(crowd.min_y * per_space) - 1) * finest};
    tree->extent = (Point){(floor(crowd.max_x * per_space) + 2) * finest - tree->corner.x,
                           (floor(crowd.max_y * per_space) + 2) * finest - tree->corner.y};
    tree->depth = bit_width(line_of(fmax(tree->extent.x, tree->extent.y)));
}

static void divide_squares(const Tree *tree, Exchange *exchange, uint32_t parts) {
    enum { SAMPLES_PER_PART = 32 };
    uint32_t tries = parts == 1 ? 0 : parts * SAMPLES_PER_PART, samples = 0;
    exchange->collected.key[0] = 0; /* stands in if no try hits the crowd, which is then small */
    for (uint32_t n = 0; n < tries; n++)
        add_if_near(tree, share_of(tree->flock->storage.count, n, tries).begin, exchange->collected,
                    &samples);
    drove_exchange_split(exchange, parts, samples);
}

static bool holds_anyone_thinned(const Tree *tree, const Window *window) {
    const uint32_t *thinning = tree->crowding->thinning;
    for (uint32_t row = 0; row < WINDOW_ROWS; row++)
        for (uint32_t place = window->row[row].begin; place < window->row[row].end; place++)
            if (thinning[place]) return true;
    return false;
}

/* Only those within reach of someone thinned, so that a few knots do not cost a sort of everyone
 * between them. Batches are the same at any thread count. */
static void post_agents(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Tree *tree = context;
    const Exchange *exchange = &tree->flock->exchange;
    const uint64_t *cells = tree->flock->storage.cell;
    uint32_t count = tree->flock->storage.count;
    Range batches = share_of(divide_up(count, MAX_LANES), parts.begin, exchange->parts);
    Range posted = {batches.begin * MAX_LANES, batches.begin * MAX_LANES};
    Window window = window_before(cells, count, cells[posted.begin]);
    for (uint32_t batch = batches.begin; batch < batches.end; batch++) {
        uint32_t first = batch * MAX_LANES, end = min_u32(first + MAX_LANES, count);
        window_advance(&window, cells, cells[first], cells[end - 1]);
        if (!tree->crowding->thinning[first] && !holds_anyone_thinned(tree, &window)) continue;
        for (uint32_t place = first; place < end; place++)
            add_if_near(tree, place, exchange->posted, &posted.end);
    }
    drove_exchange_post(exchange, parts.begin, posted);
}

static void sort_agents(void *context, Range parts, uint32_t worker) {
    (void)worker;
    const Tree *tree = context;
    const Storage *storage = &tree->flock->storage;
    Items sorted = storage->collected, spare = {storage->back_cell, storage->back.index};
    Range own = drove_exchange_collect(&tree->flock->exchange, parts.begin);
    drove_radix_sort(items_from(sorted, own.begin), items_from(spare, own.begin),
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
static void quarter(const uint64_t *keys, const Square *square, uint32_t level,
                    Range halves[6][6]) {
    for (uint32_t s = 0; s < SQUARES_AROUND; s++) {
        Range rest = square->around[s];
        uint64_t first = rest.begin < rest.end ? keys[rest.begin] >> 2 * level << 2 * level : 0;
        for (uint32_t q = 0; q < 4; q++) {
            uint64_t next = first + ((uint64_t)(q + 1) << 2 * (level - 1));
            uint32_t end = q == 3 ? rest.end : search_keys(keys, rest, next);
            halves[s / 3 * 2 + q / 2][s % 3 * 2 + q % 2] = (Range){rest.begin, end};
            rest.begin = end;
        }
    }
}

/* Finds the leaves for the agents in `wanted`. */
static void descend(const Tree *tree, const Square *square, uint32_t level, Range wanted) {
    const Items *sorted = &tree->flock->storage.collected;
    Range own = square->around[MIDDLE];
    wanted = (Range){max_u32(wanted.begin, own.begin), min_u32(wanted.end, own.end)};
    if (wanted.begin >= wanted.end) return;
    if (level == 0 || total_length(square->around, SQUARES_AROUND) <= tree->quota) {
        Leaf leaf = {tree->x, tree->y, sorted->value, square, wanted, tree->quota};
        tree->flock->kernels->part_in_leaf(tree->flock, tree->crowding, &leaf);
        return;
    }
    Range halves[6][6];
    quarter(sorted->key, square, level, halves);
    Square smaller = {.radius = radius_at(tree, level - 1),
                      .wider = level <= HALVINGS ? square : NULL};
    for (uint32_t q = 0; q < 4; q++) {
        for (uint32_t s = 0; s < SQUARES_AROUND; s++)
            smaller.around[s] = halves[1 + q / 2 + s / 3][1 + q % 2 + s % 3];
        descend(tree, &smaller, level - 1, wanted);
    }
}

static uint32_t agents_in(const Exchange *exchange) {
    uint32_t count = 0;
    for (uint32_t sender = 0; sender < exchange->parts; sender++)
        count += length_of(exchange_posted_by(exchange, sender));
    return count;
}

typedef struct Walk {
    const Tree *tree;
    Square root;
} Walk;

static void part_range(void *context, Range range, uint32_t worker) {
    (void)worker;
    const Walk *walk = context;
    descend(walk->tree, &walk->root, walk->tree->depth, range);
}

void drove_part_crowd(drove_flock *flock, const Crowding *crowding, Box crowd) {
    Tree tree = {
        .flock = flock,
        .crowding = crowding,
        .space = fmaxf(flock->table.widest_space, (float)DROVE_MIN_SIGHT),
        .quota = max_u32(flock->budget, SMALLEST_QUOTA),
        .x = flock->storage.back.x, /* idle until integration */
        .y = flock->storage.back.y,
    };
    uint32_t parts = workers_of(flock);
    frame(&tree, crowd);
    divide_squares(&tree, drove_exchange_of(flock), parts);
    drove_team_run(&flock->team, parts, parts, 1, post_agents, &tree);
    drove_team_run(&flock->team, parts, parts, 1, sort_agents, &tree);
    Walk walk = {&tree, {.radius = radius_at(&tree, tree.depth)}};
    walk.root.around[MIDDLE] = (Range){0, agents_in(&flock->exchange)};
    run_over(flock, walk.root.around[MIDDLE].end, part_range, &walk);
}
