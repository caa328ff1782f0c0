#include "stranded.h"

#include "cli/messages.h"
#include "drawing/frame.h"
#include "session.h"

#include <inttypes.h>
#include <stdlib.h>

/* A copy, since moving a gate of the real one would alter it. */
static drove_sim *with_gates_opened(const drove_scene *scene, drove_sim *sim, uint32_t gates) {
    const double time_to_notice = 11; /* s: the routes may have to be made again twice */
    size_t length = drove_sim_save(sim, NULL, 0);
    void *bytes = allocate(length, 1);
    drove_sim_save(sim, bytes, length);
    drove_sim_options options;
    drove_scene_options(scene, &options, sizeof options);
    drove_sim *later;
    drove_error error;
    require(drove_sim_load(&options, bytes, length, &later, &error), &error);
    free(bytes);
    for (uint32_t gate = 0; gate < gates; gate++)
        require(
            drove_sim_time_gate(later, gate, drove_sim_gate_will_open(sim, gate), NULL, 0, &error),
            &error);
    drove_entry entry;
    for (uint32_t n = 0; drove_sim_entry(later, n, &entry, sizeof entry); n++) {
        entry.count = entry.entered;
        require(drove_sim_set_entry(later, n, &entry, &error), &error);
    }
    do drove_sim_step(later);
    while (sim_stats(later).without_route &&
           sim_stats(later).seconds < sim_stats(sim).seconds + time_to_notice);
    return later;
}

static void warn(const drove_scene *scene, drove_sim *sim, bool has_gates) {
    Frame frame = {.sim = sim};
    capture_frame(&frame);
    for (const Person *one = frame.people; one < frame.people + frame.people_count; one++) {
        if (one->body.state != DROVE_NO_ROUTE) continue;
        char number[16];
        snprintf(number, sizeof number, "%u", one->body.id);
        const char *name = drove_scene_person_name(scene, one->body.id);
        log_message("warning: the goal is unreachable for %" PRIu64 " of %" PRIu64
                    " people%s; the first is person %.60s, at (%.2f, %.2f), who needs gaps of %g m",
                    frame.stats.without_route, frame.stats.people_added,
                    has_gates ? ", by any gate that is open or timed to open" : "",
                    name ? name : number, one->body.x, one->body.y, 2 * one->radius);
        break;
    }
    free_frame(&frame);
}

bool check_routes_of_people(const drove_scene *scene, drove_sim *sim) {
    if (!sim_stats(sim).without_route) return false;
    drove_ground_summary ground;
    drove_ground_summarise(drove_sim_ground(sim), &ground, sizeof ground);
    drove_sim *later = ground.gates ? with_gates_opened(scene, sim, (uint32_t)ground.gates) : NULL;
    warn(scene, later ? later : sim, later != NULL);
    drove_sim_destroy(later);
    return true;
}
