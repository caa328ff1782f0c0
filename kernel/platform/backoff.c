#include "platform/backoff.h"

#define MILLISECOND INT64_C(1000000)

/* A new team may lose this much, which covers starting its threads. */
#define ALLOWED_LOSS (2 * MILLISECOND)

/* Enough to ride out a few stray interruptions on a quiet machine. */
#define MAX_CREDIT (20 * MILLISECOND)

/* A try that fails costs a few time slices. The pause grows until that is a small share. */
#define FIRST_PAUSE (20 * MILLISECOND)
#define MAX_PAUSE (1280 * MILLISECOND)
enum { PAUSE_GROWTH = 4 };

static uint32_t smaller_team(uint32_t threads) { return threads * 3 / 4; }

uint32_t drove_threads_to_wake(Backoff *backoff, uint32_t workers, uint64_t now) {
    if (backoff->limit && now >= backoff->retry_at) {
        backoff->limit = 0;
        backoff->credit = 0;
    }
    return backoff->limit && backoff->limit < workers ? backoff->limit : workers;
}

void drove_judge_loop(Backoff *backoff, uint32_t threads, LoopTimes times, uint64_t now) {
    /* Uneven work is no fault of the cores, and a smaller team would be no quicker at it. */
    uint64_t shared_out = times.work / smaller_team(threads);
    uint64_t alternative = shared_out > times.longest ? shared_out : times.longest;
    backoff->credit += (int64_t)alternative - (int64_t)times.wall;
    if (backoff->credit >= MAX_CREDIT) {
        backoff->credit = MAX_CREDIT;
        if (!backoff->limit) backoff->pause = 0;
    }
    if (backoff->credit >= -ALLOWED_LOSS) return;
    if (!backoff->limit && backoff->pause < MAX_PAUSE)
        backoff->pause = backoff->pause ? PAUSE_GROWTH * backoff->pause : FIRST_PAUSE;
    backoff->limit = smaller_team(threads);
    backoff->credit = 0;
    backoff->retry_at = now + backoff->pause;
}
