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

/* m: a "learned" dog is sent no farther than this from the flock's centre. */
#define DROVE_NETWORK_REACH 200.0f

/* What a network is given, and what it should answer. Both are turned so that the way is along the
 * first axis, so a lesson in one direction serves for all. The way need not be of unit length. */
DROVE_API void drove_demonstration_encode(const drove_demonstration *demonstration, float input[2],
                                          float output[2]);

/* ---- Networks ---- */

#define DROVE_MAX_LAYERS 8u
#define DROVE_MAX_LAYER_WIDTH 64u

/* Fully connected, from 2 inputs to 2 outputs. Every layer but the last applies x / (1 + |x|). */
typedef struct drove_network {
    size_t size;
    uint32_t layers;
    uint32_t widths[DROVE_MAX_LAYERS]; /* the units of each layer; the last is 2 */
    /* Layer by layer and unit by unit: the unit's bias, and then a weight for each of its inputs.
     * Each is within DROVE_MAX_MAGNITUDE of 0. */
    const float *weights;
} drove_network;

/* Gives the network that a "learned" dog starts with. It was taught by the policy "standoff". */
DROVE_API void drove_network_init(drove_network *network, size_t size);

/* Gives a dog a copy of the network, which it steers with whenever its policy is "learned". The
 * copy is saved with the simulation. */
DROVE_API drove_status drove_sim_teach_dog(drove_sim *sim, uint32_t id,
                                           const drove_network *network, drove_error *error);

#ifdef __cplusplus
}
#endif

#endif
