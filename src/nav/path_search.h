/* Plans a path by A*, from where a body is going back to itself. It can stop and go on later. */
#ifndef DROVE_NAV_PATH_SEARCH_H
#define DROVE_NAV_PATH_SEARCH_H

#include "nav/path.h"

/* In order. Each but the last may end the search, or be passed over. */
typedef enum SearchStage {
    SEARCH_IDLE,
    SEARCH_NEARBY,     /* back from the target, over a narrow patch and not for long */
    SEARCH_APPROACH,   /* out from the body, for the nearest that it can get */
    SEARCH_TO_TARGET,  /* back from the target, over all the ground in reach */
    SEARCH_TO_NEAREST, /* back from that nearest hex */
    SEARCH_STAGES
} SearchStage;

typedef struct PathSearch {
    /* With the work that is done, these say all that there is to a search: */
    uint32_t stage;
    Vec from, to;
    Berth berth;
    Hex nearest;
    uint8_t *gates;
    Work work; /* in this stage */

    const Navigator *navigator;
    March march;
    uint32_t capacity; /* hexes */
    Hex start, end;
    bool has_end, is_cleared;
    float nearest_gap;    /* m from `nearest` to the target */
    uint64_t gives_up_at; /* of the work */
} PathSearch;

/* Room for any search on this ground, in hexes. */
uint32_t drove_search_capacity(const drove_ground *ground);

/* Free it even after a failure. False if there is no memory. */
bool drove_make_search(PathSearch *search, const Navigator *navigator, uint32_t capacity);
void drove_free_search(PathSearch *search, Heap *heap);

/* By the gates as they are now. */
void drove_begin_search(PathSearch *search, Vec from, const Order *order);

/* Does about that much more work, for a body that is now at `at`. Returns true once it has written
 * the path. A search that outgrows its capacity returns false and is idle. */
bool drove_search_on(PathSearch *search, uint64_t work, Vec at, Path *path);

/* Puts back the rest of a search whose first fields have been loaded. False if they are not valid.
 */
bool drove_replay_search(PathSearch *search);

#endif
