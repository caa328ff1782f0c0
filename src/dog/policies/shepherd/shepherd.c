#include "dog/policies/shepherd/shepherd.h"

static void serialize(Archive *archive, void *state) {
    const float most = 1e9f; /* of seconds or metres */
    Shepherd *shepherd = state;
    drove_serialize_point(archive, &shepherd->mark);
    drove_serialize_point(archive, &shepherd->spot);
    drove_serialize_point(archive, &shepherd->avoided);
    drove_serialize_point(archive, &shepherd->berth.centre);
    drove_serialize_vec(archive, &shepherd->drift, DROVE_MAX_MAGNITUDE);
    float *numbers[] = {&shepherd->busy,       &shepherd->berth.radius, &shepherd->best,
                        &shepherd->stalled,    &shepherd->held,         &shepherd->tried,
                        &shepherd->to_go_then, &shepherd->avoid_seconds};
    for (size_t n = 0; n < sizeof numbers / sizeof numbers[0]; n++) {
        drove_serialize_word(archive, numbers[n]);
        drove_expect(archive, *numbers[n] >= 0 && *numbers[n] <= most, "dog");
    }
}

const Policy drove_shepherd_policy = {
    "shepherd",
    .decide = drove_drive_group,
    .coordinate = drove_assign_groups,
    .state_bytes = sizeof(Shepherd),
    .serialize = serialize,
    .needs_goal = true,
};
