/* ASSERT states an invariant that the code leans on. It is checked only in a build with
 * DROVE_ASSERTIONS, such as CI's sanitizer build: a host's build never prints or aborts. */
#ifndef DROVE_ASSERTIONS_H
#define DROVE_ASSERTIONS_H

#ifdef DROVE_ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
/* Compiled but never run, so that it cannot go out of date. */
#define ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
