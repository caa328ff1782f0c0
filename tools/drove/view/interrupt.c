#include "view/interrupt.h"

#include <signal.h>
#include <stdio.h>

static volatile sig_atomic_t noted;

static void note_signal(int number) { noted = number; }

void defer_interrupts(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction deferred = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    struct sigaction before;
    for (size_t s = 0; s < sizeof signals / sizeof signals[0]; s++)
        if (sigaction(signals[s], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[s], &deferred, NULL);
}

bool was_interrupted(void) { return noted != 0; }

void resume_interrupt(void) {
    if (!noted) return;
    fflush(stdout);
    signal(noted, SIG_DFL);
    raise(noted);
}
