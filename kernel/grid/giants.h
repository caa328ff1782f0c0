/* A grid that covered the widest body would make everyone pay for it. So a few bodies that are far
 * wider than the rest are giants: each searches a box of its own, and the others find them in a
 * list. */
#ifndef DROVE_GIANTS_H
#define DROVE_GIANTS_H

#include "grid/box_search.h"
#include "rules/passes.h"

typedef struct BodySizes {
    float usual, widest; /* m: radii. Any body that is wider than the first is a giant. */
    bool are_equal;
} BodySizes;

static inline bool has_giants(BodySizes sizes) { return sizes.widest > sizes.usual; }

/* It depends on nothing but how many have each radius. */
BodySizes drove_measure_bodies(const Storage *storage, bool may_have_giants);

/* Places, in order of id. */
typedef struct Giants {
    uint32_t count, places[MAX_GIANTS];
} Giants;

void drove_list_giants(const Storage *storage, float usual_radius, Giants *giants);

/* The runs of places round each giant, found once for all the passes of a step. */
enum { MAX_GIANT_RUNS = 1024 };
typedef struct GiantRuns {
    uint32_t count;             /* so many of the giants, from the first, have theirs here */
    Range of_giant[MAX_GIANTS]; /* in `all` */
    Range all[MAX_GIANT_RUNS];
} GiantRuns;

void drove_find_giant_runs(const Storage *storage, const Grid *grid, const Giants *giants,
                           GiantRuns *runs);

/* Goes through those of one giant, and searches if they were not kept. */
typedef struct RoundGiant {
    const Range *next, *end;
    BoxSearch search;
} RoundGiant;

/* `at` is where it was binned. */
void drove_begin_round_giant(RoundGiant *round, const Storage *storage, const Grid *grid,
                             const Giants *giants, const GiantRuns *runs, uint32_t place,
                             Point3 at);

static inline bool next_round_giant(RoundGiant *round, Range *span) {
    if (!round->next) return drove_box_next(&round->search, span);
    if (round->next == round->end) return false;
    *span = *round->next++;
    return true;
}

/* Those of them that may meet any of these places, by the rows or slabs that they were binned in.
 */
void drove_pick_giants(const Storage *storage, const Grid *grid, const Giants *all, Range places,
                       Giants *near);

#endif
