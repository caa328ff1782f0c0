/* drove learning: demonstrations of herding, and the network that a "learned" dog steers with.
 * Part of drove::sim. docs/learning.md has the method. */
#ifndef DROVE_LEARNING_H
#define DROVE_LEARNING_H

#include <drove/sim.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Demonstrations ---- */

/* One moment of a dog's work. Points are in m from the flock's centre. */
typedef struct drove_demonstration {
    float dog_x, dog_y;
    float way_x, way_y;       /* the way that the flock should go: a unit vector */
    float target_x, target_y; /* where the dog was sent */
} drove_demonstration;

/* What the dog that is `index`-th in order of id sees now, with its latest target, and the flock's
 * centre as x and y. To pair a sight with the order that it leads to, call it before a step and
 * take the target from drove_sim_dog afterwards. Returns 0, and writes nothing, past the last dog,
 * or with no sheep or nowhere to drive them. */
DROVE_API int drove_sim_demonstration(drove_sim *sim, uint32_t index,
                                      drove_demonstration *demonstration, double centre[2]);

/* m for each unit of a network's output. */
#define DROVE_NETWORK_METRES 10.0f

/* m: a "learned" dog is sent no farther than this from the flock's centre, or its mob's rear. */
#define DROVE_NETWORK_REACH 200.0f

/* ---- Lessons ---- */

#define DROVE_LESSON_RAYS 7u
#define DROVE_LESSON_INPUTS 19u

/* A demonstration that also shows the flock's spread and its strays. Its "mob" is the sheep that
 * hang together round the one that is most worth fetching: far from the pen, and near the dog. */
typedef struct drove_lesson {
    drove_demonstration whole;    /* the flock as one body. Points here are from its centre too. */
    float rear_x, rear_y;         /* the middle of the mob's hindmost sheep */
    float rear_way_x, rear_way_y; /* the way that those should go: a unit vector */
    float group_x, group_y;       /* the mob's centre */
    float group_vx, group_vy;     /* m/s */
    float spread;                 /* m from that centre to the farthest of the mob */
    float depth;                  /* m that the mob reaches behind its rear */
    float share;                  /* of all the sheep that are in the mob */
    float at_gate; /* 1 in or just before a gap that is much narrower than it, else 0 */
    /* m to a wall from the rear, at most 8: from its left, round behind it, to its right. */
    float room[DROVE_LESSON_RAYS];
} drove_lesson;

/* As drove_sim_demonstration. With no sheep to fetch, `share` is 0 and the rear is the centre. The
 * first call may make a goal field, and it returns 0 if there is no memory for that. */
DROVE_API int drove_sim_lesson(drove_sim *sim, uint32_t index, drove_lesson *lesson,
                               double centre[2]);

/* What a network is given, and what it should answer. Both are taken from the rear, and turned so
 * that its way is along the first axis, so a lesson in one direction serves for all. */
DROVE_API void drove_lesson_encode(const drove_lesson *lesson, float input[DROVE_LESSON_INPUTS],
                                   float output[2]);

/* ---- Networks ---- */

#define DROVE_MAX_LAYERS 8u
#define DROVE_MAX_LAYER_WIDTH 64u

/* Fully connected, with 2 outputs. Every layer but the last applies x / (1 + |x|). */
typedef struct drove_network {
    size_t size;
    uint32_t layers;
    uint32_t widths[DROVE_MAX_LAYERS]; /* the units of each layer; the last is 2 */
    /* Layer by layer and unit by unit: the unit's bias, and then a weight for each of its inputs.
     * Each is within DROVE_MAX_MAGNITUDE of 0. */
    const float *weights;
    /* 2 for a network that takes demonstrations, or DROVE_LESSON_INPUTS for lessons. 0 counts as 2.
     */
    uint32_t inputs;
} drove_network;

/* Gives a network of 2 inputs, which was taught by the policy "standoff". */
DROVE_API drove_status drove_network_init(drove_network *network, size_t size);

/* The one that a "learned" dog starts with. It takes lessons, and was taught by "shepherd". */
DROVE_API const drove_network *drove_default_network(void);

/* Gives a dog a copy of the network, which it steers with whenever its policy is "learned". The
 * copy is saved with the simulation. */
DROVE_API drove_status drove_sim_teach_dog(drove_sim *sim, uint32_t id,
                                           const drove_network *network, drove_error *error);

#ifdef __cplusplus
}
#endif

#endif
