/* Taking turns where only one can pass. One who is held up, or is in a narrow place, draws a ticket
 * and claims the way from those in front. An older ticket wins. Whoever gives way passes the claim
 * on to those who are in their own way, so that a whole file backs out. */
#ifndef DROVE_PEOPLE_TURNS_H
#define DROVE_PEOPLE_TURNS_H

#include "people/people.h"

/* Before the step, with the flock binned: for one who has a claim to make. Safe from many threads.
 */
void drove_claim_the_way(const Walker *walker);

/* At a decision, for one whose bearing is up to date. If they must give way, it sets their wanted
 * velocity and returns true. */
bool drove_take_turns(const Walker *walker);

static inline bool is_giving_way(const Person *person) { return person->turn.giving_way > 0; }

#endif
