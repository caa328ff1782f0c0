/* The people round a point, in its layer and in those that it sees into. The flock must be binned.
 */
#ifndef DROVE_PEOPLE_NEIGHBOURS_H
#define DROVE_PEOPLE_NEIGHBOURS_H

#include "people/people.h"
#include "people/spacing.h"

enum { MAX_SPANS = 64 };

typedef struct Neighbours {
    const drove_sim *sim;
    const drove_arrays *arrays;
    Vec at;
    float reach;  /* m from the point to the edge of a body */
    float widest; /* m: wider bodies are passed over */
    Copies copies;
    uint32_t next_copy;
    Vec from; /* the point, in the layer that is being searched */
    drove_span spans[MAX_SPANS];
    uint32_t span_count;
    Range rest;
    /* The one who was last found: */
    uint32_t place;
    Vec offset;
} Neighbours;

/* Those whose bodies reach into the disc. */
void drove_begin_search_round(Neighbours *near, const drove_sim *sim, const drove_arrays *arrays,
                              Disc disc, bool with_giants);

/* So that a giant slows only those who are near it, nobody else looks for one. */
static inline void begin_neighbours(Neighbours *near, const Walker *walker, float reach) {
    drove_begin_search_round(near, walker->sim, walker->arrays, (Disc){where_is(walker), reach},
                             walker->person->is_near_giant || is_giant(walker->person));
}

/* False after the last. Those on links are passed over. Their order must not matter. */
bool drove_next_neighbour(Neighbours *near);

static inline bool is_neighbour_in_sight(const Neighbours *near) {
    return drove_line_of_sight(barriers_of(near->sim), near->from, plus(near->from, near->offset));
}

#endif
