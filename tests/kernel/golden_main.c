/* Checks the golden hashes on every instruction set that runs here, at 1, 2, 3 and 8 threads.
 * An argument names a set that must be among them. */
#include "../sim/golden.h"
#include "golden.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    static const uint32_t threads[] = {2, 1, 3, 8};
    /* An emulator is slow, and thread counts are no part of what it checks. */
    int thread_counts = getenv("DROVE_TEST_BRIEF") ? 1 : 4;
    const char *missing = argc > 1 ? argv[1] : NULL;
    int passed = 0;
    int failed = 0;
    for (drove_isa isa = DROVE_ISA_SCALAR; drove_isa_name(isa); isa++) {
        for (int t = 0; t < thread_counts && drove_isa_available(isa); t++) {
            drove_options options;
            drove_options_init(&options, sizeof options);
            options.isa = isa;
            options.threads = threads[t];
            uint64_t hash = golden_run(options);
            uint64_t sim_hash = golden_sim_run(options);
            int right = hash == GOLDEN_HASH && sim_hash == GOLDEN_SIM_HASH &&
                        drove_workers_for(GOLDEN_AGENTS, threads[t]) == threads[t];
            printf("%-7s %u threads: kernel %016llx, sim %016llx %s\n", drove_isa_name(isa),
                   threads[t], (unsigned long long)hash, (unsigned long long)sim_hash,
                   right ? "ok" : "WRONG");
            passed += right;
            failed += !right;
            if (missing && !strcmp(missing, drove_isa_name(isa))) missing = NULL;
        }
    }
    if (missing) printf("%s did not run\n", missing);
    printf("%d passed, %d failed\n", passed, failed + (missing != NULL));
    return failed || missing || !passed;
}
