/* Lets Ctrl-C end a game as closing the window does, so that the recording is kept. */
#ifndef DROVE_INTERRUPT_H
#define DROVE_INTERRUPT_H

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP are only noted. */
void defer_interrupts(void);

bool was_interrupted(void);

/* Dies of the signal that was noted, if any, so that the shell sees what happened. */
void resume_interrupt(void);

#endif
