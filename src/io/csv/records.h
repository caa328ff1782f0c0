/* Splits delimited text into records and cells, and keeps count of the lines. */
#ifndef DROVE_IO_CSV_RECORDS_H
#define DROVE_IO_CSV_RECORDS_H

#include "io/text/source.h"

#include <csv.h>

typedef struct Records {
    const Source *source;
    struct csv_parser parser;
    size_t at, next_line; /* how far into the source */
    size_t line;          /* where the current record starts */
    Buffer cells;         /* its cells, trimmed, each ended by a NUL */
    Buffer starts;        /* size_t: where each of those begins */
    size_t cell_count;    /* less any empty ones at the end; 0 when the text has run out */
    size_t cells_seen;
    char delimiter;
    bool complete, out_of_memory;
    bool is_spaced;      /* any run of spaces and tabs parts its cells */
    bool skips_comments; /* lines that start with # */
} Records;

/* Starts reading at byte `at` of the source, which is on `line`. */
void drove_records_open(Records *records, const Source *source, char delimiter, size_t at,
                        size_t line);
void drove_records_close(Records *records);

/* Reads the next record that is not blank. */
drove_status drove_records_next(Records *records);

/* `n` is below `cells_seen`. */
static inline const char *cell_at(const Records *records, size_t n) {
    return records->cells.bytes + ((const size_t *)(const void *)records->starts.bytes)[n];
}

#endif
