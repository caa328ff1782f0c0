#include "stranded.h"

#include "cli/messages.h"
#include "drawing/frame.h"
#include "session.h"

#include <inttypes.h>
#include <stdio.h>

bool check_routes_of_people(const drove_scene *scene, drove_sim *sim) {
    if (!sim_stats(sim).without_route) return false;
    drove_ground_summary ground;
    drove_ground_summarise(drove_sim_ground(sim), &ground, sizeof ground);
    char when[40] = "";
    if (sim_stats(sim).steps) snprintf(when, sizeof when, "at %.1f s, ", sim_stats(sim).seconds);
    Frame frame = {.sim = sim};
    capture_frame(&frame);
    for (const Person *one = frame.people; one < frame.people + frame.people_count; one++) {
        if (one->body.state != DROVE_NO_ROUTE) continue;
        char number[16];
        snprintf(number, sizeof number, "%u", one->body.id);
        const char *name = drove_scene_person_name(scene, one->body.id);
        log_message("warning: %sthe goal is unreachable for %" PRIu64 " of %" PRIu64
                    " people%s; the first is person %.60s, at (%.2f, %.2f), who needs gaps of %g m",
                    when, frame.stats.without_route, frame.stats.people_added,
                    ground.gates ? ", by any gate that is open or timed to open" : "",
                    name ? name : number, one->body.x, one->body.y, 2 * one->radius);
        break;
    }
    free_frame(&frame);
    return true;
}
