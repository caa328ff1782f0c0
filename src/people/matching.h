/* Matches people to slots so that the squares of their ways add up to little. No two then gain by
 * changing places, so two who go straight and arrive together never meet. It makes no difference
 * how far off the slots are. */
#ifndef DROVE_PEOPLE_MATCHING_H
#define DROVE_PEOPLE_MATCHING_H

#include "vec.h"

typedef struct Numbered {
    Vec at;
    uint32_t number;
} Numbered;

/* Puts both in an order in which they go together. */
void drove_match_points(Numbered *people, Numbered *slots, uint32_t count);

#endif
