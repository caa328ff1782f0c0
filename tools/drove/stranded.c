#include "stranded.h"

#include "cli/messages.h"
#include "drawing/frame.h"
#include "session.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct Name {
    char text[64];
} Name;

static Name name_of(const drove_scene *scene, const Person *one) {
    Name name;
    const char *given = drove_scene_person_name(scene, one->body.id);
    if (given)
        snprintf(name.text, sizeof name.text, "%.60s", given);
    else
        snprintf(name.text, sizeof name.text, "%u", one->body.id);
    return name;
}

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
        log_message("warning: %sthe goal is unreachable for %" PRIu64 " of %" PRIu64
                    " people%s; the first is person %.60s, at (%.2f, %.2f), who needs gaps of %g m",
                    when, frame.stats.without_route, frame.stats.people_added,
                    ground.gates ? ", by any gate that is open or timed to open" : "",
                    name_of(scene, one).text, one->body.x, one->body.y, 2 * one->radius);
        break;
    }
    free_frame(&frame);
    return true;
}

bool warn_of_stuck_people(const drove_scene *scene, drove_sim *sim) {
    if (!sim_stats(sim).stuck) return false;
    Frame frame = {.sim = sim};
    capture_frame(&frame);
    const Person *one = frame.people;
    while (one->idle_seconds < DROVE_STUCK_SECONDS) one++;
    log_message("warning: at %.1f s, %" PRIu64 " of %" PRIu64
                " people are stuck, and have come no nearer to their goal for %g s; the first is "
                "person %s, at (%.2f, %.2f)",
                frame.stats.seconds, frame.stats.stuck, frame.stats.people_added,
                DROVE_STUCK_SECONDS, name_of(scene, one).text, one->body.x, one->body.y);
    free_frame(&frame);
    return true;
}
