/* People see one another's centres, and only so far. So a giant tells those who are about to run
 * into it, or to be run into, which way to go. One who has priority clears their own way so too. */
#ifndef DROVE_PEOPLE_GIANTS_H
#define DROVE_PEOPLE_GIANTS_H

#include "people/people.h"

/* Before the step, with the flock binned. Safe from many threads. */
void drove_loom(const Walker *giant);

/* The last thing in a decision that sets the wanted velocity. */
void drove_heed_giants(const Walker *walker);

#endif
