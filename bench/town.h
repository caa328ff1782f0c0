/* The streets, goals and people of `crowd` and the scenarios like it. */
#ifndef DROVE_BENCH_TOWN_H
#define DROVE_BENCH_TOWN_H

#include "scene.h"

enum { TOWN_GOALS = 16, STEPS_IN_A_MINUTE = 1800 };

/* Square blocks between streets, with a street all round. */
typedef struct Town {
    uint32_t blocks;     /* along each side */
    float street, pitch; /* m: the width of a street, and from one to the next */
    float side;
} Town;

/* Its size keeps the streets as full whatever the count. */
Town town_for(uint32_t people);

typedef struct Square {
    float x, y, side; /* m: from the lowest corner */
} Square;

/* Each is a crossing. Person n makes for goal n % TOWN_GOALS. */
Square goal_in(const Town *town, uint32_t goal);

typedef struct Corners {
    float at[4][2];
} Corners;
drove_vectors corners_of(Square square, Corners *room);

void spot_in_a_street(const Town *town, uint64_t *random, float spot[2]);

/* People at rest, spread evenly over the streets. */
Scene town_scene(uint32_t people, uint64_t seed);

drove_ground *town_ground(const Town *town);

#endif
