/* Characters that come with text pasted from a page or a word processor, and pass for plain ones.
 */
#ifndef DROVE_IO_TEXT_LOOKALIKES_H
#define DROVE_IO_TEXT_LOOKALIKES_H

#include "io/text/source.h"

typedef struct Lookalike {
    char remark[200]; /* to follow an error; empty if there is none */
} Lookalike;

/* The first that is not in a comment, which starts with #. */
Lookalike drove_find_lookalike(const Source *source);

/* `error` may be NULL. */
void drove_blame_lookalike(const Lookalike *lookalike, drove_error *error);

#endif
