/* Rates and times over the seeds, as a table or as JSON. */
#include "cli/messages.h"
#include "trials/trials.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Summary {
    uint32_t successes;
    double rate, low, high, penned, arrived, median, p90,
        p95; /* the times are NaN without a success */
} Summary;

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Summary summarise(const Outcome *outcomes, uint32_t seeds) {
    const double z = 1.959964; /* standard deviations, for Wilson's interval at 95% */
    Summary summary = {.median = NAN, .p90 = NAN, .p95 = NAN};
    double *times = allocate(seeds, sizeof *times);
    double n = seeds;
    for (const Outcome *outcome = outcomes; outcome < outcomes + seeds; outcome++) {
        if (outcome->sheep) summary.penned += (double)outcome->penned / (double)outcome->sheep / n;
        if (outcome->people)
            summary.arrived += (double)outcome->arrived / (double)outcome->people / n;
        if (outcome->succeeded) times[summary.successes++] = outcome->seconds;
    }
    uint32_t count = summary.successes;
    qsort(times, count, sizeof *times, ascending);
    if (count) {
        summary.median = (times[(count - 1) / 2] + times[count / 2]) / 2;
        summary.p90 = times[(9 * count - 1) / 10];
        summary.p95 = times[(19 * (uint64_t)count - 1) / 20];
    }
    free(times);
    double rate = summary.rate = count / n;
    double middle = rate + z * z / (2 * n);
    double spread = z * sqrt(rate * (1 - rate) / n + z * z / (4 * n * n));
    summary.low = fmax((middle - spread) / (1 + z * z / n), 0);
    summary.high = fmin((middle + spread) / (1 + z * z / n), 1);
    return summary;
}

static const char *name_of(const Trials *trials, uint32_t p) {
    return trials->policies[p] ? trials->policies[p] : "scene";
}

static void print_table(const Trials *trials, const Outcome *outcomes) {
    printf("%-14s %9s %8s %12s %12s %11s %11s %11s\n", "policy", "successes", "rate", "interval",
           outcomes->sheep ? "mean penned" : "mean arrived", "median time", "90th centile",
           "95th centile");
    for (uint32_t p = 0; p < trials->policy_count; p++) {
        Summary s = summarise(outcomes + (size_t)p * trials->seeds, trials->seeds);
        char count[32], interval[32];
        snprintf(count, sizeof count, "%u/%u", s.successes, trials->seeds);
        snprintf(interval, sizeof interval, "%.0f to %.0f%%", 100 * s.low, 100 * s.high);
        printf("%-14s %9s %7.0f%% %12s %11.1f%%", name_of(trials, p), count, 100 * s.rate, interval,
               100 * (outcomes->sheep ? s.penned : s.arrived));
        if (s.successes)
            printf(" %9.0f s %10.0f s %10.0f s\n", s.median, s.p90, s.p95);
        else
            printf(" %11s %12s %12s\n", "-", "-", "-");
    }
}

static void print_json(const Trials *trials, const Outcome *outcomes) {
    printf("{\"seeds\": %u, \"share\": %g, \"duration\": %.12g, \"policies\": [", trials->seeds,
           trials->session.share, trials->session.duration);
    for (uint32_t p = 0; p < trials->policy_count; p++, outcomes += trials->seeds) {
        Summary s = summarise(outcomes, trials->seeds);
        printf("%s\n  {\"policy\": \"%s\", \"successes\": %u, \"rate\": %.6g, \"interval\": [%.6g, "
               "%.6g], \"mean_penned\": %.6g, \"mean_arrived\": %.6g, ",
               p ? "," : "", name_of(trials, p), s.successes, s.rate, s.low, s.high, s.penned,
               s.arrived);
        if (s.successes)
            printf("\"median_seconds\": %.6g, \"p90_seconds\": %.6g, \"p95_seconds\": %.6g, "
                   "\"runs\": [",
                   s.median, s.p90, s.p95);
        else
            printf("\"median_seconds\": null, \"p90_seconds\": null, \"p95_seconds\": null, "
                   "\"runs\": [");
        for (uint32_t n = 0; n < trials->seeds; n++)
            printf("%s\n    {\"seed\": %" PRIu64
                   ", \"success\": %s, \"seconds\": %.12g, \"penned\": %zu, \"sheep\": %zu, "
                   "\"arrived\": %zu, \"people\": %zu}",
                   n ? "," : "", trials->session.options.seed + n,
                   outcomes[n].succeeded ? "true" : "false", outcomes[n].seconds,
                   outcomes[n].penned, outcomes[n].sheep, outcomes[n].arrived, outcomes[n].people);
        printf("]}");
    }
    puts("]}");
}

void print_outcomes(const Trials *trials, const Outcome *outcomes) {
    (trials->json ? print_json : print_table)(trials, outcomes);
}
