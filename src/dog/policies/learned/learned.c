/* Runs to where a network says. One that takes lessons works a mob at a time and goes round it.
 * One that takes demonstrations knows the flock only by its centre. */
#include "dog/network.h"
#include "dog/policies/learned/lesson.h"
#include "dog/post.h"

static const drove_network *network_of(const Dog *dog) {
    return dog->network ? dog->network : &drove_shepherd_network;
}

static Vec spot_by_network(const drove_sim *sim, const Dog *dog, const float *input, Vec from,
                           Vec direction) {
    float output[2];
    drove_evaluate_network(network_of(dog), input, output);
    Vec offset = times(turned((Vec){output[0], output[1]}, direction), DROVE_NETWORK_METRES);
    return drove_spot_beyond(sim, from, unit(offset), least(norm(offset), DROVE_NETWORK_REACH));
}

static Order follow_centre(const drove_sim *sim, Dog *dog) {
    drove_demonstration seen;
    if (!drove_see_flock(sim, dog, &seen)) return (Order){.to = dog->body.at};
    float input[2];
    drove_encode_dog(&seen, input);
    return (Order){.to = spot_by_network(sim, dog, input, sim->pack->summary.centre,
                                         (Vec){seen.way_x, seen.way_y}),
                   .speed = INFINITY};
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
    Vec direction = {lesson.rear_way_x, lesson.rear_way_y};
    drove_take_post(dog->state, dog, &mob, spot_by_network(sim, dog, input, mob.rear, direction));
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
