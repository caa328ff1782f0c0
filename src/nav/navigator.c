#include "nav/navigator.h"

bool drove_reserve_link_cache(Navigator *navigator) {
    if (navigator->link_cache || !navigator->barriers.ground->wall_count) return true;
    navigator->link_cache = drove_heap_allocate(navigator->heap, LINK_CACHE_BYTES);
    navigator->cached_version = 0;
    return navigator->link_cache != NULL;
}

void drove_free_navigator(Navigator *navigator) {
    drove_heap_free(navigator->heap, navigator->link_cache);
    drove_heap_free(navigator->heap, navigator->search.value);
}

LinkFinder drove_link_finder(Navigator *navigator) {
    if (navigator->link_cache && navigator->cached_version != navigator->version)
        memset(navigator->link_cache, 0, LINK_CACHE_BYTES);
    navigator->cached_version = navigator->version;
    return (LinkFinder){navigator->barriers, navigator->link_cache};
}
