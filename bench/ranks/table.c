#include "ranks/table.h"

#include "cli/messages.h"
#include "outcome.h"

#include <stdio.h>
#include <string.h>

typedef struct Row {
    char name[160];
    double sheep, ranks, workers, ns, exchange_ns, messages, bytes, stolen_share;
} Row;

/* The harness's callback has no context. */
static struct {
    bool is_printed, has_row;
    Row best;
} table;

void begin_ranks_table(bool is_printed) { table.is_printed = is_printed; }

static void print_row(const Row *row) {
    if (table.is_printed)
        printf("%12.0f %6.0f %8.0f %18.2f %12.1f%% %9.1f %11.0f\n", row->sheep, row->ranks,
               row->workers, row->ns, 100 * row->exchange_ns / row->ns, row->messages, row->bytes);
    fflush(stdout);
    if (row->stolen_share > HIGH_STOLEN_SHARE)
        log_message("warning: in %s, a rank had no processor for %.0f%% of the time, so only its "
                    "counts can be trusted",
                    row->name, 100 * row->stolen_share);
}

void note_ranks_repetition(const char *name, double (*counter)(const void *, const char *),
                           const void *result) {
    Row row = {.sheep = counter(result, "sheep"),
               .ranks = counter(result, "ranks"),
               .workers = counter(result, "workers"),
               .ns = counter(result, "ns_per_sheep_step"),
               .exchange_ns = counter(result, "exchange_ns"),
               .messages = counter(result, "messages"),
               .bytes = counter(result, "bytes_sent"),
               .stolen_share = counter(result, "stolen_share")};
    snprintf(row.name, sizeof row.name, "%s", name);
    if (table.is_printed && !table.has_row)
        printf("%12s %6s %8s %18s %13s %9s %11s\n", "sheep", "ranks", "workers",
               "ns per sheep-step", "in exchange", "messages", "bytes sent");
    bool is_new = strcmp(row.name, table.best.name) != 0;
    if (is_new && table.has_row) print_row(&table.best);
    if (is_new || row.ns < table.best.ns) table.best = row;
    table.has_row = true;
}

bool end_ranks_table(void) {
    if (table.has_row) print_row(&table.best);
    return table.has_row;
}
