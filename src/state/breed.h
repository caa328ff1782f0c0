/* The data that says how sheep behave. */
#ifndef DROVE_STATE_BREED_H
#define DROVE_STATE_BREED_H

#include "vec.h"

#include <drove/sim.h>

typedef struct Breed {
    drove_traits traits;
    uint32_t state_count, transition_count;
    drove_state states[DROVE_MAX_STATES];
    drove_transition transitions[DROVE_MAX_TRANSITIONS];
} Breed;

enum { FAN_RAYS = DROVE_FAN_RAYS, RAYS = 2 * FAN_RAYS };

/* What follows from the breed and the length of a step. */
typedef struct BreedConstants {
    /* Steps between a sheep's decisions. Powers of two, so that its id gives its turn. */
    uint32_t calm_period, alert_period;
    float kept_speed; /* the share that drag leaves after a step */
    Vec widest_turn;  /* in a step */
    float wall_push[DROVE_MAX_STATES];
    float view_cosine[DROVE_MAX_STATES]; /* of half the angle */
    float top_speed, dog_speed;
    uint32_t bout_steps;
    float room_that_matters; /* m: a wall farther off than this changes neither state nor fear */
    float ray_x[RAYS], ray_y[RAYS]; /* for a heading of (1, 0): a fan ahead, then one all round */
} BreedConstants;

#endif
