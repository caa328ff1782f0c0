#include "save/places.h"
#include "save/routes.h"

#define ANYWHERE (2 * (float)DROVE_MAX_RANGE) /* m */

static void set_gate(Archive *archive, drove_router *router, uint32_t gate, GateSetting setting) {
    if (is_loading(archive) && is_valid(archive))
        archive->status = drove_change_gate(router, gate, setting, archive->error);
}

void drove_serialize_open_gates(Archive *archive, drove_router *router) {
    for (uint32_t gate = 0; gate < router->site.ground.gate_count; gate++) {
        GateSetting setting = setting_of_gate(router, gate);
        uint32_t word = setting.is_open;
        drove_serialize_word(archive, &word);
        setting.is_open = word != 0;
        set_gate(archive, router, gate, setting);
    }
}

/* As seen from above, so it has no layer. */
static void serialize_plan_point(Archive *archive, Vec *at) {
    drove_serialize_vec(archive, at, ANYWHERE);
    if (!same_point(archive->shift, (Vec){0, 0})) *at = plus(*at, archive->shift);
}

static void serialize_feature(Archive *archive, drove_router *router, Feature feature) {
    Site *site = &router->site;
    drove_serialize_word(archive, &feature.id);
    drove_serialize_count(archive, &feature.kind, FEATURE_KINDS - 1, 0);
    drove_serialize_double(archive, &feature.from);
    drove_serialize_double(archive, &feature.until);
    void *words[] = {&feature.z[0], &feature.z[1],    &feature.speed,
                     &feature.cost, &feature.seconds, &feature.one_way};
    for (size_t n = 0; n < sizeof words / sizeof words[0]; n++)
        drove_serialize_word(archive, words[n]);
    drove_serialize_count(archive, &feature.plan.count, DROVE_MAX_PATH, 2);
    if (is_loading(archive))
        feature.plan.corners = drove_heap_allocate(&router->heap, feature.plan.count * sizeof(Vec));
    drove_expect_memory(archive, feature.plan.corners != NULL);
    for (uint32_t c = 0; feature.plan.corners && c < feature.plan.count; c++) {
        serialize_plan_point(archive, &feature.plan.corners[c]);
        drove_expect(archive,
                     same_point(within_range(feature.plan.corners[c]), feature.plan.corners[c]),
                     "corner");
    }
    if (!is_loading(archive)) return;
    drove_expect(archive,
                 feature.id >= site->next_id &&
                     (feature.kind == LINK ? feature.plan.count == 2 : feature.plan.count >= 3) &&
                     drove_check_feature(&feature, "", NULL) == DROVE_OK,
                 "feature");
    site->next_id = feature.id;
    if (is_valid(archive)) archive->status = drove_place_feature(router, &feature, archive->error);
    drove_heap_free(&router->heap, feature.plan.corners);
}

/* An open ground's bounds depend on all that has ever stood on it. */
static void serialize_bounds(Archive *archive, drove_router *router) {
    Site *site = &router->site;
    uint32_t has_grown = site->is_editable && !is_enclosed(&site->ground);
    drove_serialize_count(archive, &has_grown, !is_enclosed(&site->ground), 0);
    if (!has_grown) return;
    Bounds bounds = site->ground.bounds;
    serialize_plan_point(archive, &bounds.low);
    serialize_plan_point(archive, &bounds.high);
    drove_expect(archive, bounds.low.x < bounds.high.x && bounds.low.y < bounds.high.y, "bounds");
    if (!is_loading(archive) || !is_valid(archive)) return;
    drove_expect_memory(
        archive, drove_make_site_editable(
                     site, site->base->wall_count ? merged(bounds, site->base->bounds) : bounds));
    if (is_valid(archive)) archive->status = drove_fit_router(router, archive->error);
}

void drove_serialize_site(Archive *archive, drove_router *router) {
    enum { WORDS_PER_FEATURE = 17 };
    Site *site = &router->site;
    for (uint32_t gate = 0; gate < site->ground.gate_count; gate++) {
        GateSetting setting = setting_of_gate(router, gate);
        drove_serialize_vec(archive, &setting.way, 1.001f);
        drove_serialize_double(archive, &setting.opens_at);
        drove_expect(archive, setting.opens_at >= 0, "gate");
        set_gate(archive, router, gate, setting);
    }
    serialize_bounds(archive, router);
    uint32_t count = site->ground.feature_count;
    drove_serialize_count(archive, &count, UINT32_MAX, WORDS_PER_FEATURE);
    for (uint32_t f = 0; f < count && is_valid(archive); f++)
        serialize_feature(archive, router,
                          is_loading(archive) ? (Feature){0} : site->ground.features[f]);
    const uint32_t least_id = site->next_id;
    drove_serialize_word(archive, &site->next_id);
    drove_serialize_word(archive, &router->world);
    drove_serialize_count(archive, &router->ignores_crowd, 1, 0);
    drove_expect(archive, site->next_id >= least_id && router->world, "count of changes");
}

static void serialize_destination(Archive *archive, drove_router *router, uint32_t number) {
    Heap *heap = &router->heap;
    Destination *own = &router->goals[number].destination;
    uint32_t count = is_loading(archive) ? 1 : place_count(*own);
    if (archive->format >= ROUTES_FORMAT) drove_serialize_count(archive, &count, DROVE_MAX_PATH, 3);
    for (uint32_t p = 0; !is_loading(archive) && p < count; p++) {
        Outline outline = outline_of(own, p);
        drove_serialize_place(archive, heap, &outline);
    }
    drove_expect(archive, count > 0, "goal");
    if (!is_loading(archive) || !is_valid(archive)) return;
    Outline *outlines = drove_heap_allocate(heap, count * sizeof *outlines);
    drove_expect_memory(archive, outlines != NULL);
    for (uint32_t p = 0; outlines && p < count; p++) {
        outlines[p] = (Outline){0};
        drove_serialize_place(archive, heap, &outlines[p]);
        drove_expect(archive, outlines[p].count == 1 || outlines[p].count >= 3, "goal");
    }
    Destination destination;
    if (!is_valid(archive))
        drove_free_outlines(heap, outlines, outlines ? count : 0);
    else if (drove_destination_from(heap, router->site.base, outlines, count, &destination))
        drove_put_goal(router, number, destination);
    else
        drove_expect_memory(archive, false);
}

void drove_serialize_goals(Archive *archive, drove_router *router) {
    uint32_t count = router->goal_count;
    drove_serialize_count(archive, &count, DROVE_MAX_AGENTS, 3);
    drove_expect_memory(archive, drove_heap_reserve(&router->heap, (void **)&router->goals,
                                                    &router->goal_capacity, count, sizeof(Goal)));
    for (uint32_t g = 0; g < count && is_valid(archive); g++) {
        serialize_destination(archive, router, g);
        if (!is_valid(archive) || archive->format < ROUTES_FORMAT) continue;
        drove_serialize_word(archive, &router->goals[g].mark);
        drove_serialize_count(archive, &router->goals[g].is_by_nearest, 1, 0);
    }
}
