/* One whose goal is theirs alone stands right on it. They step out of the way of those who are
 * about to pass, and go back once it is clear. */
#ifndef DROVE_PEOPLE_POSTS_H
#define DROVE_PEOPLE_POSTS_H

#include "people/people.h"

#define ON_THE_POST 0.05f /* m */

/* Before the step, with the flock binned. Safe from many threads. */
void drove_watch_passers(const Walker *walker);

/* At a decision, for one who is at rest. */
void drove_keep_post(const Walker *walker);

/* m to as near their post as walls allow. */
Vec drove_way_to_post(const Walker *walker);

/* Whether they can go back with no route. */
bool drove_is_near_post(const Walker *walker);

#endif
