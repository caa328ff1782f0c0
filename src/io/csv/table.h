/* A CSV table with named columns, as spreadsheets save it: commas, semicolons, tabs, bars or
 * spaces, titles above the header, blank rows, and either decimal mark. */
#ifndef DROVE_IO_CSV_TABLE_H
#define DROVE_IO_CSV_TABLE_H

#include "io/csv/header.h"
#include "io/csv/records.h"
#include "io/text/marks.h"

enum { MAX_COLUMNS = 32 };
#define ABSENT SIZE_MAX

typedef struct Table {
    Records records;
    const Column *columns;
    size_t column_count, header_cells;
    size_t position[MAX_COLUMNS];    /* of each wanted column in the file, or ABSENT */
    const char *cell[MAX_COLUMNS];   /* in the current row; "" if it is empty or absent */
    size_t rows;                     /* so far */
    double stated_unit[MAX_COLUMNS]; /* in m or m/s, by the header or a row of units; else 0 */
    char delimiter;
    bool is_numbered; /* the columns were given by number, and there is no header */
    DecimalMarks marks;
} Table;

/* Finds the header. Close the table even after a failure. */
drove_status drove_table_open(Table *table, const Source *source, const Column *columns,
                              size_t column_count);
/* The same for columns whose `given` names are their numbers, from 1. In numbered_columns.c. */
drove_status drove_table_open_numbered(Table *table, const Source *source, const Column *columns,
                                       size_t column_count);
void drove_table_close(Table *table);

/* With the current record as the header: fails if it states a wrong unit for this column. */
drove_status drove_table_take_unit(Table *table, size_t column, const char *cell,
                                   HeaderMatch match);

/* Moves to the next row, or sets `*found` to false. */
drove_status drove_table_next(Table *table, bool *found);

/* The current row's number in `column`, which must be within `limit` of 0; 0 if absent. */
drove_status drove_table_number(Table *table, size_t column, double limit, double *number);

#endif
