/* The golden runs on a host's own threads, which ThreadSanitizer can follow where it cannot follow
 * OpenMP's. It needs only the two libraries. */
#include "../sim/golden.h"
#include "golden.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 3 };

typedef struct Share {
    drove_job job;
    void *context;
    uint32_t index;
} Share;

static void *run_share(void *own) {
    const Share *share = own;
    share->job(share->context, share->index);
    return NULL;
}

static void run_on_new_threads(void *calls, drove_job job, void *context, uint32_t count) {
    ++*(int *)calls;
    pthread_t threads[THREADS];
    Share shares[THREADS];
    for (uint32_t n = 0; n < count; n++) {
        shares[n] = (Share){job, context, n};
        if (pthread_create(&threads[n], NULL, run_share, &shares[n]) != 0) abort();
    }
    for (uint32_t n = 0; n < count; n++) pthread_join(threads[n], NULL);
}

int main(void) {
    int calls = 0;
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.threads = THREADS;
    options.executor = run_on_new_threads;
    options.executor_context = &calls;
    int right = (golden_run(options) == GOLDEN_HASH) + (golden_sim_run(options) == GOLDEN_SIM_HASH);
    printf("%d of 2 hashes are right, after %d parallel loops\n", right, calls);
    return right != 2 || calls == 0;
}
