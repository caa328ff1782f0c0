/* The cells that tell a track's instants apart: numbers, clock times, dates and numbered names. */
#ifndef DROVE_IO_CSV_INSTANTS_H
#define DROVE_IO_CSV_INSTANTS_H

#include <stdbool.h>

enum { MAX_INSTANT = 96 };

/* As strcmp. Clears `*is_sure` if the text does not show which is later, as with 01/02/2024. */
int drove_compare_instants(const char *a, const char *b, bool *is_sure);

/* The least and the greatest of a column's cells. */
typedef struct CellRange {
    char least[MAX_INSTANT], greatest[MAX_INSTANT];
    char unordered[2][MAX_INSTANT]; /* the first two whose order is not sure; else empty */
    bool is_begun;
} CellRange;

void drove_include_cell(CellRange *range, const char *cell);

static inline bool same_instant(const char *a, const char *b) {
    bool is_sure;
    return drove_compare_instants(a, b, &is_sure) == 0;
}

static inline bool varies(const CellRange *range) {
    return !same_instant(range->least, range->greatest);
}

#endif
