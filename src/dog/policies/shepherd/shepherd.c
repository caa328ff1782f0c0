#include "dog/policies/shepherd/shepherd.h"

static void serialize(Archive *archive, void *state) {
    const float most = 1e9f; /* of seconds or metres */
    Shepherd *shepherd = state;
    drove_serialize_point(archive, &shepherd->mark);
    drove_serialize_point(archive, &shepherd->post.spot);
    drove_serialize_point(archive, &shepherd->avoided);
    drove_serialize_point(archive, &shepherd->post.berth.centre);
    drove_serialize_vec(archive, &shepherd->post.drift, DROVE_MAX_MAGNITUDE);
    float *numbers[] = {&shepherd->busy,       &shepherd->post.berth.radius,
                        &shepherd->best,       &shepherd->stalled,
                        &shepherd->held,       &shepherd->tried,
                        &shepherd->to_go_then, &shepherd->avoid_seconds};
    for (size_t n = 0; n < sizeof numbers / sizeof numbers[0]; n++) {
        drove_serialize_word(archive, numbers[n]);
        drove_expect(archive, *numbers[n] >= 0 && *numbers[n] <= most, "dog");
    }
}

void drove_serialize_detour(Archive *archive, Shepherd *shepherd) {
    drove_serialize_word(archive, &shepherd->has_detour);
    drove_expect(archive, shepherd->has_detour == 0 || shepherd->has_detour == 1, "dog");
    drove_serialize_point(archive, &shepherd->detour);
}

static void coordinate(drove_sim *sim) {
    drove_assign_mobs(sim);
    for (Dog *dog = sim->pack->dogs; dog < sim->pack->dogs + sim->dogs.count; dog++) {
        Shepherd *shepherd = shepherd_of(dog);
        if (!shepherd) continue;
        shepherd->was_busy = shepherd->busy != 0;
        shepherd->last_mark = shepherd->mark;
    }
}

const Policy drove_shepherd_policy = {
    "shepherd",
    .decide = drove_drive_mob,
    .coordinate = coordinate,
    .state_bytes = sizeof(Shepherd),
    .serialize = serialize,
    .needs_goal = true,
};
