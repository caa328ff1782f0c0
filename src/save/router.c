/* Saves and loads a host's router. */
#include "api/router.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "save/frame.h"
#include "save/routes.h"

static void serialize_slot(Archive *archive, drove_router *router, uint32_t slot) {
    Heading *heading = &router->hosted->headings[slot];
    Traveller *traveller = &router->hosted->travellers[slot];
    drove_serialize_word(archive, &heading->goal);
    if (heading->goal == NO_GOAL) return;
    drove_expect(archive, (heading->goal & ~OR_NEAREST) < router->goal_count, "goal");
    drove_serialize_corner(archive, &heading->at);
    drove_serialize_vec(archive, &heading->direction, 1.001f);
    drove_serialize_word(archive, &heading->leeway);
    drove_serialize_word(archive, &heading->distance);
    if (is_loading(archive)) *traveller = NEW_TRAVELLER;
    drove_serialize_traveller(archive, traveller);
    if (archive->is_laid_anew) *heading = NO_HEADING;
}

static void serialize_router(Archive *archive, void *context) {
    drove_router *router = context;
    Hosted *hosted = router->hosted;
    drove_serialize_long(archive, &router->steps);
    drove_serialize_word(archive, &hosted->radius);
    drove_expect(archive, is_walker_radius(hosted->radius), "radius");
    drove_serialize_count(archive, &hosted->is_never_behind, 1, 0);
    drove_serialize_count(archive, &hosted->has_news, 1, 0);
    drove_serialize_word(archive, &hosted->world);
    drove_serialize_open_gates(archive, router);
    drove_serialize_site(archive, router);
    drove_serialize_goals(archive, router);
    for (uint32_t g = 0; is_loading(archive) && g < router->goal_count && is_valid(archive); g++) {
        router->goals[g].target = drove_join_target(router, g, (Vec){0, 0}, hosted->radius);
        drove_expect_memory(archive, router->goals[g].target != NO_TARGET);
    }
    drove_serialize_routing(archive, router);
    uint32_t count = hosted->count;
    while (count && hosted->headings[count - 1].goal == NO_GOAL) count--;
    drove_serialize_count(archive, &count, DROVE_MAX_AGENTS, is_loading(archive));
    drove_expect_memory(archive, drove_reserve_slots(router, count));
    for (uint32_t slot = 0; slot < count && is_valid(archive); slot++)
        serialize_slot(archive, router, slot);
}

size_t drove_router_save(drove_router *router, void *bytes, size_t capacity) {
    const drove_ground *ground = &router->site.ground;
    const Subject subject = {SAVED_ROUTER,
                             ground,
                             {.ground = ground->identity,
                              .step_seconds = router->step_seconds,
                              .origin = ground->origin,
                              .layout = ground->floors.digest},
                             serialize_router,
                             router};
    return router->hosted ? drove_save_subject(&subject, bytes, capacity) : 0;
}

drove_status drove_router_load(const drove_router_options *options, const void *bytes,
                               size_t length, drove_router **router, drove_error *error) {
    if (!options || !bytes || !router)
        return drove_fail_null(error, !options ? "options" : bytes ? "router" : "bytes");
    *router = NULL;
    drove_router_options own;
    Settings settings;
    Archive archive = drove_open_save(SAVED_ROUTER, bytes, length, &settings, error);
    if (is_valid(&archive)) archive.status = drove_take_router_options(&own, options, error);
    if (!is_valid(&archive)) return archive.status;
    own.step_seconds = settings.step_seconds;
    drove_status status = drove_router_create(&own, router, error);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    drove_meet_ground(&archive, &(*router)->site.ground, &settings);
    if (is_valid(&archive)) serialize_router(&archive, *router);
    drove_expect(&archive, archive.used == archive.length, "length");
    drove_float_mode_leave(mode);
    if (is_valid(&archive)) return DROVE_OK;
    drove_router_destroy(*router);
    *router = NULL;
    return archive.status;
}
