/* Runs to where a network says. One that takes lessons works a mob at a time and goes round it.
 * One that takes demonstrations knows the flock only by its centre. */
#include "dog/network.h"
#include "dog/policies/learned/lesson.h"
#include "dog/post.h"

static const drove_network *network_of(const Dog *dog) {
    return dog->network ? dog->network : &drove_shepherd_network;
}

static Vec offset_by_network(const Dog *dog, const float *input, Vec direction) {
    float output[2];
    drove_evaluate_network(network_of(dog), input, output);
    return times(turned((Vec){output[0], output[1]}, direction), DROVE_NETWORK_METRES);
}

static Vec spot_at(const drove_sim *sim, Vec from, Vec offset) {
    return drove_spot_beyond(sim, from, unit(offset), least(norm(offset), DROVE_NETWORK_REACH));
}

/* A wall may cut the offset so short that the dog would only pin the sheep against it. */
static Vec spot_by_mob(const drove_sim *sim, const Dog *dog, const Mob *mob, Vec offset) {
    const float cramped = 0.5f; /* m */
    const float gap = 3;        /* m */
    const Vec spot = spot_at(sim, mob->rear, offset);
    if (distance(spot, mob->rear) >= least(cramped, norm(offset) / 2)) return spot;
    return drove_spot_behind(sim, dog, mob, unit(offset), gap);
}

static Order follow_centre(const drove_sim *sim, Dog *dog) {
    drove_demonstration seen;
    if (!drove_see_flock(sim, dog, &seen)) return (Order){.to = dog->body.at};
    float input[2];
    drove_encode_dog(&seen, input);
    const Vec offset = offset_by_network(dog, input, (Vec){seen.way_x, seen.way_y});
    return (Order){.to = spot_at(sim, sim->pack->summary.centre, offset), .speed = INFINITY};
}

static void plan(const drove_sim *sim, Dog *dog) {
    Vec at = offset_in_plan(sim->ground, sim->pack->summary.centre, dog->body.at);
    drove_lesson lesson = {.whole = {.dog_x = at.x, .dog_y = at.y}};
    Mob mob;
    if (!drove_see_mob(sim, dog, &mob, &lesson)) {
        *(Post *)dog->state = (Post){0};
        return;
    }
    float input[DROVE_LESSON_INPUTS], unused[2];
    drove_lesson_encode(&lesson, input, unused);
    const Vec offset = offset_by_network(dog, input, (Vec){lesson.rear_way_x, lesson.rear_way_y});
    drove_take_post(dog->state, dog, &mob, spot_by_mob(sim, dog, &mob, offset));
}

static Order decide(drove_sim *sim, Dog *dog) {
    if (!takes_lessons(network_of(dog))) return follow_centre(sim, dog);
    if (is_time_to_plan(sim, dog) || !sim->pack->goal) plan(sim, dog);
    return drove_hold_post(sim, dog, dog->state);
}

static void serialize(Archive *archive, void *state) {
    Post *post = state;
    drove_serialize_point(archive, &post->spot);
    drove_serialize_vec(archive, &post->drift, DROVE_MAX_MAGNITUDE);
    drove_serialize_point(archive, &post->berth.centre);
    drove_serialize_word(archive, &post->berth.radius);
    drove_expect(archive, post->berth.radius >= 0 && post->berth.radius <= DROVE_MAX_MAGNITUDE,
                 "dog");
}

const Policy drove_learned_policy = {
    "learned",
    .decide = decide,
    .coordinate = drove_summarise_flock,
    .state_bytes = sizeof(Post),
    .serialize = serialize,
    .needs_goal = true,
};
