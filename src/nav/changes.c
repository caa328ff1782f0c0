/* Changes to a router's site. Each redoes what is near it, and the fields follow over some steps.
 */
#include "base/errors.h"
#include "nav/hex_links.h"
#include "nav/router.h"

static drove_status no_memory(drove_error *error) {
    return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory to change the routes");
}

static bool redo_roadmaps(drove_router *router, const Bounds *boxes, uint32_t count) {
    Field *const *fields = router->fields.items;
    bool has_room = true;
    for (uint32_t r = 0; r < router->roadmaps.count; r++) {
        Roadmap *roadmap = ((Roadmap **)router->roadmaps.items)[r];
        has_room &= drove_redo_roadmap(roadmap, boxes, count);
        for (uint32_t f = 0; f < router->fields.count; f++) {
            if (fields[f]->roadmap != roadmap) continue;
            drove_mend_labels(fields[f]->labels, roadmap);
            if (fields[f]->sought.world) drove_mend_search(&fields[f]->search, roadmap);
        }
        drove_end_change(roadmap);
    }
    /* Even a change that is undone may have renumbered waypoints. */
    for (uint32_t f = 0; f < router->exact_fields.count; f++)
        ((Field **)router->exact_fields.items)[f]->served.world = 0;
    return has_room;
}

static void note_change(drove_router *router, Bounds box, const Feature *obstacle) {
    if (router->link_cache)
        drove_renew_links(&(LinkFinder){barriers_at(&router->site), router->link_cache}, box);
    if (router->owner) router->owner->note_change(router->sim, box, obstacle);
}

static void count_change(drove_router *router) {
    router->world += 1 + (router->world == UINT32_MAX);
}

/* Showing one that was just hidden needs no memory, and nor does redoing what was just undone. */
static bool set_presence(drove_router *router, Feature *feature, bool is_present) {
    Site *site = &router->site;
    const Bounds *boxes = feature->boxes.items;
    if (feature->is_present == is_present) return true;
    for (bool is_undoing = false;; is_undoing = true) {
        if (feature->is_present)
            drove_hide_feature(site, feature);
        else if (!drove_show_feature(site, feature))
            return false;
        bool has_room = redo_roadmaps(router, boxes, feature->boxes.count);
        if (is_undoing) return false;
        if (has_room) break;
    }
    count_change(router);
    for (uint32_t b = 0; feature->kind == OBSTACLE && b < feature->boxes.count; b++) {
        drove_remeasure_clearance(&router->map, &site->ground, boxes[b]);
        renew_edition(&router->heap, router->map.lines);
        note_change(router, boxes[b], is_present ? feature : NULL);
    }
    return true;
}

/* An open ground grows by more than it must, since all its maps are then made again. */
static drove_status make_room_for(drove_router *router, Bounds box, drove_error *error) {
    const float least_growth = 16; /* m */
    Site *site = &router->site;
    Bounds bounds = site->ground.bounds;
    bool is_held = is_enclosed(&site->ground) ||
                   (site->ground.wall_count && within(bounds, box.low) && within(bounds, box.high));
    if (!is_held) {
        bounds = site->ground.wall_count ? merged(bounds, box) : box;
        bounds = widened(bounds, least_growth + distance(bounds.low, bounds.high) / 8);
        if (router->has_walkers && area_of(widened(bounds, least_growth)) > DROVE_MAX_ROUTED_AREA)
            return drove_fail(error, DROVE_BAD_INPUT,
                              "with room round it, the walls would span %.0f by %.0f m, and routes "
                              "cover at most %g km^2",
                              bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y,
                              DROVE_MAX_ROUTED_AREA / 1e6);
    }
    if ((!is_held || !site->is_editable) && !drove_make_site_editable(site, bounds))
        return no_memory(error);
    return drove_fit_router(router, error);
}

/* Each comes and goes at the nearest step. */
static double time_for_obstacles(const drove_router *router) {
    return seconds_in(router) + router->step_seconds / 2;
}

static bool follow_clock(drove_router *router, Feature *feature) {
    const double now = time_for_obstacles(router);
    if (!set_presence(router, feature, feature->from < now && now <= feature->until)) return false;
    if (feature->until >= now)
        router->next_change =
            fmin(router->next_change, feature->from < now ? feature->until : feature->from);
    return true;
}

drove_status drove_place_feature(drove_router *router, Feature *given, drove_error *error) {
    Site *site = &router->site;
    if (site->next_id >= PORTAL - 1 ||
        site->ground.wall_count + given->plan.count > DROVE_MAX_WALLS)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "a ground takes at most %u walls at once, and 2^32 changes",
                          DROVE_MAX_WALLS);
    drove_status status = make_room_for(router, bounds_of(given->plan), error);
    if (status != DROVE_OK) return status;
    given->id = site->next_id;
    if (!drove_add_feature(site, given)) return no_memory(error);
    Feature *own = feature_with_id(&site->ground, given->id);
    if (!follow_clock(router, own)) {
        drove_forget_feature(site, own);
        return no_memory(error);
    }
    site->next_id++;
    return DROVE_OK;
}

drove_status drove_remove_feature(drove_router *router, uint32_t id, drove_error *error) {
    Feature *feature = feature_with_id(&router->site.ground, id);
    if (!feature)
        return drove_fail(error, DROVE_STALE_HANDLE,
                          "there is no obstacle, zone or link with id %u", id);
    if (!set_presence(router, feature, false)) return no_memory(error);
    drove_forget_feature(&router->site, feature);
    return DROVE_OK;
}

drove_status drove_work_obstacles(drove_router *router, drove_error *error) {
    const drove_ground *ground = &router->site.ground;
    if (router->next_change >= time_for_obstacles(router)) return DROVE_OK;
    router->next_change = INFINITY;
    for (uint32_t f = 0; f < ground->feature_count; f++) {
        if (follow_clock(router, &ground->features[f])) continue;
        router->next_change = -INFINITY;
        return no_memory(error);
    }
    return DROVE_OK;
}

static void set_gate(Site *site, uint32_t slot, GateSetting setting) {
    site->conditional_gates -= is_conditional(site, slot);
    site->gates[slot] = !setting.is_open                       ? GATE_SHUT
                        : same_point(setting.way, (Vec){0, 0}) ? GATE_OPEN
                                                               : GATE_ONE_WAY;
    site->routable[slot] = setting.is_open || setting.opens_at < INFINITY;
    site->ground.gate_ways[slot] = setting.way;
    site->opens_at[slot] = setting.opens_at;
    site->has_capacity[slot] = setting.has_capacity;
    site->conditional_gates += is_conditional(site, slot);
}

/* A gate on stacked floors has a box that spans its copies. */
drove_status drove_change_gate(drove_router *router, uint32_t gate, GateSetting setting,
                               drove_error *error) {
    const GateSetting old = setting_of_gate(router, gate);
    const Bounds *box = &router->site.ground.gate_bounds[gate + 1];
    const bool moves = old.is_open != setting.is_open || !same_point(old.way, setting.way);
    set_gate(&router->site, gate + 1, setting);
    if (!moves && old.has_capacity == setting.has_capacity &&
        (setting.is_open || old.opens_at == setting.opens_at))
        return DROVE_OK;
    if (!redo_roadmaps(router, box, 1)) {
        set_gate(&router->site, gate + 1, old);
        redo_roadmaps(router, box, 1);
        return no_memory(error);
    }
    count_change(router);
    if (moves) note_change(router, *box, NULL);
    return DROVE_OK;
}
