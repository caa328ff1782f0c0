/* Which neighbours a body can reach from a hex. It is found by walking one there, when it is first
 * asked for, and kept in a cache of fixed size. So nothing here grows with the map. */
#ifndef DROVE_SURVEY_H
#define DROVE_SURVEY_H

#include "hex/hex.h"

typedef struct Survey {
    uint32_t links; /* a bit for each way */
    float room;     /* m to the nearest wall, to half a metre and at most 7.5 */
} Survey;

typedef struct Surveyor {
    Barriers barriers;
    uint32_t *cache; /* may be NULL */
} Surveyor;

enum { SURVEY_CACHE_BYTES = 512 * 512 * (int)sizeof(uint32_t) }; /* all zero is empty */

/* Safe from many threads. */
Survey drove_survey(const Surveyor *surveyor, Hex hex);

#endif
