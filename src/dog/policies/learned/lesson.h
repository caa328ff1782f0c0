/* What a learned dog sees. */
#ifndef DROVE_LEARNED_LESSON_H
#define DROVE_LEARNED_LESSON_H

#include "dog/mob.h"

/* Both need pack->summary, and may move the dog on to its next leg. This one returns false if
 * there are no sheep, or nowhere to drive them. */
bool drove_see_flock(const drove_sim *sim, Dog *dog, drove_demonstration *seen);

/* Fills all but lesson->whole. It needs a binned flock. False if there is no mob to work. */
bool drove_see_mob(const drove_sim *sim, Dog *dog, Mob *mob, drove_lesson *lesson);

/* What a network of 2 inputs is given. */
void drove_encode_dog(const drove_demonstration *seen, float input[2]);

#endif
