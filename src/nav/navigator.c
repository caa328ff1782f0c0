#include "nav/navigator.h"

bool drove_reserve_link_cache(Navigator *navigator) {
    if (navigator->link_cache || !navigator->barriers.ground->wall_count) return true;
    navigator->link_cache = drove_heap_allocate(navigator->heap, LINK_CACHE_BYTES);
    if (navigator->link_cache) memset(navigator->link_cache, 0, LINK_CACHE_BYTES);
    return navigator->link_cache != NULL;
}

void drove_free_navigator(Navigator *navigator) {
    drove_heap_free(navigator->heap, navigator->link_cache);
}

void drove_note_moved_gate(Navigator *navigator, uint32_t gate_slot) {
    navigator->version++;
    LinkFinder finder = drove_link_finder(navigator, navigator->barriers.open);
    if (finder.cache) drove_renew_links(&finder, finder.barriers.ground->gate_bounds[gate_slot]);
}

LinkFinder drove_link_finder(const Navigator *navigator, const uint8_t *open) {
    const double small_area = 250 * 250; /* m^2 */
    Barriers now = navigator->barriers;
    return (LinkFinder){{now.ground, open},
                        navigator->link_cache,
                        has_gates_as(now, open) ? NULL : now.open,
                        area_of(now.ground->bounds) < small_area};
}
